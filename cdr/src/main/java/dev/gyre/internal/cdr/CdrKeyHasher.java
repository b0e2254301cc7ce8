package dev.gyre.internal.cdr;

import dev.gyre.cdr.DataRepresentation;
import java.nio.ByteOrder;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Finds a payload's key, and encodes it again: in big-endian XCDR2 for its hash, or as a serialized key. */
final class CdrKeyHasher implements KeyHasher {
    private final PayloadReader payloads;

    private final PayloadWriter xcdr1Keys;
    private final PayloadWriter xcdr2Keys;
    private final Shape.Aggregate shape;
    private final Output out;
    private final Writer hashed;
    private final @Nullable MessageDigest md5;
    private final @Nullable LeadingKey leadingKey;
    private final UnsafeBuffer hash = new UnsafeBuffer(new byte[KeyShapes.HASH_LENGTH]);
    private final UnsafeBuffer longKey = new UnsafeBuffer(new byte[256]);
    private long high;
    private long low;

    CdrKeyHasher(Shape.Aggregate shape) {
        this(shape, true, KeyShapes.serialized(shape));
    }

    private CdrKeyHasher(Shape.Aggregate shape, boolean xcdr2, Shape.Aggregate serialized) {
        this.shape = shape;
        this.out = new Output(xcdr2, ByteOrder.BIG_ENDIAN);
        Shape.Aggregate flat = xcdr2 ? KeyShapes.hashed(shape) : KeyShapes.hashedByFastDds2(shape);
        this.payloads = new PayloadReader(shape);
        this.xcdr1Keys = PayloadWriter.ofKeys(serialized, DataRepresentation.XCDR1);
        this.xcdr2Keys = PayloadWriter.ofKeys(serialized, DataRepresentation.XCDR2);
        this.hashed = Writer.of(new Place(out, shape.name(), flat, List.of()));
        this.leadingKey = xcdr2 ? LeadingKey.of(shape) : null;
        this.md5 = KeyShapes.fitsHash(flat, xcdr2) ? null : newMd5();
    }

    @Override
    public boolean hash(DirectBuffer buffer, int offset, int length, boolean keyOnly) {
        if (!(keyOnly ? payloads.bindKey(buffer, offset, length) : payloads.bind(buffer, offset, length))) {
            return false;
        }
        try {
            if (md5 == null) {
                hash.putLong(0, 0);
                hash.putLong(Long.BYTES, 0);
                out.begin(hash, 0, hash.capacity());
                write(payloads.root);
            } else {
                digest(md5, payloads.root);
            }
            high = hash.getLong(0, ByteOrder.BIG_ENDIAN);
            low = hash.getLong(Long.BYTES, ByteOrder.BIG_ENDIAN);
            return true;
        } catch (IllegalArgumentException overBound) {
            return false; // An XCDR1 wide string of whole code points can outgrow its bound in UTF-16.
        } finally {
            payloads.unbind();
        }
    }

    @Override
    public boolean hashUnvalidated(DirectBuffer buffer, int offset, int length) {
        if (leadingKey == null || !leadingKey.hash(buffer, offset, length)) {
            return hash(buffer, offset, length, false);
        }
        high = leadingKey.high;
        low = leadingKey.low;
        return true;
    }

    @Override
    public @Nullable KeyHasher newXcdr1Hasher() {
        return KeyShapes.mayDifferInFastDds2(shape)
                ? new CdrKeyHasher(shape, false, KeyShapes.serialized(shape))
                : null;
    }

    @Override
    public @Nullable KeyHasher newFlatKeyWriter() {
        Shape.Aggregate flat = KeyShapes.hashed(shape);
        return flat.equals(KeyShapes.serialized(shape)) ? null : new CdrKeyHasher(shape, true, flat);
    }

    private void write(Reader key) {
        hashed.open();
        hashed.copy(key);
        hashed.close();
    }

    private void digest(MessageDigest digest, Reader key) {
        out.beginMeasuring();
        write(key);
        if (out.position > longKey.capacity()) {
            longKey.wrap(new byte[Math.max(out.position, 2 * longKey.capacity())]);
        }
        out.begin(longKey, 0, longKey.capacity());
        write(key);
        digest.update(longKey.byteArray(), 0, out.position);
        try {
            digest.digest(hash.byteArray(), 0, hash.capacity());
        } catch (DigestException e) {
            throw new AssertionError("an MD5 digest has 16 bytes", e);
        }
    }

    @Override
    public long high() {
        return high;
    }

    @Override
    public long low() {
        return low;
    }

    @Override
    public int serializeKey(
            DirectBuffer sample, int offset, int length, MutableDirectBuffer key, int keyOffset, int capacity) {
        if (!payloads.bind(sample, offset, length)) {
            return Reader.MALFORMED;
        }
        int format = Encapsulation.format(Encapsulation.header(sample, offset, length));
        boolean xcdr2 = format >= Encapsulation.CDR2;
        PayloadWriter writer = xcdr2 ? xcdr2Keys : xcdr1Keys;
        try {
            writer.begin(key, keyOffset, capacity);
            writer.root.copy(payloads.root);
            int keyLength = writer.finish();
            Encapsulation.setFormat(key, keyOffset, shape.format(xcdr2)); // Even a flat key has its type's.
            return keyLength;
        } finally {
            writer.abandon();
            payloads.unbind();
        }
    }

    private static MessageDigest newMd5() {
        try {
            return MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("RTPS hashes long keys with MD5, which this JDK does not provide", e);
        }
    }
}
