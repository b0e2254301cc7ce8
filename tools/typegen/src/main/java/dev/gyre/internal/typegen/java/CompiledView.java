package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Generates the reading of a compiled struct. A scan validates a value, and leaves the position of each run in the view.
 * A struct that is one run lies within that of any struct which has it as a member, at its view's {@code _offset}.
 * A view whose compiled code has no payload reads from the interpreter, which is its {@code _node}.
 */
final class CompiledView implements Access.ForView {
    private final CompiledCode code;
    private final Outline outline;
    private final List<Step> steps;

    private final boolean isOneRun;

    /** The run of each member that lies in one, by its position in the struct. */
    private final Map<Integer, Run> runs = new HashMap<>();

    CompiledView(CompiledCode code) {
        this.code = code;
        this.outline = code.outline;
        this.steps = StructLayout.steps(outline.type);
        this.isOneRun = StructLayout.block(outline.type).isPresent();
        for (Step step : steps) {
            for (int i = 0; step instanceof Run run && i < run.size(); i++) {
                runs.put(run.first() + i, run);
            }
        }
    }

    private Run runOf(Slot slot) {
        return Objects.requireNonNull(runs.get(slot.index()));
    }

    /** A member's offset in its run. {@code start} is the struct's own, if it is one run. */
    private CodeBlock offset(Slot slot, String start) {
        Run run = runOf(slot);
        int offset = run.offsets().get(slot.index() - run.first());
        return isOneRun ? CompiledCode.plus(start, offset) : CodeBlock.of("$L", offset);
    }

    @Override
    public TypeSpec.Builder newClass() {
        TypeSpec.Builder spec = Access.aroundNode(
                        outline.view,
                        FieldSpec.builder(Api.VALUE_READER, "_node", PRIVATE).build())
                .addField(unbound(Api.CDR_INPUT, "_in"));
        for (Step step : steps) {
            if (step instanceof Run run) {
                spec.addField(unbound(Api.CDR_RUN, code.field(run)));
            }
        }
        if (isOneRun) {
            spec.addField(long.class, "_offset", PRIVATE);
        }
        for (Slot slot : outline.slots) {
            if (!CompiledCode.isScalar(slot)) {
                TypeName type = CompiledCode.isCompiled(slot) ? slot.mapping().view() : Api.VALUE_READER;
                spec.addField(type, code.field(slot), PRIVATE);
            }
        }
        return spec.addMethod(MethodSpec.methodBuilder("_node")
                .addModifiers(PRIVATE)
                .returns(Api.VALUE_READER)
                .addStatement("return $T.require(_node)", Api.CDR_INPUT)
                .build());
    }

    private static FieldSpec unbound(ClassName type, String name) {
        return FieldSpec.builder(type, name, PRIVATE)
                .initializer("$T.UNBOUND", type)
                .build();
    }

    @Override
    public CodeBlock isBound() {
        CodeBlock own = steps.stream()
                .filter(Run.class::isInstance)
                .map(run -> CodeBlock.of("$L.isBound()", code.field((Run) run)))
                .findFirst()
                .orElse(CodeBlock.of("_in.isOffHeap()"));
        return CodeBlock.of("$L || (_node != null && _node.isBound())", own);
    }

    @Override
    public CodeBlock has(Slot slot) {
        return CodeBlock.of("_in.isOffHeap() ? $L.has(0) : _node().has($L)", code.field(slot), slot.index());
    }

    @Override
    public CodeBlock read(Slot slot) {
        CodeBlock interpreted = slot.mapping().read(slot.in("_node()"));
        if (CompiledCode.isScalar(slot)) {
            return CodeBlock.of("$L.isBound() ? $L$W: $L", code.field(runOf(slot)), load(slot), interpreted);
        }
        return CompiledCode.isCompiled(slot)
                ? CodeBlock.of("_in.isOffHeap() ? $L$W: $L", code.field(slot), interpreted)
                : slot.mapping().read(reader(code, slot, ""));
    }

    /** The {@code ValueReader} of a member that has one. {@code view} comes before each of the view's fields. */
    static CodeBlock reader(CompiledCode code, Slot slot, String view) {
        return CodeBlock.of(
                "($1L_in.isOffHeap() ? $1L$2L$3L : $1L_node().member($4L))",
                view,
                code.field(slot),
                slot.isOptional() ? ".member(0)" : "",
                slot.index());
    }

    private CodeBlock load(Slot slot) {
        Type type = slot.member().type();
        Primitive holder = StructLayout.holder(type).orElseThrow();
        String run = code.field(runOf(slot));
        return StructLayout.isEnum(type)
                ? CodeBlock.of(
                        "$T.of($L.readEnum($L, $L))",
                        slot.mapping().view(),
                        run,
                        offset(slot, "_offset"),
                        holder.size())
                : CodeBlock.of("$L.read$L($L)", run, CompiledCode.word(holder), offset(slot, "_offset"));
    }

    /** The codec's methods for views. */
    List<MethodSpec> codecMethods() {
        CodeBlock end = StructLayout.isAppendable(outline.type)
                ? CodeBlock.of("$L._in.endDelimited($L, $L)", code.view, code.at, code.limit)
                : CodeBlock.of("$L", code.at);
        List<MethodSpec> methods = new ArrayList<>(constructors());
        methods.add(fallBackOn());
        methods.add(CompiledCode.override("scan", TypeName.INT)
                .addParameter(outline.view, code.view)
                .addParameter(int.class, code.at)
                .addParameter(int.class, code.limit)
                .addCode(scanTo(outline.slots.size() - 1, "-1"))
                .addStatement("return $L", end)
                .build());
        return methods;
    }

    private List<MethodSpec> constructors() {
        TypeName factory = Api.VALUE_READER.nestedClass("Factory");
        MethodSpec.Builder alone =
                CompiledCode.override("newView", outline.view).addParameter(factory, code.parts);
        if (!isOneRun) {
            CodeBlock.Builder newRuns = CodeBlock.builder();
            for (Step step : steps) {
                if (step instanceof Run run) {
                    newRuns.addStatement("$L.$L = $L", code.view, code.field(run), newRun());
                }
            }
            return List.of(alone.addCode(newView(newRuns.build())).build());
        }
        Run whole = (Run) steps.get(0);
        String run = code.newLocal("run");
        CodeBlock placing = CodeBlock.builder()
                .addStatement("$L.$L = $L", code.view, code.field(whole), run)
                .addStatement("$L._offset = $L", code.view, code.at)
                .build();
        return List.of(
                alone.addStatement("return newView($L, $L, 0)", code.parts, newRun())
                        .build(),
                MethodSpec.methodBuilder("newView")
                        .addJavadoc("A view of the value at an offset in another struct's run.\n")
                        .addModifiers(PUBLIC)
                        .returns(outline.view)
                        .addParameter(factory, code.parts)
                        .addParameter(Api.CDR_RUN, run)
                        .addParameter(int.class, code.at)
                        .addCode(newView(placing))
                        .build());
    }

    private CodeBlock newRun() {
        return CodeBlock.of("$L.in().newRun()", code.parts);
    }

    private CodeBlock newView(CodeBlock settingRuns) {
        CodeBlock.Builder body = CodeBlock.builder()
                .addStatement("$1T $2L = new $1T(null)", outline.view, code.view)
                .addStatement("$L._in = $L.in()", code.view, code.parts)
                .add(settingRuns);
        for (Slot slot : outline.slots) {
            if (!CompiledCode.isScalar(slot)) {
                body.addStatement("$L.$L = $L", code.view, code.field(slot), newPart(slot));
            }
        }
        return body.addStatement("return $L", code.view).build();
    }

    private CodeBlock newPart(Slot slot) {
        Optional<CodeBlock> inRun = Optional.ofNullable(runs.get(slot.index()))
                .map(run -> CodeBlock.of(", $L.$L, $L", code.view, code.field(run), offset(slot, code.at)));
        if (CompiledCode.isCompiled(slot)) {
            CodeBlock codec = code.codecOf(slot.member().type());
            return CodeBlock.of("$L.newView($L$L)", codec, code.parts, inRun.orElse(CodeBlock.of("")));
        }
        CodeBlock rest = inRun.orElse(CodeBlock.of(", $L", code.codecOfElements(slot)));
        return CodeBlock.of("$L.newReader(SCHEMA, $L$L)", code.parts, slot.index(), rest);
    }

    private MethodSpec fallBackOn() {
        return CompiledCode.override("fallBackOn", TypeName.VOID)
                .addParameter(outline.view, code.view)
                .addParameter(Api.VALUE_READER, outline.in)
                .addStatement("$L._node = $L", code.view, outline.in)
                .build();
    }

    /** The statements that scan at least as far as a member, or else return {@code failure}. */
    CodeBlock scanTo(int lastMember, String failure) {
        CodeBlock.Builder scan = CodeBlock.builder();
        if (StructLayout.isAppendable(outline.type)) {
            scan.addStatement("$1L = $2L._in.delimitedEnd($3L, $1L)", code.limit, code.view, code.at)
                    .addStatement("if ($L < 0) return $L", code.limit, failure)
                    .addStatement("$1L = $2L._in.afterDelimiter($1L)", code.at, code.view);
        }
        for (Step step : steps) {
            if (step.first() > lastMember) {
                break;
            }
            scan.addStatement("$L = $L", code.at, locate(step)).addStatement("if ($L < 0) return $L", code.at, failure);
            if (step instanceof Run run) {
                scan.addStatement("$1L._in.move($1L.$2L, $3L)", code.view, code.field(run), code.at)
                        .add(checkEnums(run, failure))
                        .addStatement("$L += $L", code.at, run.block().length());
            }
        }
        return scan.build();
    }

    /** Where a run starts, or where any other step ends. */
    private CodeBlock locate(Step step) {
        CodeBlock range = CodeBlock.of("$L, $L", code.at, code.limit);
        if (step instanceof Run run) {
            Block block = run.block();
            return CodeBlock.of("$L._in.block($L, $L, $L)", code.view, range, block.alignment(), block.length());
        }
        Slot slot = code.slot(step);
        Optional<Primitive> element = CompiledCode.sequenceElement(slot);
        if (element.isPresent()) {
            return CodeBlock.of(
                    "$1L.$2L.locateSequence($1L._in, $3L, $4L, $5L)",
                    code.view,
                    code.field(slot),
                    range,
                    element.get().size(),
                    CompiledCode.bound(((Type.Collection) slot.member().type()).bound()));
        }
        return CompiledCode.isCompiled(slot)
                ? CodeBlock.of(
                        "$L.scan($L.$L, $L)", code.codecOf(slot.member().type()), code.view, code.field(slot), range)
                : CodeBlock.of("$1L.$2L.locate($1L._in, $3L)", code.view, code.field(slot), range);
    }

    private CodeBlock checkEnums(Run run, String failure) {
        CodeBlock.Builder checks = CodeBlock.builder();
        for (int i = 0; i < run.size(); i++) {
            Slot slot = code.slot(run, i);
            if (StructLayout.isEnum(slot.member().type())) {
                checks.addStatement(
                        "if (!$L.$L.hasLiteral($L, $L)) return $L",
                        code.view,
                        code.field(run),
                        run.offsets().get(i),
                        slot.mapping().schema(),
                        failure);
            }
        }
        return checks.build();
    }
}
