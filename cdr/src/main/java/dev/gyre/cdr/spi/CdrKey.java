package dev.gyre.cdr.spi;

import dev.gyre.cdr.TextView;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a key hash from a key's values (RTPS 2.5, section 9.6.4.8). The hash is the key in big-endian XCDR2 or, if a key
 * of the type can be longer than 16 bytes, the MD5 of that.
 */
public final class CdrKey {
    private static final int HASH_LENGTH = 16;

    private static final byte[] NO_BYTES = {};

    /** Whether the key is its own hash, which is then put together in {@link #high} and {@link #low}. */
    private final boolean isOwnHash;

    private @Nullable MessageDigest lazyMd5;
    private byte[] bytes = NO_BYTES;
    private int length;
    private long high;
    private long low;

    public CdrKey(boolean isOwnHash) {
        this.isOwnHash = isOwnHash;
    }

    public void begin() {
        length = 0;
        set(0, 0);
    }

    public void set(long newHigh, long newLow) {
        high = newHigh;
        low = newLow;
    }

    /** Appends a primitive of up to four bytes. */
    public void put(int size, int bits) {
        int at = length + (-length & (size - 1));
        if (!isOwnHash) {
            putBytes(at, size, bits);
        } else {
            long placed = (long) bits << (Long.SIZE - size * Byte.SIZE) >>> (at % Long.BYTES * Byte.SIZE);
            high |= at < Long.BYTES ? placed : 0;
            low |= at < Long.BYTES ? 0 : placed;
        }
        length = at + size;
    }

    private void putBytes(int at, int size, int bits) {
        Arrays.fill(roomFor(at + size), length, at, (byte) 0);
        for (int i = 0; i < size; i++) {
            bytes[at + i] = (byte) (bits >> ((size - 1 - i) * Byte.SIZE));
        }
    }

    public void putLong(long bits) {
        put(Integer.BYTES, (int) (bits >> Integer.SIZE));
        put(Integer.BYTES, (int) bits);
    }

    public void putFloat(float value) {
        put(Float.BYTES, Float.floatToRawIntBits(value));
    }

    public void putDouble(double value) {
        putLong(Double.doubleToRawLongBits(value));
    }

    public void putText(TextView text) {
        DirectBuffer utf8 = text.buffer();
        put(Integer.BYTES, utf8.capacity() + 1);
        if (!isOwnHash) {
            utf8.getBytes(0, roomFor(length + utf8.capacity()), length, utf8.capacity());
            length += utf8.capacity();
        } else {
            for (int i = 0; i < utf8.capacity(); i++) {
                put(Byte.BYTES, utf8.getByte(i));
            }
        }
        put(Byte.BYTES, 0);
    }

    public void finish() {
        if (!isOwnHash) {
            hashBytes(length);
        }
    }

    /** An array for a key of this length, which {@link #hashBytes} reads. */
    public byte[] roomFor(int keyLength) {
        if (Math.max(keyLength, HASH_LENGTH) > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(keyLength, Math.max(HASH_LENGTH, 2 * bytes.length)));
        }
        return bytes;
    }

    public void hashBytes(int keyLength) {
        if (isOwnHash) {
            Arrays.fill(bytes, keyLength, HASH_LENGTH, (byte) 0);
        } else {
            MessageDigest md5 = md5();
            md5.update(roomFor(keyLength), 0, keyLength);
            try {
                md5.digest(bytes, 0, HASH_LENGTH);
            } catch (DigestException e) {
                throw new AssertionError("an MD5 digest has 16 bytes", e);
            }
        }
        for (int i = 0; i < Long.BYTES; i++) {
            high = high << Byte.SIZE | Byte.toUnsignedLong(bytes[i]);
            low = low << Byte.SIZE | Byte.toUnsignedLong(bytes[Long.BYTES + i]);
        }
    }

    private MessageDigest md5() {
        try {
            lazyMd5 = lazyMd5 != null ? lazyMd5 : MessageDigest.getInstance("MD5");
            return lazyMd5;
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("RTPS hashes long keys with MD5, which this JDK does not provide", e);
        }
    }

    /** The first eight bytes of the hash, big-endian. */
    public long high() {
        return high;
    }

    /** The last eight bytes of the hash, big-endian. */
    public long low() {
        return low;
    }
}
