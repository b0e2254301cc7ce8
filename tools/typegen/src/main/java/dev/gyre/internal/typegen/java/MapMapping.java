package dev.gyre.internal.typegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The mapping of a map. Its plain form is a {@link Map}. Its view and its builder are lists of entries, whose generated
 * class reads and writes numbers without boxing them.
 *
 * @param accessors the names of an entry's key and value
 * @param entries the mapping of a sequence of those entries
 * @param inPlace a lambda's parameter: an entry in the payload
 * @param item another: an entry of the plain map
 */
record MapMapping(
        Type.Collection type,
        ClassName entry,
        List<String> accessors,
        Mapping entries,
        Mapping key,
        Mapping value,
        String inPlace,
        String item)
        implements Mapping {
    static Mapping of(Type.Collection type, Names names, Identifiers locals) {
        return new MapMapping(
                type,
                names.of(((Aggregate) type.element()).name()),
                Outline.accessorsOf((Aggregate) type.element(), names),
                CollectionMappings.of(type, Mappings.of(type.element(), names, locals), locals),
                Mappings.of(type.key(), names, locals),
                Mappings.of(type.value(), names, locals),
                locals.claim("entry"),
                locals.claim("pair"));
    }

    @Override
    public TypeName plain() {
        return ParameterizedTypeName.get(
                ClassName.get(Map.class), key.plain().box(), value.plain().box());
    }

    @Override
    public TypeName view() {
        return entries.view();
    }

    @Override
    public Optional<Part> builder() {
        return entries.builder();
    }

    @Override
    public CodeBlock schema() {
        return CodeBlock.of("$T.map($T.SCHEMA, $L)", Api.SCHEMA, entry, CompiledCode.bound(type.bound()));
    }

    @Override
    public CodeBlock initial(List<Object> defaults) {
        return CodeBlock.of("new $T<>()", LinkedHashMap.class);
    }

    @Override
    public CodeBlock read(CodeBlock reader) {
        return entries.read(reader);
    }

    @Override
    public CodeBlock copy(CodeBlock viewed, CodeBlock reusable) {
        return CodeBlock.of(
                "$T.copyMap($L, $L,$W$L,$W$L)", Api.SAMPLES, viewed, reusable, copier(key, 0), copier(value, 1));
    }

    private CodeBlock copier(Mapping part, int index) {
        CodeBlock viewed = CodeBlock.of("$L.$L()", inPlace, accessors.get(index));
        return CodeBlock.of("$L -> $L", inPlace, part.copy(viewed, CodeBlock.of("null")));
    }

    @Override
    public CodeBlock write(CodeBlock writer, CodeBlock map) {
        return CodeBlock.of(
                "$1L.putMap($2L,$W($3L, $4L) -> $3L.asBuilder($5T::new).$6L($4L.getKey()).$7L($4L.getValue()))",
                writer,
                map,
                inPlace,
                item,
                entry.nestedClass("Builder"),
                accessors.get(0),
                accessors.get(1));
    }
}
