package dev.gyre.internal.dynamic;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.spi.Bitfield;
import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Bitset;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Reference;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.model.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Makes at run time the schema that generated code would spell out. */
final class Schemas {
    private final Function<Aggregate, List<Member>> kept;

    /** What references stand for. It is complete before any schema is handed out. */
    private final Map<Name, Schema> targets = new HashMap<>();

    /** Each use of a struct has the same schema, so that a short definition cannot make a large one. */
    private final IdentityHashMap<Aggregate, Schema> shared = new IdentityHashMap<>();

    private final Deque<Reference> unresolved = new ArrayDeque<>();

    private Schemas(Function<Aggregate, List<Member>> kept) {
        this.kept = kept;
    }

    static Schema of(Type type) {
        return of(type, Aggregate::members);
    }

    /** The type with only some members of each struct. */
    static Schema of(Type type, Function<Aggregate, List<Member>> kept) {
        Schemas schemas = new Schemas(kept);
        Schema schema = schemas.convert(type);
        while (!schemas.unresolved.isEmpty()) {
            Reference reference = schemas.unresolved.pop();
            schemas.targets.computeIfAbsent(reference.name(), _ -> schemas.aggregate(reference.target()));
        }
        return schema;
    }

    private Schema convert(Type type) {
        return switch (type) {
            case Reference reference -> {
                unresolved.push(reference);
                yield Schema.reference(
                        reference.target().wireName(), () -> Objects.requireNonNull(targets.get(reference.name())));
            }
            case Bitset bitset ->
                Schema.bitset(
                        bitset.holder().size(),
                        bitset.fields().stream()
                                .map(field -> new Bitfield(
                                        field.name(), field.position(), field.width(), primitive(field.type())))
                                .toArray(Bitfield[]::new));
            case Type.Collection map when map.isMap() -> Schema.map(convert(map.element()), map.bound());
            case Primitive primitive -> primitive(primitive);
            case Type.Text text -> text.wide() ? Schema.wstring(text.bound()) : Schema.string(text.bound());
            case Type.Collection array
            when array.isArray() ->
                Schema.array(
                        convert(array.element()),
                        array.dimensions().stream().mapToInt(Integer::intValue).toArray());
            case Type.Collection sequence -> Schema.sequence(convert(sequence.element()), sequence.bound());
            case Enumeration flags
            when flags.isBitmask() -> Schema.bitmask(flags.holder().size());
            case Enumeration enumeration ->
                Schema.enumeration(
                        enumeration.holder().size(),
                        enumeration.defaultFirst().stream()
                                .map(literal -> Schema.literal(literal.name(), (int) literal.value()))
                                .toArray(Schema.Literal[]::new));
            case Aggregate aggregate -> {
                Schema known = shared.get(aggregate);
                if (known == null) {
                    known = aggregate(aggregate);
                    shared.put(aggregate, known);
                }
                yield known;
            }
        };
    }

    private Schema aggregate(Aggregate aggregate) {
        Extensibility extensibility =
                Extensibility.valueOf(aggregate.extensibility().name());
        Schema.Member[] members =
                kept.apply(aggregate).stream().map(this::member).toArray(Schema.Member[]::new);
        Schema schema = aggregate.isUnion()
                ? Schema.union(aggregate.wireName(), extensibility, members)
                : Schema.struct(aggregate.wireName(), extensibility, members);
        return aggregate
                .onlyRepresentation()
                .map(only -> Schema.only(DataRepresentation.valueOf(only.name()), schema))
                .orElse(schema);
    }

    private Schema.Member member(Member member) {
        long[] labels = member.labels().stream().mapToLong(Values::number).toArray();
        Object[] defaults = member.defaults().stream()
                .map(value ->
                        value instanceof String || value instanceof Double ? value : (Object) Values.number(value))
                .toArray();
        Schema.Member result = Schema.member(member.id(), member.name(), convert(member.type()))
                .withDefault(defaults)
                .when(labels);
        for (Member.Trait trait : member.traits()) {
            result = switch (trait) {
                case KEY -> result.key();
                case OPTIONAL -> result.optional();
                case MUST_UNDERSTAND -> result.mustUnderstand();
                case USE_DEFAULT -> result.orDefault();
                case TRIM -> result.trimmed();
                case DEFAULT_BRANCH -> result.otherwise(labels[labels.length - 1]);
            };
        }
        return result;
    }

    private static Schema primitive(Primitive primitive) {
        return switch (primitive) {
            case BOOLEAN -> Schema.BOOLEAN;
            case CHAR -> Schema.CHAR;
            case WCHAR -> Schema.WCHAR;
            case OCTET -> Schema.OCTET;
            case INT8 -> Schema.INT8;
            case UINT8 -> Schema.UINT8;
            case INT16 -> Schema.INT16;
            case UINT16 -> Schema.UINT16;
            case INT32 -> Schema.INT32;
            case UINT32 -> Schema.UINT32;
            case INT64 -> Schema.INT64;
            case UINT64 -> Schema.UINT64;
            case FLOAT32 -> Schema.FLOAT32;
            case FLOAT64 -> Schema.FLOAT64;
        };
    }
}
