package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrKey;
import dev.gyre.cdr.spi.CdrOutput;
import dev.gyre.cdr.spi.StructCodec;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The readers and writers that find a payload's key and encode it again. Each is made when it is first needed. They keep
 * nothing from one call to the next, so the hashers of a type can take turns with them.
 */
final class KeyCoders {
    private final CdrType<?, ?, ?> type;
    private final @Nullable StructCodec<?, ?, ?> codec;

    /** By {@link #index} of the representation. */
    private final @Nullable Writer[] hashed = new Writer[2];

    /** Likewise, and then the same for flat keys. */
    private final @Nullable PayloadWriter[] serialized = new PayloadWriter[4];

    private @Nullable CompiledReading<?> lazyCompiled;
    private @Nullable PayloadReader lazyPayloads;

    KeyCoders(CdrType<?, ?, ?> type) {
        StructCodec<?, ?, ?> generated = type.codec();
        this.type = type;
        this.codec = generated != null && generated.writesKeys() ? generated : null;
    }

    /** Makes a sample's standard hash, or returns false if that is left to {@link #interpret}. */
    boolean hashCompiled(DirectBuffer buffer, int offset, int length, boolean validates, CdrKey key) {
        if (codec == null) {
            return false;
        }
        if (lazyCompiled == null) {
            lazyCompiled = new CompiledReading<>(codec, type);
        }
        return lazyCompiled.writeKey(buffer, offset, length, validates, key);
    }

    /** Hashes the key's big-endian XCDR2, or else what Fast DDS 2 hashes. Returns false if the payload is malformed. */
    boolean interpret(DirectBuffer buffer, int offset, int length, boolean keyOnly, boolean xcdr2, CdrKey key) {
        PayloadReader payloads = payloads();
        if (!(keyOnly ? payloads.bindKey(buffer, offset, length) : payloads.bind(buffer, offset, length))) {
            return false;
        }
        try {
            Writer writer = hashed(xcdr2);
            writer.out.beginMeasuring();
            copy(payloads.root, writer);
            int keyLength = writer.out.position;
            writer.out.begin(key.roomFor(keyLength));
            copy(payloads.root, writer);
            key.hashBytes(keyLength);
            return true;
        } catch (IllegalArgumentException overBound) {
            return false; // An XCDR1 wide string of whole code points can outgrow its bound in UTF-16.
        } finally {
            payloads.unbind();
        }
    }

    private static void copy(Reader from, Writer to) {
        to.open();
        to.copy(from);
        to.close();
    }

    /** As {@link KeyHasher#serializeKey}. */
    int serialize(
            DirectBuffer sample,
            int offset,
            int length,
            boolean flat,
            MutableDirectBuffer key,
            int keyOffset,
            int capacity) {
        PayloadReader payloads = payloads();
        if (!payloads.bind(sample, offset, length)) {
            return Reader.MALFORMED;
        }
        int format = Encapsulation.format(Encapsulation.header(sample, offset, length));
        PayloadWriter writer = serialized(format >= Encapsulation.CDR2, flat);
        try {
            writer.begin(key, keyOffset, capacity);
            writer.root.copy(payloads.root);
            return writer.finish();
        } finally {
            writer.abandon();
            payloads.unbind();
        }
    }

    private PayloadReader payloads() {
        if (lazyPayloads == null) {
            lazyPayloads = new PayloadReader(type.shape(), type.dialects());
        }
        return lazyPayloads;
    }

    private Writer hashed(boolean xcdr2) {
        Writer writer = hashed[index(xcdr2)];
        if (writer == null) {
            Shape.Aggregate key = xcdr2 ? KeyShapes.hashed(type.shape()) : KeyShapes.hashedByFastDds2(type.shape());
            writer = Writer.of(Place.root(new CdrOutput(xcdr2, true), key));
            hashed[index(xcdr2)] = writer;
        }
        return writer;
    }

    private PayloadWriter serialized(boolean xcdr2, boolean flat) {
        int index = index(xcdr2) + (flat ? 2 : 0);
        PayloadWriter writer = serialized[index];
        if (writer == null) {
            Shape.Aggregate key = flat ? KeyShapes.hashed(type.shape()) : KeyShapes.serialized(type.shape());
            writer = PayloadWriter.ofKeys(type.shape(), key, xcdr2);
            serialized[index] = writer;
        }
        return writer;
    }

    private static int index(boolean xcdr2) {
        return xcdr2 ? 1 : 0;
    }
}
