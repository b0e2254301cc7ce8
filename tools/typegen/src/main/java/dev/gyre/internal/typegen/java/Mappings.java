package dev.gyre.internal.typegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Bitset;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Reference;
import dev.gyre.internal.typegen.model.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** Chooses each type's {@link Mapping}, and holds those of the types that are not collections. */
final class Mappings {
    private Mappings() {}

    /** {@code locals} names the parameters of the lambdas that collections need. */
    static Mapping of(Type type, Names names, Identifiers locals) {
        if (type == Primitive.FLOAT128) {
            return new OfFloat128();
        }
        if (type instanceof Primitive primitive) {
            return new OfPrimitive(primitive, CodeBlock.of("$T.$L", Api.SCHEMA, primitive.name()));
        }
        if (type instanceof Type.Text text) {
            return new OfText(text);
        }
        if (type instanceof Type.Collection map && map.isMap()) {
            return MapMapping.of(map, names, locals);
        }
        if (type instanceof Bitset bitset) {
            return new OfPrimitive(bitset.holder(), schemaOf(names.of(bitset.name())));
        }
        if (type instanceof Reference reference) {
            ClassName name = names.of(reference.name());
            return new OfAggregate(
                    name,
                    CodeBlock.of(
                            "$T.reference($S, () -> $L)",
                            Api.SCHEMA,
                            reference.target().wireName(),
                            schemaOf(name)));
        }
        if (type instanceof Type.Collection collection) {
            return CollectionMappings.of(collection, of(collection.element(), names, locals), locals);
        }
        if (type instanceof Enumeration enumeration) {
            ClassName name = names.of(enumeration.name());
            return enumeration.isBitmask()
                    ? new OfPrimitive(enumeration.holder(), schemaOf(name))
                    : new OfEnum(enumeration, name, names);
        }
        Aggregate aggregate = (Aggregate) type;
        ClassName name = names.of(aggregate.name());
        CodeBlock otherKeys =
                names.otherKeysOf(aggregate).stream().map(JavaLiterals::text).collect(CodeBlock.joining(",$W"));
        return new OfAggregate(
                name,
                otherKeys.isEmpty()
                        ? schemaOf(name)
                        : CodeBlock.of("$T.keyedBy($L,$W$L)", Api.SCHEMA, schemaOf(name), otherKeys));
    }

    static TypeName javaType(Primitive type) {
        return switch (type) {
            case BOOLEAN -> TypeName.BOOLEAN;
            case CHAR, WCHAR -> TypeName.CHAR;
            case OCTET, INT8, UINT8 -> TypeName.BYTE;
            case INT16, UINT16 -> TypeName.SHORT;
            case INT32, UINT32 -> TypeName.INT;
            case INT64, UINT64 -> TypeName.LONG;
            case FLOAT32 -> TypeName.FLOAT;
            case FLOAT64 -> TypeName.DOUBLE;
            case FLOAT128 -> Api.FLOAT128;
        };
    }

    private static CodeBlock schemaOf(ClassName type) {
        return CodeBlock.of("$T.SCHEMA", type);
    }

    /** A primitive, or a bitmask in the primitive that holds it. */
    record OfPrimitive(Primitive type, CodeBlock schema) implements Mapping {
        @Override
        public TypeName plain() {
            return javaType(type);
        }

        /** The word for the Java type in the runtime's method and class names. */
        String word() {
            return CompiledCode.word(type);
        }

        @Override
        public CodeBlock initial(List<Object> defaults) {
            Object zero = type == Primitive.BOOLEAN ? (Object) false : type.isReal() ? (Object) 0.0 : BigInteger.ZERO;
            return JavaLiterals.of(defaults.isEmpty() ? zero : defaults.get(0), type);
        }

        @Override
        public CodeBlock read(CodeBlock reader) {
            return CodeBlock.of("$L.as$L()", reader, word());
        }

        @Override
        public CodeBlock write(CodeBlock writer, CodeBlock value) {
            return CodeBlock.of(
                    "$L.put$L($L)", writer, type == Primitive.BOOLEAN || type.isReal() ? word() : "Long", value);
        }
    }

    private record OfFloat128() implements Mapping {
        @Override
        public TypeName plain() {
            return Api.FLOAT128;
        }

        @Override
        public CodeBlock schema() {
            return CodeBlock.of("$T.FLOAT128", Api.SCHEMA);
        }

        @Override
        public CodeBlock initial(List<Object> defaults) {
            return defaults.isEmpty()
                    ? CodeBlock.of("$T.ZERO", plain())
                    : CodeBlock.of("$T.of($L)", plain(), JavaLiterals.of(defaults.get(0), Primitive.FLOAT64));
        }

        @Override
        public CodeBlock read(CodeBlock reader) {
            return CodeBlock.of("$L.asFloat128()", reader);
        }

        @Override
        public CodeBlock write(CodeBlock writer, CodeBlock value) {
            return CodeBlock.of("$L.putFloat128($L)", writer, value);
        }
    }

    private record OfText(Type.Text type) implements Mapping {
        @Override
        public TypeName plain() {
            return ClassName.get(String.class);
        }

        @Override
        public TypeName view() {
            return type.wide() ? plain() : Api.TEXT_VIEW;
        }

        @Override
        public TypeName argument() {
            return ClassName.get(CharSequence.class);
        }

        @Override
        public CodeBlock schema() {
            return type.bound() == Type.UNBOUNDED
                    ? CodeBlock.of("$T.$L", Api.SCHEMA, type.wide() ? "WSTRING" : "STRING")
                    : CodeBlock.of("$T.$L($L)", Api.SCHEMA, type.wide() ? "wstring" : "string", type.bound());
        }

        @Override
        public CodeBlock initial(List<Object> defaults) {
            return JavaLiterals.text(defaults.isEmpty() ? "" : (String) defaults.get(0));
        }

        @Override
        public CodeBlock read(CodeBlock reader) {
            return type.wide()
                    ? CodeBlock.of("$L.asWideString()", reader)
                    : CodeBlock.of("$L.as($T.class)", reader, view());
        }

        @Override
        public CodeBlock copy(CodeBlock viewed, CodeBlock reusable) {
            return type.wide() ? viewed : CodeBlock.of("$T.copy($L, $L)", Api.SAMPLES, viewed, reusable);
        }

        @Override
        public CodeBlock write(CodeBlock writer, CodeBlock value) {
            return CodeBlock.of("$L.putText($L)", writer, value);
        }
    }

    private record OfEnum(Enumeration type, ClassName plain, Names names) implements Mapping {
        @Override
        public CodeBlock schema() {
            return schemaOf(plain);
        }

        @Override
        public CodeBlock initial(List<Object> defaults) {
            return CodeBlock.of(
                    "$T.$L",
                    plain,
                    names.of(defaults.isEmpty() ? type.byDefault() : (Enumeration.Literal) defaults.get(0)));
        }

        @Override
        public CodeBlock read(CodeBlock reader) {
            return CodeBlock.of("$T.of($L.asInt())", plain, reader);
        }

        @Override
        public CodeBlock write(CodeBlock writer, CodeBlock value) {
            return CodeBlock.of("$L.putLong($L.value())", writer, value);
        }
    }

    private record OfAggregate(ClassName plain, CodeBlock schema) implements Mapping {
        @Override
        public TypeName view() {
            return plain.nestedClass("View");
        }

        @Override
        public Optional<Part> builder() {
            ClassName builder = plain.nestedClass("Builder");
            return Optional.of(new Part(builder, CodeBlock.of("asBuilder($T::new)", builder)));
        }

        @Override
        public CodeBlock initial(List<Object> defaults) {
            return CodeBlock.of("new $T()", plain);
        }

        @Override
        public CodeBlock read(CodeBlock reader) {
            return CodeBlock.of("$L.asView($T::new)", reader, view());
        }

        @Override
        public CodeBlock copy(CodeBlock viewed, CodeBlock reusable) {
            return CodeBlock.of("$L.copyTo($L)", viewed, reusable);
        }

        @Override
        public CodeBlock write(CodeBlock writer, CodeBlock value) {
            return CodeBlock.of(
                    "$L.$L.copyFrom($L)", writer, builder().orElseThrow().call(), value);
        }
    }
}
