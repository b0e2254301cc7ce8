package dev.gyre.cdr.dynamic;

import dev.gyre.cdr.DataType;
import dev.gyre.internal.xtypes.dynamic.GraphType;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * A topic's type, or a part of one, with its typedefs resolved. It is immutable and thread-safe. Its names may have come
 * from a peer: they hold no control characters, but need not be identifiers.
 *
 * {@snippet :
 * DynamicType type = participant.lookUpType("range").get(5, TimeUnit.SECONDS);
 * var reader = participant.reader(participant.topic("range", type.dataType()), Qos.bestEffort());
 * reader.poll((sample, info) -> IO.println(sample.get("metres").asDouble()), 16);
 * }
 */
public interface DynamicType {
    /** XTypes' kinds of type. */
    enum Kind {
        BOOLEAN,
        BYTE,
        INT8,
        UINT8,
        INT16,
        UINT16,
        INT32,
        UINT32,
        INT64,
        UINT64,
        FLOAT32,
        FLOAT64,
        FLOAT128,
        CHAR8,
        CHAR16,
        STRING8,
        STRING16,
        ENUM,
        BITMASK,
        BITSET,
        SEQUENCE,
        ARRAY,
        MAP,
        STRUCTURE,
        UNION
    }

    /** A member of a struct or union, or a field of a bitset. */
    interface Member {
        String name();

        int id();

        DynamicType type();

        boolean isKey();

        boolean isOptional();
    }

    /**
     * The type of a generated class, as its peers would learn it.
     *
     * @throws IllegalArgumentException if the type has no definition, as {@link dev.gyre.cdr.Opaque} has none
     */
    static DynamicType of(DataType<?, ?, ?> type) {
        return GraphType.of(type);
    }

    Kind kind();

    /** The scoped name of a declared type, such as {@code robot::Pose}. Any other is spelled as in IDL. */
    String name();

    /** A struct's members, those of its bases first; a union's discriminator and then its branches; a bitset's fields. */
    List<Member> members();

    /** An enum's literals with their numbers, or a bitmask's flags with their masks. Any other type has none. */
    Map<String, Long> literals();

    /**
     * The type of the elements of a sequence or an array, or of the values of a map.
     *
     * @throws IllegalStateException if this is none of those
     */
    DynamicType elementType();

    /**
     * The type of a map's keys.
     *
     * @throws IllegalStateException if this is not a map
     */
    DynamicType keyType();

    /** The bound of a string, a sequence or a map, if it has one. */
    OptionalLong bound();

    /** An array's dimensions. Any other type has none. */
    List<Long> dimensions();

    /**
     * The type to give a topic. A plain sample maps members' names to {@linkplain DynamicData#toObject values}.
     *
     * @throws IllegalStateException if this is only a part of a topic's type
     * @throws UnsupportedOperationException if Gyre cannot read the type, such as one with a map in its key
     */
    DataType<Map<String, Object>, DynamicData, DynamicBuilder> dataType();

    /**
     * IDL that defines the type and all that it uses. A name that is not an identifier is changed into one.
     *
     * @throws IllegalStateException if this is only a part of a topic's type
     */
    String toIdl();
}
