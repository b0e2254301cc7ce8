package dev.gyre.internal.typegen.model;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/** The digest of which XTypes makes the hashes of types and of members' names. */
public final class Md5 {
    private Md5() {}

    /** The first bytes of the digest. */
    public static byte[] of(byte[] input, int length) {
        try {
            return Arrays.copyOf(MessageDigest.getInstance("MD5").digest(input), length);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(
                    "XTypes identifies types and members by MD5, which this JDK does not provide", e);
        }
    }
}
