package dev.gyre.internal.xtypes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** The hashes of XTypes, which are all parts of MD5 digests. */
final class Hashes {
    private static final int NAME_HASH_LENGTH = 4;

    private Hashes() {}

    /** A member's name as a minimal TypeObject has it. */
    static String ofName(String name) {
        return format(md5(name.getBytes(UTF_8)));
    }

    /** Reads a NameHash, in the form that {@link #ofName} gives. */
    static String readName(XcdrInput in) {
        return format(in.octets(NAME_HASH_LENGTH));
    }

    private static String format(byte[] nameHash) {
        return "#" + HexFormat.of().formatHex(nameHash, 0, NAME_HASH_LENGTH);
    }

    /** The id that {@code @hashid} gives a member. */
    static int memberId(String name) {
        int first = ByteBuffer.wrap(md5(name.getBytes(UTF_8)))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        return first & 0x0fff_ffff;
    }

    static String ofObject(byte[] littleEndian) {
        return HexFormat.of().formatHex(md5(littleEndian), 0, TypeIdentifier.HASH_LENGTH);
    }

    /** Whether these little-endian objects are the {@link TypeIdentifier#component} that their identifiers name. */
    static boolean verify(List<TypeObject> objects) {
        TypeIdentifier identifier = objects.getFirst().identifier();
        byte[] hash = identifier.hashBytes();
        if (identifier.componentLength() == 0) {
            return isHashOf(objects.getFirst().bytes(), hash);
        }
        var out = new XcdrOutput();
        out.sequence(objects, object -> out.align().octets(object.bytes()));
        byte[] sequence = out.toBytes();
        // Section 7.3.4.9.2: the hash is of the objects as they were before it was put into them.
        for (int at = 0; at + hash.length <= sequence.length; at++) {
            if (Arrays.equals(sequence, at, at + hash.length, hash, 0, hash.length)) {
                Arrays.fill(sequence, at, at + hash.length, (byte) 0);
            }
        }
        // OpenDDS hashes the sequence with its DHEADER, and Cyclone DDS without.
        return isHashOf(sequence, hash) || isHashOf(Arrays.copyOfRange(sequence, Integer.BYTES, sequence.length), hash);
    }

    private static boolean isHashOf(byte[] bytes, byte[] hash) {
        return Arrays.equals(md5(bytes), 0, hash.length, hash, 0, hash.length);
    }

    private static byte[] md5(byte[] bytes) {
        try {
            return MessageDigest.getInstance("MD5").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("XTypes identifies types by MD5, which this JDK does not provide", e);
        }
    }
}
