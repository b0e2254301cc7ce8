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

/** Makes at run time the schema that generated code would spell out. */
final class Schemas {
    private Schemas() {}

    static Schema of(Type type) {
        return switch (type) {
            case Primitive primitive -> primitive(primitive);
            case Type.Text text -> text.wide() ? Schema.wstring(text.bound()) : Schema.string(text.bound());
            case Type.Collection array
            when array.isArray() ->
                Schema.array(
                        of(array.element()),
                        array.dimensions().stream().mapToInt(Integer::intValue).toArray());
            case Type.Collection sequence -> Schema.sequence(of(sequence.element()), sequence.bound());
            case Enumeration flags
            when flags.isBitmask() -> Schema.bitmask(flags.holder().size());
            case Enumeration enumeration ->
                Schema.enumeration(
                        enumeration.holder().size(),
                        enumeration.defaultFirst().stream()
                                .map(literal -> Schema.literal(literal.name(), (int) literal.value()))
                                .toArray(Schema.Literal[]::new));
            case Aggregate aggregate -> of(aggregate, aggregate.members());
        };
    }

    /** The type with only some of its members. */
    static Schema of(Aggregate aggregate, List<Member> kept) {
        Extensibility extensibility =
                Extensibility.valueOf(aggregate.extensibility().name());
        Schema.Member[] members = kept.stream().map(Schemas::member).toArray(Schema.Member[]::new);
        return aggregate.isUnion()
                ? Schema.union(aggregate.wireName(), extensibility, members)
                : Schema.struct(aggregate.wireName(), extensibility, members);
    }

    private static Schema.Member member(Member member) {
        long[] labels = member.labels().stream().mapToLong(Values::number).toArray();
        Object[] defaults = member.defaults().stream()
                .map(value ->
                        value instanceof String || value instanceof Double ? value : (Object) Values.number(value))
                .toArray();
        Schema.Member result = Schema.member(member.id(), member.name(), of(member.type()))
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
