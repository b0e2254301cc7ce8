package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.gyre.internal.typegen.model.Constant;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Enumeration.Literal;
import java.math.BigInteger;
import java.util.List;

/** Generates the classes that hold named values: enums, bitmasks and constants. */
final class ValueClasses {
    private ValueClasses() {}

    static TypeSpec enumeration(Enumeration type, Names names) {
        ClassName name = names.of(type.name());
        TypeSpec.Builder spec =
                TypeSpec.enumBuilder(name).addModifiers(PUBLIC).addJavadoc("The enum {@code $L}.\n", type.toString());
        CodeBlock.Builder lookUp =
                CodeBlock.builder().add("return switch (value) {\n").indent();
        for (Literal literal : type.literals()) {
            CodeBlock number = JavaLiterals.number(literal);
            spec.addEnumConstant(
                    names.of(literal), TypeSpec.anonymousClassBuilder(number).build());
            lookUp.add("case $L -> $L;\n", number, names.of(literal));
        }
        lookUp.add(
                        "default -> throw new $T(value + $S);\n",
                        IllegalArgumentException.class,
                        " is not a value of " + type)
                .unindent()
                .add("};\n");
        CodeBlock literals = type.defaultFirst().stream()
                .map(literal ->
                        CodeBlock.of("$T.literal($S, $L)", Api.SCHEMA, literal.name(), JavaLiterals.number(literal)))
                .collect(CodeBlock.joining(",\n"));
        return spec.addField(schema(CodeBlock.of(
                        "$T.enumeration($>$>\n$L,\n$L)$<$<",
                        Api.SCHEMA,
                        type.holder().size(),
                        literals)))
                .addField(int.class, "value", PRIVATE, FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(int.class, "value")
                        .addStatement("this.value = value")
                        .build())
                .addMethod(MethodSpec.methodBuilder("value")
                        .addJavadoc("The number on the wire.\n")
                        .addModifiers(PUBLIC)
                        .returns(int.class)
                        .addStatement("return value")
                        .build())
                .addMethod(MethodSpec.methodBuilder("of")
                        .addModifiers(PUBLIC, STATIC)
                        .returns(name)
                        .addParameter(int.class, "value")
                        .addCode(lookUp.build())
                        .build())
                .build();
    }

    static TypeSpec bitmask(Enumeration type, Names names) {
        TypeSpec.Builder spec =
                holder(names.of(type.name())).addJavadoc("The flags of the bitmask {@code $L}.\n", type.toString());
        for (Literal flag : type.literals()) {
            spec.addField(FieldSpec.builder(Mappings.javaType(type.holder()), names.of(flag), PUBLIC, STATIC, FINAL)
                    .initializer(JavaLiterals.of(
                            BigInteger.valueOf(flag.value()).and(type.holder().max()), type.holder()))
                    .build());
        }
        return spec.addField(schema(
                        CodeBlock.of("$T.bitmask($L)", Api.SCHEMA, type.holder().size())))
                .build();
    }

    static TypeSpec constants(ClassName name, List<Constant> constants, Names names) {
        return holder(name)
                .addJavadoc("The constants that one IDL file declares in one module.\n")
                .addFields(fields(
                        constants,
                        names,
                        Names.statics(names.usedBy(constants.stream().map(Constant::type)))))
                .build();
    }

    static List<FieldSpec> fields(List<Constant> constants, Names names, Identifiers taken) {
        return constants.stream()
                .map(constant -> {
                    Mapping mapping = Mappings.of(constant.type(), names, taken);
                    return FieldSpec.builder(
                                    mapping.plain(), taken.claim(constant.name().simple()), PUBLIC, STATIC, FINAL)
                            .initializer(mapping.initial(List.of(constant.value())))
                            .build();
                })
                .toList();
    }

    static TypeSpec.Builder holder(ClassName name) {
        return TypeSpec.classBuilder(name)
                .addModifiers(PUBLIC, FINAL)
                .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
    }

    static FieldSpec schema(CodeBlock initializer) {
        return FieldSpec.builder(Api.SCHEMA, "SCHEMA", PUBLIC, STATIC, FINAL)
                .initializer(initializer)
                .build();
    }
}
