package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gyre.internal.typegen.model.Bitset;
import dev.gyre.internal.typegen.model.Primitive;
import java.util.List;

/** Generates the class whose functions read and change the fields of a bitset, which is itself an integer. */
final class BitsetClass {
    private BitsetClass() {}

    static TypeSpec generate(Bitset type, Names names) {
        TypeSpec.Builder spec = ValueClasses.holder(names.of(type.name()))
                .addJavadoc("The fields of the bitset {@code $L}.\n", type.toString());
        TypeName holder = Mappings.javaType(type.holder());
        Identifiers methods = new Identifiers().reserve(Outline.METHODS);
        List<String> getters = type.fields().stream()
                .map(field -> methods.claim(Identifiers.lowerCamel(field.name())))
                .toList();
        CodeBlock.Builder schema = CodeBlock.builder()
                .add("$T.bitset($L", Api.SCHEMA, type.holder().size());
        for (int i = 0; i < getters.size(); i++) {
            Bitset.Field field = type.fields().get(i);
            String constant = "_" + getters.get(i);
            TypeName value = Mappings.javaType(field.type());
            boolean isFlag = field.type() == Primitive.BOOLEAN;
            schema.add(",$W$L", constant);
            spec.addField(FieldSpec.builder(Api.BITFIELD, constant, PRIVATE, STATIC, FINAL)
                    .initializer(
                            "new $T($S, $L, $L, $T.$L)",
                            Api.BITFIELD,
                            field.name(),
                            field.position(),
                            field.width(),
                            Api.SCHEMA,
                            field.type().name())
                    .build());
            spec.addMethod(MethodSpec.methodBuilder(getters.get(i))
                    .addModifiers(PUBLIC, STATIC)
                    .returns(value)
                    .addParameter(holder, "bits")
                    .addStatement(
                            isFlag
                                    ? CodeBlock.of("return $L.get(bits) != 0", constant)
                                    : CodeBlock.of("return $L$L.get(bits)", narrowing(value), constant))
                    .build());
            spec.addMethod(MethodSpec.methodBuilder(methods.claim("with" + Identifiers.capitalize(getters.get(i))))
                    .addJavadoc(
                            "The bitset with this field changed. It throws if the value does not fit $L bits.\n",
                            field.width())
                    .addModifiers(PUBLIC, STATIC)
                    .returns(holder)
                    .addParameter(holder, "bits")
                    .addParameter(value, "value")
                    .addStatement(
                            "return $L$L.with(bits, value$L)", narrowing(holder), constant, isFlag ? " ? 1 : 0" : "")
                    .build());
        }
        return spec.addField(ValueClasses.schema(schema.add(")").build())).build();
    }

    private static String narrowing(TypeName type) {
        return type.equals(TypeName.LONG) ? "" : "(" + type + ") ";
    }
}
