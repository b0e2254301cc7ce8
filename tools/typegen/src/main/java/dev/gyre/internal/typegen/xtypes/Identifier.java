package dev.gyre.internal.typegen.xtypes;

import dev.gyre.internal.typegen.model.Md5;
import java.util.HexFormat;

/**
 * The TypeIdentifier of a TypeObject.
 *
 * @param hash in hexadecimal
 * @param componentLength how many types refer to each other and share the hash, or 0 if the type is not recursive
 * @param componentIndex which of those it is, from 1
 */
record Identifier(boolean isComplete, String hash, int componentLength, int componentIndex) {
    static final int HASH_LENGTH = 14;

    private static final int TI_STRONGLY_CONNECTED_COMPONENT = 0xb0;

    /** EK_COMPLETE or EK_MINIMAL. */
    static int equivalenceKind(boolean isComplete) {
        return isComplete ? 0xf2 : 0xf1;
    }

    static String hashOf(byte[] serialized) {
        return HexFormat.of().formatHex(Md5.of(serialized, HASH_LENGTH));
    }

    void write(Xcdr out) {
        Runnable kindAndHash = () ->
                out.octet(equivalenceKind(isComplete)).octets(HexFormat.of().parseHex(hash));
        if (componentLength == 0) {
            kindAndHash.run();
        } else {
            out.octet(TI_STRONGLY_CONNECTED_COMPONENT).delimited(() -> {
                kindAndHash.run();
                out.int32(componentLength).int32(componentIndex);
            });
        }
    }
}
