package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.gyre.internal.typegen.java.Outline.Slot;

/** Generates the view of a struct or union. */
final class ViewClass {
    private ViewClass() {}

    static TypeSpec generate(Outline outline, Access.ForView access) {
        TypeSpec.Builder spec = access.newClass().addJavadoc("Reads a received sample where it lies.\n");
        for (Slot slot : outline.slots) {
            if (slot.isConditional()) {
                spec.addMethod(MethodSpec.methodBuilder(slot.has())
                        .addModifiers(PUBLIC)
                        .returns(boolean.class)
                        .addStatement("return $L", access.has(slot))
                        .build());
            }
            spec.addMethod(MethodSpec.methodBuilder(slot.name())
                    .addModifiers(PUBLIC)
                    .returns(slot.mapping().view())
                    .addStatement("return $L", access.read(slot))
                    .build());
        }
        return spec.addMethod(copyTo(outline))
                .addMethod(CompiledCode.override("toString", ClassName.get(String.class))
                        .addStatement(
                                "return $L ? copyTo(null).toString() : $S",
                                access.isBound(),
                                outline.plain.simpleName() + "[unbound]")
                        .build())
                .build();
    }

    private static MethodSpec copyTo(Outline outline) {
        MethodSpec.Builder method = MethodSpec.methodBuilder("copyTo")
                .addJavadoc(
                        "Copies the sample into a plain object, or into a new one if that is null, and returns it.\n")
                .addModifiers(PUBLIC)
                .returns(outline.plain)
                .addParameter(outline.plain.annotated(Api.NULLABLE), outline.reusable)
                .addStatement(
                        "$1T $2L = $3L == null ? new $1T() : $3L", outline.plain, outline.sample, outline.reusable);
        for (Slot slot : outline.slots) {
            CodeBlock field = CodeBlock.of("$L.$L", outline.sample, slot.name());
            CodeBlock copy = slot.mapping().copy(CodeBlock.of("$L()", slot.name()), field);
            if (slot.isOptional()) {
                method.addStatement("$L = $L() ? $L : null", field, slot.has(), copy);
            } else if (slot.isConditional()) {
                method.beginControlFlow("if ($L())", slot.has())
                        .addStatement("$L = $L", field, copy)
                        .endControlFlow();
            } else {
                method.addStatement("$L = $L", field, copy);
            }
        }
        return method.addStatement("return $L", outline.sample).build();
    }
}
