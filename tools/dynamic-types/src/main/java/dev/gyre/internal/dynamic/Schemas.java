package dev.gyre.internal.dynamic;

import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.model.Values;
import java.util.List;
import java.util.function.Function;

/** Makes at run time the schema that generated code would spell out. */
final class Schemas {
    private Schemas() {}

    static Schema of(Type type) {
        return of(type, Aggregate::members);
    }

    /** The type with only some members of each struct. */
    static Schema of(Type type, Function<Aggregate, List<Member>> kept) {
        return switch (type) {
            case Primitive primitive -> primitive(primitive);
            case Type.Text text -> text.wide() ? Schema.wstring(text.bound()) : Schema.string(text.bound());
            case Type.Collection array
            when array.isArray() ->
                Schema.array(
                        of(array.element(), kept),
                        array.dimensions().stream().mapToInt(Integer::intValue).toArray());
            case Type.Collection sequence -> Schema.sequence(of(sequence.element(), kept), sequence.bound());
            case Enumeration flags
            when flags.isBitmask() -> Schema.bitmask(flags.holder().size());
            case Enumeration enumeration ->
                Schema.enumeration(
                        enumeration.holder().size(),
                        enumeration.defaultFirst().stream()
                                .map(literal -> Schema.literal(literal.name(), (int) literal.value()))
                                .toArray(Schema.Literal[]::new));
            case Aggregate aggregate -> aggregate(aggregate, kept);
        };
    }

    private static Schema aggregate(Aggregate aggregate, Function<Aggregate, List<Member>> kept) {
        Extensibility extensibility =
                Extensibility.valueOf(aggregate.extensibility().name());
        Schema.Member[] members = kept.apply(aggregate).stream()
                .map(member -> member(member, kept))
                .toArray(Schema.Member[]::new);
        return aggregate.isUnion()
                ? Schema.union(aggregate.wireName(), extensibility, members)
                : Schema.struct(aggregate.wireName(), extensibility, members);
    }

    private static Schema.Member member(Member member, Function<Aggregate, List<Member>> kept) {
        long[] labels = member.labels().stream().mapToLong(Values::number).toArray();
        Object[] defaults = member.defaults().stream()
                .map(value ->
                        value instanceof String || value instanceof Double ? value : (Object) Values.number(value))
                .toArray();
        Schema.Member result = Schema.member(member.id(), member.name(), of(member.type(), kept))
                .withDefault(defaults)
                .when(labels);
        for (Member.Trait trait : member.traits()) {
            result = switch (trait) {
                case KEY -> result.key();
                case OPTIONAL -> result.optional();
                case MUST_UNDERSTAND -> result.mustUnderstand();
                case DEFAULT_BRANCH -> result.otherwise(labels[labels.length - 1]);
            };
        }
        return result;
    }

    private static Schema primitive(Primitive primitive) {
        return switch (primitive) {
            case BOOLEAN -> Schema.BOOLEAN;
            case CHAR -> Schema.CHAR;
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
