package dev.gyre.internal.dynamic;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.dynamic.DynamicBuilder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import java.util.Map;
import java.util.Optional;
import org.agrona.DirectBuffer;

/**
 * A topic's type, from a file, a peer or a recording.
 *
 * @param name {@code pkg/msg/Name} if a ROS file defines it, and otherwise its scoped IDL name
 * @param type whose own name is the one that DDS endpoints announce
 * @param encoding the language of the definition as MCAP names it: {@code ros2msg} or {@code omgidl}
 * @param definition a text that defines the type and all its parts
 * @param hash the whole {@code RIHS01_} text, or nothing if this is not a ROS type
 * @param humble the definition in ROS 2 Humble, if that is another
 */
public record KnownType(
        String name,
        DataType<Map<String, Object>, DynamicData, DynamicBuilder> type,
        String encoding,
        String definition,
        Optional<String> hash,
        Optional<KnownType> humble) {
    public static final String ROS_ENCODING = "ros2msg";
    public static final String IDL_ENCODING = "omgidl";

    KnownType(
            String name,
            DataType<Map<String, Object>, DynamicData, DynamicBuilder> type,
            String encoding,
            String definition,
            Optional<KnownType> humble) {
        this(name, type, encoding, definition, TypeDescriptions.hash(type), humble);
    }

    /** Its names and kinds. */
    public DynamicType dynamicType() {
        return type.newDecoder().view().type();
    }

    /** Whether it is what a publisher that announces this hash writes. Without two hashes, only the name can tell. */
    public boolean suits(Optional<String> announcedHash) {
        return announcedHash.isEmpty() || hash().isEmpty() || announcedHash.equals(hash());
    }

    /**
     * The definition that a payload was written with, as far as it is known. Humble announces no hash, so its
     * definition is chosen when that accounts for every byte.
     */
    public Optional<KnownType> writtenAs(Optional<String> announcedHash, DirectBuffer payload) {
        if (announcedHash.isEmpty()) {
            return humble.filter(older -> older.fills(payload)).or(() -> Optional.of(this));
        }
        return announcedAs(announcedHash);
    }

    /** The definition of a publisher that has not been seen to write. */
    public Optional<KnownType> announcedAs(Optional<String> announcedHash) {
        return suits(announcedHash) ? Optional.of(this) : humble.filter(older -> older.suits(announcedHash));
    }

    private boolean fills(DirectBuffer payload) {
        SampleDecoder<DynamicData> decoder = type.newDecoder();
        return decoder.bind(payload, 0, payload.capacity())
                && WireType.of(type).newEncoder(DataRepresentation.XCDR1).sizeOf(Trees.of(decoder.view()))
                        >= payload.capacity();
    }
}
