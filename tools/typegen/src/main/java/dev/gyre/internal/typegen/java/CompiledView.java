package dev.gyre.internal.typegen.java;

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
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Generates the reading of a compiled struct. A scan validates a value, and leaves the position of each run in the view.
 * A view whose {@code _node} is set reads from the interpreter instead.
 */
final class CompiledView implements Access.ForView {
    private final CompiledCode code;
    private final Outline outline;
    private final List<Step> steps;

    /** Where each member of a run lies, by its position in the struct. */
    private final Map<Integer, CodeBlock> positions = new HashMap<>();

    CompiledView(CompiledCode code) {
        this.code = code;
        this.outline = code.outline;
        this.steps = StructLayout.steps(outline.type);
        for (Step step : steps) {
            if (step instanceof Run run) {
                for (int i = 0; i < run.size(); i++) {
                    positions.put(
                            run.first() + i,
                            CompiledCode.address(code.field(run), run.offsets().get(i)));
                }
            }
        }
    }

    @Override
    public TypeSpec.Builder newClass() {
        TypeSpec.Builder spec = Access.aroundNode(
                        outline.view,
                        FieldSpec.builder(Api.VALUE_READER, "_node", PRIVATE).build())
                .addField(Api.CDR_INPUT, "_in", PRIVATE);
        for (Step step : steps) {
            if (step instanceof Run run && hasScalar(run)) {
                spec.addField(int.class, code.field(run), PRIVATE);
            }
        }
        for (Slot slot : outline.slots) {
            if (!CompiledCode.isScalar(slot)) {
                TypeName type = CompiledCode.isCompiled(slot) ? slot.mapping().view() : Api.VALUE_READER;
                spec.addField(type, code.field(slot), PRIVATE);
            }
        }
        if (outline.slots.stream().anyMatch(CompiledView::hasReader)) {
            spec.addMethod(MethodSpec.methodBuilder("_member")
                    .addModifiers(PRIVATE)
                    .returns(Api.VALUE_READER)
                    .addParameter(int.class, "index")
                    .addParameter(Api.VALUE_READER, "own")
                    .addStatement("return _node == null ? _in.checked(own) : _node.member(index)")
                    .build());
        }
        return spec;
    }

    private static boolean hasReader(Slot slot) {
        return !CompiledCode.isScalar(slot) && !CompiledCode.isCompiled(slot) && !slot.isOptional();
    }

    private boolean hasScalar(Run run) {
        return outline.slots.subList(run.first(), run.first() + run.size()).stream()
                .anyMatch(CompiledCode::isScalar);
    }

    @Override
    public CodeBlock isBound() {
        return CodeBlock.of("(_node == null ? _in.isBound() : _node.isBound())");
    }

    @Override
    public CodeBlock has(Slot slot) {
        return CodeBlock.of("_node == null ? $L.has(0) : _node.has($L)", code.field(slot), slot.index());
    }

    @Override
    public CodeBlock read(Slot slot) {
        if (!CompiledCode.isScalar(slot) && !CompiledCode.isCompiled(slot)) {
            return slot.mapping().read(reader(code, slot, ""));
        }
        CodeBlock own = CompiledCode.isScalar(slot) ? load(slot) : CodeBlock.of("_in.checked($L)", code.field(slot));
        return CodeBlock.of("_node == null ? $L$W: $L", own, slot.mapping().read(slot.in("_node")));
    }

    /** The {@code ValueReader} of a member that has one. {@code view} comes before each of the view's fields. */
    static CodeBlock reader(CompiledCode code, Slot slot, String view) {
        return CodeBlock.of(
                slot.isOptional()
                        ? "($1L_node == null ? $1L$3L.member(0) : $1L_node.member($2L))"
                        : "$1L_member($2L, $1L$3L)",
                view,
                slot.index(),
                code.field(slot));
    }

    private CodeBlock load(Slot slot) {
        Type type = slot.member().type();
        Primitive holder = StructLayout.holder(type).orElseThrow();
        CodeBlock position = positions.get(slot.index());
        return StructLayout.isEnum(type)
                ? CodeBlock.of("$T.of(_in.readEnum($L, $L))", slot.mapping().view(), position, holder.size())
                : CodeBlock.of("_in.read$L($L)", CompiledCode.word(holder), position);
    }

    /** The codec's methods for views. */
    List<MethodSpec> codecMethods() {
        List<MethodSpec> methods = new ArrayList<>(List.of(newView(), redirect()));
        CodeBlock.Builder scan = CodeBlock.builder();
        scan.add(scanTo(outline.slots.size() - 1, "-1"));
        if (StructLayout.block(outline.type).isPresent()) {
            methods.add(MethodSpec.methodBuilder("place")
                    .addJavadoc("Points a view at bytes that are known to be there.\n")
                    .addModifiers(PUBLIC)
                    .addParameter(outline.view, code.view)
                    .addParameter(int.class, code.at)
                    .addCode(place((Run) steps.get(0)))
                    .build());
        }
        if (StructLayout.isAppendable(outline.type)) {
            scan.addStatement("return $L._in.endDelimited($L, $L)", code.view, code.at, code.limit);
        } else {
            scan.addStatement("return $L", code.at);
        }
        methods.add(CompiledCode.override("scan", TypeName.INT)
                .addParameter(outline.view, code.view)
                .addParameter(int.class, code.at)
                .addParameter(int.class, code.limit)
                .addCode(scan.build())
                .build());
        return methods;
    }

    private MethodSpec newView() {
        MethodSpec.Builder method = CompiledCode.override("newView", outline.view)
                .addParameter(Api.VALUE_READER.nestedClass("Factory"), code.parts)
                .addStatement("$1T $2L = new $1T(null)", outline.view, code.view)
                .addStatement("$L._in = $L.in()", code.view, code.parts);
        for (Slot slot : outline.slots) {
            if (CompiledCode.isCompiled(slot)) {
                method.addStatement(
                        "$L.$L = $L.newView($L)",
                        code.view,
                        code.field(slot),
                        code.codecOf(slot.member().type()),
                        code.parts);
            } else if (!CompiledCode.isScalar(slot)) {
                method.addStatement(
                        "$L.$L = $L.newReader(SCHEMA, $L, $L)",
                        code.view,
                        code.field(slot),
                        code.parts,
                        slot.index(),
                        code.codecOfElements(slot));
            }
        }
        return method.addStatement("return $L", code.view).build();
    }

    private MethodSpec redirect() {
        return CompiledCode.override("redirect", TypeName.VOID)
                .addParameter(outline.view, code.view)
                .addParameter(Api.VALUE_READER.annotated(Api.NULLABLE), outline.in)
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
                scan.add(checkEnums(run, failure));
                if (StructLayout.block(outline.type).isPresent()) {
                    scan.addStatement("place($L, $L)", code.view, code.at);
                } else {
                    scan.add(place(run));
                }
                scan.addStatement("$L += $L", code.at, run.block().length());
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
                        "if (!$L._in.hasLiteral($L, $L)) return $L",
                        code.view,
                        CompiledCode.plus(code.at, run.offsets().get(i)),
                        slot.mapping().schema(),
                        failure);
            }
        }
        return checks.build();
    }

    private CodeBlock place(Run run) {
        CodeBlock.Builder place = CodeBlock.builder();
        if (hasScalar(run)) {
            place.addStatement("$L.$L = $L", code.view, code.field(run), code.at);
        }
        for (int i = 0; i < run.size(); i++) {
            Slot slot = code.slot(run, i);
            CodeBlock position = CompiledCode.plus(code.at, run.offsets().get(i));
            if (CompiledCode.isCompiled(slot)) {
                CodeBlock codec = code.codecOf(slot.member().type());
                place.addStatement("$L.place($L.$L, $L)", codec, code.view, code.field(slot), position);
            } else if (!CompiledCode.isScalar(slot)) {
                place.addStatement("$L.$L.place($L)", code.view, code.field(slot), position);
            }
        }
        return place.build();
    }
}
