package dev.gyre.internal.typegen.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.gyre.internal.typegen.java.Mappings.OfPrimitive;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The mappings of sequences and arrays: Java arrays for primitives, and lists for all else. */
final class CollectionMappings {
    private CollectionMappings() {}

    static Mapping of(Type.Collection type, Mapping element, Identifiers locals) {
        CodeBlock schema = schema(type, element.schema());
        if (element instanceof OfPrimitive primitive) {
            return new OfArray(
                    type,
                    primitive.type().isCharacter()
                            ? new OfPrimitive(Primitive.holding(primitive.type().size() * Byte.SIZE), schema)
                            : primitive,
                    schema);
        }
        int level = 1;
        for (Mapping inner = element; inner instanceof OfList list; inner = list.element()) {
            level++;
        }
        String suffix = level == 1 ? "" : String.valueOf(level);
        return new OfList(type, element, schema, local(locals, "element" + suffix), local(locals, "item" + suffix));
    }

    private static CodeBlock local(Identifiers locals, String name) {
        return CodeBlock.of("$L", locals.claim(name));
    }

    private static CodeBlock schema(Type.Collection type, CodeBlock element) {
        if (type.isArray()) {
            String dimensions = type.dimensions().stream().map(String::valueOf).collect(Collectors.joining(", "));
            return CodeBlock.of("$T.array($L, $L)", Api.SCHEMA, element, dimensions);
        }
        CodeBlock sequence = CodeBlock.of(
                "$T.sequence($L$L)", Api.SCHEMA, element, type.bound() == Type.UNBOUNDED ? "" : ", " + type.bound());
        return type.onUnfitElement()
                .map(action ->
                        CodeBlock.of("$T.onUnfitElement($T.$L, $L)", Api.SCHEMA, Api.TRY_CONSTRUCT, action, sequence))
                .orElse(sequence);
    }

    private static CodeBlock each(List<Object> defaults, Mapping element) {
        return defaults.stream().map(value -> element.initial(List.of(value))).collect(CodeBlock.joining(",$W"));
    }

    private record OfArray(Type.Collection type, OfPrimitive element, CodeBlock schema) implements Mapping {
        @Override
        public TypeName plain() {
            return ArrayTypeName.of(element.plain());
        }

        @Override
        public TypeName view() {
            return Api.ARRAY_VIEW.nestedClass("Of" + element.word());
        }

        @Override
        public Optional<Part> builder() {
            ClassName builder = Api.ARRAY_BUILDER.nestedClass("Of" + element.word());
            return Optional.of(new Part(builder, CodeBlock.of("as($T.class)", builder)));
        }

        @Override
        public CodeBlock initial(List<Object> defaults) {
            return defaults.isEmpty()
                    ? CodeBlock.of("new $T[$L]", element.plain(), type.isArray() ? type.bound() : 0)
                    : CodeBlock.of("new $T {$L}", plain(), each(defaults, element));
        }

        @Override
        public CodeBlock read(CodeBlock reader) {
            return CodeBlock.of("$L.as($T.class)", reader, view());
        }

        @Override
        public CodeBlock copy(CodeBlock viewed, CodeBlock reusable) {
            return CodeBlock.of("$L.toArray($L)", viewed, reusable);
        }

        @Override
        public CodeBlock write(CodeBlock writer, CodeBlock value) {
            return CodeBlock.of(
                    "$L.$L.copyFrom($L)", writer, builder().orElseThrow().call(), value);
        }
    }

    /** {@code inPlace} and {@code item} are lambda parameters: an element in the payload, and its plain value. */
    private record OfList(Type.Collection type, Mapping element, CodeBlock schema, CodeBlock inPlace, CodeBlock item)
            implements Mapping {
        @Override
        public TypeName plain() {
            return ParameterizedTypeName.get(ClassName.get(List.class), element.plain());
        }

        @Override
        public TypeName view() {
            return ParameterizedTypeName.get(Api.LIST_VIEW, element.view());
        }

        @Override
        public Optional<Part> builder() {
            return element.builder()
                    .map(part -> new Part(
                            ParameterizedTypeName.get(Api.LIST_BUILDER, part.type()),
                            CodeBlock.of("asList($L -> $L.$L)", inPlace, inPlace, part.call())))
                    .or(() -> Optional.of(new Part(
                            ParameterizedTypeName.get(Api.VALUE_LIST_BUILDER, element.argument()),
                            type.element() instanceof Type.Text
                                    ? CodeBlock.of("asTextList()")
                                    : CodeBlock.of("asValueList($L)", elementWriter()))));
        }

        @Override
        public CodeBlock initial(List<Object> defaults) {
            if (!defaults.isEmpty()) {
                return CodeBlock.of("new $T<>($T.of($L))", ArrayList.class, List.class, each(defaults, element));
            }
            return type.isArray()
                    ? CodeBlock.of("$T.filled($L, () -> $L)", Api.SAMPLES, type.bound(), element.initial(List.of()))
                    : CodeBlock.of("new $T<>()", ArrayList.class);
        }

        @Override
        public CodeBlock read(CodeBlock reader) {
            return CodeBlock.of("$L.asList($L -> $L)", reader, inPlace, element.read(inPlace));
        }

        @Override
        public CodeBlock copy(CodeBlock viewed, CodeBlock reusable) {
            return CodeBlock.of(
                    "$T.copy($L, $L,$W($L, $L) -> $L)",
                    Api.SAMPLES,
                    viewed,
                    reusable,
                    inPlace,
                    item,
                    element.copy(inPlace, item));
        }

        @Override
        public CodeBlock write(CodeBlock writer, CodeBlock value) {
            return CodeBlock.of("$L.putList($L,$W$L)", writer, value, elementWriter());
        }

        private CodeBlock elementWriter() {
            return CodeBlock.of("($L, $L) -> $L", inPlace, item, element.write(inPlace, item));
        }
    }
}
