package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.gyre.internal.typegen.java.Outline.Slot;
import dev.gyre.internal.typegen.java.StructLayout.Run;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.List;

/** Generates the stores that turn zeros into the defaults of a run's members. */
final class Defaults {
    private Defaults() {}

    /** Whether a struct of a fixed layout declares a default, however deep. */
    static boolean any(Type type) {
        return type instanceof Aggregate struct
                && struct.members().stream().anyMatch(m -> !m.defaults().isEmpty() || any(m.type()));
    }

    /** The codec's method for a struct that is one run. */
    static MethodSpec method(CompiledCode code, Run whole) {
        MethodSpec.Builder method = MethodSpec.methodBuilder("writeDefaults")
                .addJavadoc("Turns zeros into the default value.\n")
                .addModifiers(PUBLIC)
                .addParameter(Api.CDR_OUTPUT, code.outline.out)
                .addParameter(int.class, code.at);
        for (Slot slot : code.outline.slots) {
            method.addCode(
                    of(code, slot, code.outline.out, code.at, whole.offsets().get(slot.index())));
        }
        return method.build();
    }

    /** The statements for a member that lies {@code offset} bytes after the position {@code at}. */
    static CodeBlock of(CompiledCode code, Slot slot, String out, String at, int offset) {
        CodeBlock.Builder stores = CodeBlock.builder();
        Type type = slot.member().type();
        List<Object> declared = slot.member().defaults();
        if (any(type)) {
            stores.addStatement("$L.writeDefaults($L, $L)", code.codecOf(type), out, CompiledCode.plus(at, offset));
        } else if (type instanceof Type.Collection array && array.element() instanceof Primitive element) {
            for (int i = 0; i < declared.size(); i++) {
                CodeBlock value = narrow(element, JavaLiterals.of(declared.get(i), element));
                CodeBlock position = CompiledCode.address(at, offset + i * element.size());
                stores.addStatement(CompiledCode.put(out, position, element, value));
            }
        } else if (StructLayout.isEnum(type) || !declared.isEmpty()) {
            CodeBlock initial = slot.mapping().initial(declared);
            CodeBlock value = StructLayout.isEnum(type)
                    ? initial
                    : narrow(StructLayout.holder(type).orElseThrow(), initial);
            stores.addStatement(CompiledCode.put(out, CompiledCode.address(at, offset), type, value));
        }
        return stores.build();
    }

    /** A literal is an {@code int}, which a narrower parameter does not take. */
    private static CodeBlock narrow(Primitive type, CodeBlock literal) {
        boolean isNarrow = type.isInteger() && type.size() < Integer.BYTES;
        return isNarrow && !literal.toString().startsWith("(")
                ? CodeBlock.of("($T) $L", Mappings.javaType(type), literal)
                : literal;
    }
}
