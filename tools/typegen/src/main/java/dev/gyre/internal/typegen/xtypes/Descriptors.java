package dev.gyre.internal.typegen.xtypes;

import dev.gyre.internal.typegen.model.Aggregate;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** Packs all that a type announces about itself, in the form that the runtime's {@code TypeDescriptor} gives. */
public final class Descriptors {
    private static final int UNANNOTATED = 1;
    private static final int UNANNOTATED_ENUM = 1 << 1;
    private static final int LONG_DOUBLE = 1 << 4;

    private static final byte[] NOTHING = {};

    /** Less than the 65,535 bytes of a Java constant. */
    private static final int PIECE_LENGTH = 60_000;

    private Descriptors() {}

    /** The pieces of the text, or none if no peer could be told the type. */
    public static List<String> of(Aggregate type) {
        try {
            String text = Base64.getEncoder().encodeToString(pack(type));
            List<String> pieces = new ArrayList<>();
            for (int start = 0; start < text.length(); start += PIECE_LENGTH) {
                pieces.add(text.substring(start, Math.min(start + PIECE_LENGTH, text.length())));
            }
            return pieces;
        } catch (Indescribable e) {
            return List.of();
        }
    }

    private static byte[] pack(Aggregate type) {
        TypeObjects standard = new TypeObjects(type, Dialect.STANDARD);
        Doubts doubts = standard.doubts;
        byte[] objects = standard.pairs();
        // Others write ROS's types with other names for the members, and match them by the type's name.
        boolean isRos = type.wireName().contains("::dds_::");
        byte[] oldInformation = NOTHING;
        byte[] oldObjects = NOTHING;
        if (!isRos && !doubts.isBeyondOldCyclone) {
            TypeObjects old = new TypeObjects(type, Dialect.CYCLONE_0_10);
            oldInformation = old.information();
            oldObjects = Arrays.equals(old.pairs(), objects) ? NOTHING : old.pairs();
        }
        List<byte[]> parts = List.of(
                standard.briefInformation(),
                isRos || doubts.dependsOnCycloneRelease ? NOTHING : standard.information(),
                objects,
                oldInformation,
                oldObjects);
        ByteBuffer packed = ByteBuffer.allocate(Integer.BYTES
                + parts.stream().mapToInt(part -> Integer.BYTES + part.length).sum());
        packed.putInt((doubts.hasUnannotatedAggregate ? UNANNOTATED : 0)
                | (doubts.hasUnannotatedEnum ? UNANNOTATED_ENUM : 0)
                | (doubts.hasLongDouble ? LONG_DOUBLE : 0));
        parts.forEach(part -> packed.putInt(part.length).put(part));
        return packed.array();
    }
}
