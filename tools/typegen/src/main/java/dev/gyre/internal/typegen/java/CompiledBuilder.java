package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;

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
import java.util.ArrayList;
import java.util.List;

/**
 * Generates the building of a compiled struct. The builder's {@code _step} is the last step that it has opened. Setting a
 * member of a later one first finishes those before it, which gives defaults to any that were skipped. A builder whose
 * {@code _node} is set writes through the interpreter instead.
 */
final class CompiledBuilder implements Access.ForBuilder {
    private final CompiledCode code;
    private final Outline outline;
    private final List<Step> steps;

    /** The number of each member's step, by its position in the struct. */
    private final List<Integer> stepOf = new ArrayList<>();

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
            Step step = steps.get(number);
            Slot slot = code.slot(step);
            spec.addMethod(open(number)).addMethod(finish(number));
            if (step instanceof Run run) {
                spec.addField(int.class, code.field(run), PRIVATE);
            } else if (CompiledCode.isCompiled(slot)) {
                spec.addField(slot.mapping().builder().orElseThrow().type(), code.field(slot), PRIVATE);
            } else {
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
            method.addStatement("$L = _out.appendZeros($L, $L)", code.field(run), block.alignment(), block.length());
            for (Slot member : outline.slots.subList(run.first(), run.first() + run.size())) {
                List<Object> defaults = member.member().defaults();
                if (!defaults.isEmpty() || StructLayout.isEnum(member.member().type())) {
                    method.addStatement(
                            store(member, typed(member, member.mapping().initial(defaults))));
                }
            }
        } else {
            method.addStatement(call("open", slot));
        }
        return method.addStatement("_step = $L", number).build();
    }

    /** A literal is an {@code int}, which a narrower parameter does not take. */
    private static CodeBlock typed(Slot slot, CodeBlock literal) {
        TypeName type = slot.mapping().plain();
        boolean isNarrow = type.equals(TypeName.BYTE) || type.equals(TypeName.SHORT);
        return isNarrow && !literal.toString().startsWith("(") ? CodeBlock.of("($T) $L", type, literal) : literal;
    }

    private MethodSpec finish(int number) {
        Step step = steps.get(number);
        Slot slot = code.slot(step);
        MethodSpec.Builder method = privateMethod(code.method("finish", step));
        if (step instanceof Run || CompiledCode.isCompiled(slot)) {
            method.addStatement("if (_step < $L) $L()", number, code.method("open", step));
            return (step instanceof Run ? method : method.addStatement(call("close", slot))).build();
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
                ? CodeBlock.of("")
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

    /** The method that returns a member's {@code ValueWriter}. */
    private MethodSpec writer(Slot slot) {
        return privateMethod(code.field(slot))
                .returns(Api.VALUE_WRITER)
                .addStatement("if (_node != null) return $L", slot.in("_node"))
                .addCode(reach(slot))
                .addStatement(slot.isOptional() ? "return $L.member(0)" : "return $L", code.field(slot))
                .build();
    }

    private CodeBlock store(Slot slot, CodeBlock value) {
        Run run = (Run) steps.get(stepOf.get(slot.index()));
        CodeBlock position = CompiledCode.plus(code.field(run), run.offsets().get(slot.index() - run.first()));
        return CompiledCode.put("_out", position, slot.member().type(), value);
    }

    @Override
    public CodeBlock returnBuilder(Slot slot, Mapping.Part part) {
        if (!CompiledCode.isCompiled(slot)) {
            return Access.statement(CodeBlock.of("return $L().$L", code.field(slot), part.call()));
        }
        return CodeBlock.builder()
                .addStatement("if (_node != null) return $L.$L", slot.in("_node"), part.call())
                .add(reach(slot))
                .addStatement("return $L", code.field(slot))
                .build();
    }

    @Override
    public CodeBlock write(Slot slot, CodeBlock value) {
        if (CompiledCode.isCompiled(slot)) {
            return Access.statement(CodeBlock.of("$L().copyFrom($L)", slot.name(), value));
        }
        if (!CompiledCode.isScalar(slot)) {
            return Access.statement(slot.mapping().write(CodeBlock.of("$L()", code.field(slot)), value));
        }
        CodeBlock.Builder write =
                CodeBlock.builder().beginControlFlow("if (_node == null)").add(reach(slot));
        if (isChar(slot)) {
            write.addStatement("if ($1L > 0xff) _place.member($2L).checkLatin1($1L)", value, slot.index());
        }
        return write.addStatement(store(slot, value))
                .nextControlFlow("else")
                .addStatement(slot.mapping().write(slot.in("_node"), value))
                .endControlFlow()
                .build();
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
        if (StructLayout.isAppendable(outline.type)) {
            open.addStatement("$1L._dheader = $1L._out.openDelimited()", code.builder);
            close.addStatement("$1L._out.closeDelimited($1L._dheader)", code.builder);
        }
        return List.of(newBuilder(), open.build(), close.build());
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
