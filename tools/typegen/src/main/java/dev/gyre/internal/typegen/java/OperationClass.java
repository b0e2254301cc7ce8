package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gyre.internal.typegen.model.Operation;
import java.util.List;

/** Generates the class that holds the {@code TYPE} of a service or an action. */
final class OperationClass {
    private OperationClass() {}

    static TypeSpec generate(ClassName name, Operation operation, Names names) {
        ClassName kind = operation.isAction() ? Api.ACTION_TYPE : Api.SERVICE_TYPE;
        List<ClassName> parts =
                operation.parts().stream().map(part -> names.of(part.name())).toList();
        CodeBlock partTypes =
                parts.stream().map(part -> CodeBlock.of("$T.TYPE", part)).collect(CodeBlock.joining(",$W"));
        TypeName type = ParameterizedTypeName.get(kind, parts.toArray(TypeName[]::new));
        return TypeSpec.classBuilder(name)
                .addModifiers(PUBLIC, FINAL)
                .addJavadoc(
                        "The $L {@code $L}.\n",
                        operation.isAction() ? "action" : "service",
                        operation.name().toString())
                .addField(FieldSpec.builder(type, "TYPE", PUBLIC, STATIC, FINAL)
                        .initializer("$T.of($Z$L)", kind, partTypes)
                        .build())
                .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build())
                .build();
    }
}
