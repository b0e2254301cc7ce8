package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gyre.internal.typegen.java.Outline.Slot;
import dev.gyre.internal.typegen.java.StructLayout.Block;
import dev.gyre.internal.typegen.java.StructLayout.Run;
import dev.gyre.internal.typegen.java.StructLayout.Step;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Generates the building of a compiled struct. The builder's {@code _step} is the last step that it has opened. Setting a
 * member of a later one first finishes those before it, which gives defaults to any that were skipped. A builder whose
 * {@code _node} is set writes through the interpreter instead.
 */
final class CompiledBuilder implements Access.ForBuilder {
    private static final CodeBlock NOTHING = CodeBlock.of("");

    /** Up to this length it costs less to write a member twice than to note whether it was set. */
    private static final int MAX_PREFILLED = 16;

    private final CompiledCode code;
    private final Outline outline;
    private final List<Step> steps;

    /** The number of each member's step, by its position in the struct. */
    private final List<Integer> stepOf = new ArrayList<>();

    /** The positions of the members of runs that get their defaults only if they are not set as a whole. */
    private final List<Integer> deferred;

    CompiledBuilder(CompiledCode code) {
        this.code = code;
        this.outline = code.outline;
        this.steps = StructLayout.builderSteps(outline.type);
        for (int number = 0; number < steps.size(); number++) {
            int members = steps.get(number) instanceof Run run ? run.size() : 1;
            for (int i = 0; i < members; i++) {
                stepOf.add(number);
            }
        }
        List<Slot> inRuns = outline.slots.stream().filter(this::isInRun).toList();
        this.deferred = Stream.concat(
                        inRuns.stream().filter(slot -> slot.member().type() instanceof Type.Collection),
                        inRuns.stream().filter(slot -> CompiledCode.isCompiled(slot) && length(slot) > MAX_PREFILLED))
                .limit(Long.SIZE)
                .map(Slot::index)
                .toList();
    }

    @Override
    public TypeSpec.Builder newClass() {
        TypeSpec.Builder spec = Access.aroundNode(
                        outline.builder,
                        FieldSpec.builder(Api.VALUE_WRITER, "_node", PRIVATE, FINAL)
                                .build())
                .addField(Api.CDR_OUTPUT, "_out", PRIVATE)
                .addField(long.class, "_epoch", PRIVATE)
                .addField(int.class, "_step", PRIVATE);
        if (StructLayout.isAppendable(outline.type)) {
            spec.addField(int.class, "_dheader", PRIVATE);
        }
        if (!deferred.isEmpty()) {
            spec.addField(long.class, "_unset", PRIVATE);
            deferred.forEach(index -> spec.addMethod(writeDefault(outline.slots.get(index))));
        }
        if (hasChars()) {
            spec.addField(Api.VALUE_WRITER.nestedClass("Factory"), "_place", PRIVATE);
        }
        spec.addMethod(privateMethod("_isBefore")
                .returns(boolean.class)
                .addParameter(int.class, "step")
                .addStatement("_out.checkEpoch(_epoch)")
                .addStatement("return _step < step")
                .build());
        for (int number = 0; number < steps.size(); number++) {
            spec.addMethod(open(number)).addMethod(finish(number));
            if (steps.get(number) instanceof Run run) {
                spec.addField(int.class, code.field(run), PRIVATE);
            }
        }
        for (Slot slot : outline.slots) {
            if (CompiledCode.isCompiled(slot)) {
                spec.addField(slot.mapping().builder().orElseThrow().type(), code.field(slot), PRIVATE);
            } else if (!CompiledCode.isScalar(slot)) {
                spec.addField(Api.VALUE_WRITER, code.field(slot), PRIVATE).addMethod(writer(slot));
            }
        }
        return spec;
    }

    private boolean hasChars() {
        return outline.slots.stream().anyMatch(CompiledBuilder::isChar);
    }

    private static boolean isChar(Slot slot) {
        return !slot.isOptional() && slot.member().type().equals(Primitive.CHAR);
    }

    private static MethodSpec.Builder privateMethod(String name) {
        return MethodSpec.methodBuilder(name).addModifiers(PRIVATE);
    }

    private MethodSpec open(int number) {
        Step step = steps.get(number);
        Slot slot = code.slot(step);
        MethodSpec.Builder method = privateMethod(code.method("open", step)).addCode(finishBefore(number));
        if (step instanceof Run run) {
            Block block = run.block();
            method.addStatement("$L = _out.append($L, $L)", code.field(run), block.alignment(), block.length())
                    .addCode(prefill(run));
        } else {
            method.addStatement(CompiledCode.sequenceElement(slot)
                    .map(element -> CodeBlock.of("$L.appendSequence(0, $L)", code.field(slot), element.size()))
                    .orElseGet(() -> call("open", slot)));
        }
        return method.addStatement("_step = $L", number).build();
    }

    /** The statements that zero a run's padding, and give defaults to those of its members that do not wait for theirs. */
    private CodeBlock prefill(Run run) {
        CodeBlock.Builder zeros = CodeBlock.builder();
        CodeBlock.Builder defaults = CodeBlock.builder();
        int from = 0;
        for (int i = 0; i < run.size(); i++) {
            Slot slot = code.slot(run, i);
            if (unsetBit(slot) == 0) {
                defaults.add(Defaults.of(
                        code, slot, "_out", code.field(run), run.offsets().get(i)));
            } else {
                zeros.add(zeros(run, from, run.offsets().get(i)));
                from = run.ends().get(i);
            }
        }
        return zeros.add(zeros(run, from, run.block().length()))
                .add(defaults.build())
                .build();
    }

    private CodeBlock zeros(Run run, int from, int to) {
        CodeBlock position = CompiledCode.address(code.field(run), from);
        return from == to ? NOTHING : Access.statement(CodeBlock.of("_out.writeZeros($L, $L)", position, to - from));
    }

    /** A member's bit in {@code _unset}, which stays until it is set or its builder is asked for. 0 if it has none. */
    private long unsetBit(Slot slot) {
        return deferred.contains(slot.index()) ? 1L << deferred.indexOf(slot.index()) : 0;
    }

    private static CodeBlock mask(long bits) {
        return CodeBlock.of("0x$LL", Long.toHexString(bits));
    }

    private CodeBlock markSet(Slot slot) {
        return unsetBit(slot) == 0 ? NOTHING : Access.statement(CodeBlock.of("_unset &= ~$L", mask(unsetBit(slot))));
    }

    private CodeBlock testUnset(Slot slot) {
        return CodeBlock.of("_unset & $L", mask(unsetBit(slot)));
    }

    private CodeBlock defaultIfUnset(Slot slot) {
        return unsetBit(slot) == 0
                ? NOTHING
                : Access.statement(CodeBlock.of("if (($L) != 0) $L()", testUnset(slot), code.method("default", slot)));
    }

    private MethodSpec writeDefault(Slot slot) {
        Run run = runOf(slot);
        int offset = offset(slot);
        return privateMethod(code.method("default", slot))
                .addCode(zeros(run, offset, offset + length(slot)))
                .addCode(Defaults.of(code, slot, "_out", code.field(run), offset))
                .build();
    }

    private MethodSpec finish(int number) {
        Step step = steps.get(number);
        Slot slot = code.slot(step);
        MethodSpec.Builder method = privateMethod(code.method("finish", step));
        if (step instanceof Run || CompiledCode.isCompiled(slot)) {
            method.addStatement("if (_step < $L) $L()", number, code.method("open", step));
            if (step instanceof Run run) {
                outline.slots
                        .subList(run.first(), run.first() + run.size())
                        .forEach(member -> method.addCode(defaultIfUnset(member)));
            } else {
                method.addStatement(call("close", slot));
            }
            return method.build();
        }
        return method.beginControlFlow("if (_step < $L)", number)
                .addCode(finishBefore(number))
                .addStatement(call("writeDefault", slot))
                .nextControlFlow("else")
                .addStatement(call("close", slot))
                .endControlFlow()
                .build();
    }

    private CodeBlock finishBefore(int number) {
        return number == 0
                ? NOTHING
                : Access.statement(CodeBlock.of("$L()", code.method("finish", steps.get(number - 1))));
    }

    private CodeBlock call(String method, Slot slot) {
        return CompiledCode.isCompiled(slot)
                ? CodeBlock.of("$L.$L($L)", code.codecOf(slot.member().type()), method, code.field(slot))
                : CodeBlock.of("$L.$L()", code.field(slot), method);
    }

    /** Each accessor has this test to itself, so that HotSpot learns which of them open a step. */
    private CodeBlock reach(Slot slot) {
        int number = stepOf.get(slot.index());
        return Access.statement(
                CodeBlock.of("if (_isBefore($L)) $L()", number, code.method("open", steps.get(number))));
    }

    private boolean isInRun(Slot slot) {
        return steps.get(stepOf.get(slot.index())) instanceof Run;
    }

    private Run runOf(Slot slot) {
        return (Run) steps.get(stepOf.get(slot.index()));
    }

    private int offset(Slot slot) {
        return runOf(slot).offsets().get(slot.index() - runOf(slot).first());
    }

    private int length(Slot slot) {
        return runOf(slot).ends().get(slot.index() - runOf(slot).first()) - offset(slot);
    }

    private CodeBlock position(Slot slot) {
        return CompiledCode.plus(code.field(runOf(slot)), offset(slot));
    }

    /** Where a member of a run lies, or that many bytes into it. */
    private CodeBlock address(Slot slot, int within) {
        return CompiledCode.address(code.field(runOf(slot)), offset(slot) + within);
    }

    /** The method that returns a member's {@code ValueWriter}. */
    private MethodSpec writer(Slot slot) {
        MethodSpec.Builder method = privateMethod(code.field(slot))
                .returns(Api.VALUE_WRITER)
                .addStatement("if (_node != null) return $L", slot.in("_node"))
                .addCode(reach(slot));
        if (!isInRun(slot)) {
            return method.addStatement(slot.isOptional() ? "return $L.member(0)" : "return $L", code.field(slot))
                    .build();
        }
        return method.addStatement(
                        "if (($L) == 0) return $L.place($L, false)", testUnset(slot), code.field(slot), position(slot))
                .addStatement("$L()", code.method("default", slot))
                .addCode(markSet(slot))
                .addStatement("return $L.place($L, true)", code.field(slot), position(slot))
                .build();
    }

    @Override
    public CodeBlock returnBuilder(Slot slot, Mapping.Part part) {
        if (!CompiledCode.isCompiled(slot)) {
            return Access.statement(CodeBlock.of("return $L().$L", code.field(slot), part.call()));
        }
        CodeBlock.Builder body = CodeBlock.builder()
                .addStatement("if (_node != null) return $L.$L", slot.in("_node"), part.call())
                .add(reach(slot));
        if (isInRun(slot)) {
            CodeBlock codec = code.codecOf(slot.member().type());
            body.add(defaultIfUnset(slot))
                    .add(markSet(slot))
                    .addStatement("$L.place($L, $L)", codec, code.field(slot), position(slot));
        }
        return body.addStatement("return $L", code.field(slot)).build();
    }

    @Override
    public CodeBlock write(Slot slot, CodeBlock value) {
        if (CompiledCode.isCompiled(slot)) {
            return Access.statement(CodeBlock.of("$L().copyFrom($L)", slot.name(), value));
        }
        if (CompiledCode.isScalar(slot)) {
            return CodeBlock.builder()
                    .beginControlFlow("if (_node == null)")
                    .add(reach(slot))
                    .add(store(slot, value))
                    .nextControlFlow("else")
                    .addStatement(slot.mapping().write(slot.in("_node"), value))
                    .endControlFlow()
                    .build();
        }
        CodeBlock byWriter = Access.statement(slot.mapping().write(CodeBlock.of("$L()", code.field(slot)), value));
        if (isInRun(slot) && slot.member().type() instanceof Type.Collection array) {
            return CodeBlock.builder()
                    .beginControlFlow("if (_node == null)")
                    .add(reach(slot))
                    .endControlFlow()
                    .beginControlFlow("if (($L) != 0 && $L.length == $L)", testUnset(slot), value, array.bound())
                    .addStatement("_out.writeElements($L, $L, $L)", address(slot, 0), value, array.bound())
                    .add(markSet(slot))
                    .nextControlFlow("else")
                    .add(byWriter)
                    .endControlFlow()
                    .build();
        }
        Optional<Primitive> element = CompiledCode.sequenceElement(slot);
        if (element.isEmpty()) {
            return byWriter;
        }
        int number = stepOf.get(slot.index());
        return CodeBlock.builder()
                .beginControlFlow("if (_node == null && _isBefore($L))", number)
                .add(finishBefore(number))
                .addStatement(
                        "_out.writeElements($1L.appendSequence($2L.length, $3L), $2L, $2L.length)",
                        code.field(slot),
                        value,
                        element.get().size())
                .addStatement("_step = $L", number)
                .nextControlFlow("else")
                .add(byWriter)
                .endControlFlow()
                .build();
    }

    private CodeBlock store(Slot slot, CodeBlock value) {
        CodeBlock.Builder store = CodeBlock.builder();
        if (isChar(slot)) {
            store.addStatement("if ($1L > 0xff) _place.member($2L).checkLatin1($1L)", value, slot.index());
        }
        return store.addStatement(
                        CompiledCode.put("_out", address(slot, 0), slot.member().type(), value))
                .build();
    }

    @Override
    public CodeBlock trySpread(Slot slot, Outline struct) {
        if (!isInRun(slot) || struct.slots.stream().anyMatch(CompiledBuilder::isChar)) {
            return NOTHING;
        }
        Run members = (Run) StructLayout.steps(struct.type).get(0);
        CodeBlock.Builder body =
                CodeBlock.builder().beginControlFlow("if (_node == null)").add(reach(slot));
        boolean hasPadding = !members.offsets()
                .subList(1, members.size())
                .equals(members.ends().subList(0, members.size() - 1));
        body.add(hasPadding ? defaultIfUnset(slot) : NOTHING).add(markSet(slot));
        for (Slot member : struct.slots) {
            CodeBlock position = address(slot, members.offsets().get(member.index()));
            body.addStatement(
                    CompiledCode.put("_out", position, member.member().type(), CodeBlock.of("$L", member.name())));
        }
        return body.addStatement("return this").endControlFlow().build();
    }

    @Override
    public CodeBlock copyView() {
        CodeBlock.Builder copy = CodeBlock.builder();
        for (Slot slot : outline.slots) {
            CodeBlock viewed = CodeBlock.of("$L.$L()", outline.sample, slot.name());
            if (CompiledCode.isScalar(slot)) {
                copy.addStatement("$L($L)", slot.name(), viewed);
            } else if (CompiledCode.isCompiled(slot) || CompiledCode.hasCompiledElements(slot)) {
                copy.add(write(slot, viewed));
            } else {
                copy.addStatement(
                        "$L$L().copyFrom($L)",
                        slot.isOptional() ? CodeBlock.of("if ($L.$L()) ", outline.sample, slot.has()) : "",
                        code.field(slot),
                        CompiledView.reader(code, slot, outline.sample + "."));
            }
        }
        return copy.build();
    }

    /** The codec's methods for builders. */
    List<MethodSpec> codecMethods() {
        MethodSpec.Builder open = CompiledCode.override("open", TypeName.VOID)
                .addParameter(outline.builder, code.builder)
                .addStatement("$1L._epoch = $1L._out.epoch()", code.builder)
                .addStatement("$L._step = -1", code.builder);
        MethodSpec.Builder close = CompiledCode.override("close", TypeName.VOID)
                .addParameter(outline.builder, code.builder)
                .addStatement("$L.$L()", code.builder, code.method("finish", steps.get(steps.size() - 1)))
                .addStatement("$L._step = $L", code.builder, steps.size());
        if (!deferred.isEmpty()) {
            open.addStatement("$L._unset = -1", code.builder);
        }
        if (StructLayout.isAppendable(outline.type)) {
            open.addStatement("$1L._dheader = $1L._out.openDelimited()", code.builder);
            close.addStatement("$1L._out.closeDelimited($1L._dheader)", code.builder);
        }
        List<MethodSpec> methods = new ArrayList<>(List.of(newBuilder(), open.build(), close.build()));
        if (StructLayout.block(outline.type)
                .filter(block -> block.length() <= StructLayout.MAX_IN_BUILDERS_RUN)
                .isPresent()) {
            methods.addAll(methodsForRuns((Run) steps.get(0)));
        }
        return methods;
    }

    /** What the builder of another struct calls, which has this one in a run. */
    private List<MethodSpec> methodsForRuns(Run whole) {
        MethodSpec place = MethodSpec.methodBuilder("place")
                .addJavadoc("Points a builder at a value that already has its place and its defaults.\n")
                .addModifiers(PUBLIC)
                .addParameter(outline.builder, code.builder)
                .addParameter(int.class, code.at)
                .addStatement(
                        "if ($1L._epoch == $1L._out.epoch() && $1L.$2L == $3L) return",
                        code.builder,
                        code.field(whole),
                        code.at)
                .addStatement("$1L._epoch = $1L._out.epoch()", code.builder)
                .addStatement("$L._step = 0", code.builder)
                .addStatement("$L.$L = $L", code.builder, code.field(whole), code.at)
                .addCode(deferred.isEmpty() ? NOTHING : Access.statement(CodeBlock.of("$L._unset = -1", code.builder)))
                .build();
        return Defaults.any(outline.type) ? List.of(place, Defaults.method(code, whole)) : List.of(place);
    }

    private MethodSpec newBuilder() {
        MethodSpec.Builder method = CompiledCode.override("newBuilder", outline.builder)
                .addParameter(Api.VALUE_WRITER.nestedClass("Factory"), code.parts)
                .addStatement("$1T $2L = new $1T(null)", outline.builder, code.builder)
                .addStatement("$L._out = $L.out()", code.builder, code.parts);
        if (hasChars()) {
            method.addStatement("$L._place = $L", code.builder, code.parts);
        }
        for (Slot slot : outline.slots) {
            if (!CompiledCode.isScalar(slot)) {
                CodeBlock part = CompiledCode.isCompiled(slot)
                        ? CodeBlock.of(
                                "$L.newBuilder($L)", code.codecOf(slot.member().type()), slot.in(code.parts))
                        : CodeBlock.of("$L.newWriter($L, $L)", code.parts, slot.index(), code.codecOfElements(slot));
                method.addStatement("$L.$L = $L", code.builder, code.field(slot), part);
            }
        }
        return method.addStatement("return $L", code.builder).build();
    }
}
