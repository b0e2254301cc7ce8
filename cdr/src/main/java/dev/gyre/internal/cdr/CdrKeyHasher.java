package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrKey;
import dev.gyre.cdr.spi.CdrOutput;
import dev.gyre.cdr.spi.StructCodec;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Finds a payload's key, and encodes it again: in big-endian XCDR2 for its hash, or as a serialized key. Compiled code
 * hashes the samples that it can. Its parts and the interpreter's are made when they are first needed.
 */
final class CdrKeyHasher implements KeyHasher {
    private final CdrType<?, ?, ?> type;
    private final boolean xcdr2;
    private final boolean writesFlatKeys;
    private final CdrKey key;
    private final @Nullable StructCodec<?, ?, ?> codec;
    private final @Nullable LeadingKey leadingKey;
    private final @Nullable SingleKey singleKey;

    private @Nullable CompiledReading<?> lazyCompiled;
    private @Nullable PayloadReader lazyPayloads;
    private @Nullable Writer lazyHashed;
    private @Nullable PayloadWriter lazyXcdr1Keys;
    private @Nullable PayloadWriter lazyXcdr2Keys;

    CdrKeyHasher(CdrType<?, ?, ?> type) {
        this(type, true, false);
    }

    private CdrKeyHasher(CdrType<?, ?, ?> type, boolean xcdr2, boolean writesFlatKeys) {
        this.type = type;
        this.xcdr2 = xcdr2;
        this.writesFlatKeys = writesFlatKeys;
        KeyTraits traits = type.keyTraits();
        this.key = new CdrKey(xcdr2 ? traits.isOwnHash() : traits.isOwnHashInFastDds2());
        StructCodec<?, ?, ?> generated = type.codec();
        this.codec = xcdr2 && generated != null && generated.writesKeys() ? generated : null;
        this.leadingKey = xcdr2 ? traits.leadingKey() : null;
        this.singleKey = xcdr2 ? traits.singleKey() : null;
    }

    @Override
    public boolean hash(DirectBuffer buffer, int offset, int length, boolean keyOnly) {
        return (!keyOnly && hashCompiled(buffer, offset, length, true)) || interpret(buffer, offset, length, keyOnly);
    }

    @Override
    public boolean hashUnvalidated(DirectBuffer buffer, int offset, int length) {
        return (singleKey != null && singleKey.hash(buffer, offset, length, key)) || findKey(buffer, offset, length);
    }

    private boolean findKey(DirectBuffer buffer, int offset, int length) {
        return hashCompiled(buffer, offset, length, false)
                || (leadingKey != null && leadingKey.hash(buffer, offset, length, key))
                || interpret(buffer, offset, length, false);
    }

    private boolean hashCompiled(DirectBuffer buffer, int offset, int length, boolean validates) {
        if (codec == null) {
            return false;
        }
        if (lazyCompiled == null) {
            lazyCompiled = new CompiledReading<>(codec, type);
        }
        return lazyCompiled.writeKey(buffer, offset, length, validates, key);
    }

    private boolean interpret(DirectBuffer buffer, int offset, int length, boolean keyOnly) {
        PayloadReader payloads = payloads();
        if (!(keyOnly ? payloads.bindKey(buffer, offset, length) : payloads.bind(buffer, offset, length))) {
            return false;
        }
        try {
            Writer hashed = hashed();
            hashed.out.beginMeasuring();
            copy(payloads.root, hashed);
            int keyLength = hashed.out.position;
            hashed.out.begin(key.roomFor(keyLength));
            copy(payloads.root, hashed);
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

    @Override
    public @Nullable KeyHasher newXcdr1Hasher() {
        return type.keyTraits().mayDifferInFastDds2() ? new CdrKeyHasher(type, false, false) : null;
    }

    @Override
    public @Nullable KeyHasher newFlatKeyWriter() {
        return type.keyTraits().hasOtherFlatKeys() ? new CdrKeyHasher(type, true, true) : null;
    }

    @Override
    public long high() {
        return key.high();
    }

    @Override
    public long low() {
        return key.low();
    }

    @Override
    public int serializeKey(
            DirectBuffer sample, int offset, int length, MutableDirectBuffer buffer, int keyOffset, int capacity) {
        PayloadReader payloads = payloads();
        if (!payloads.bind(sample, offset, length)) {
            return Reader.MALFORMED;
        }
        int format = Encapsulation.format(Encapsulation.header(sample, offset, length));
        PayloadWriter writer = format >= Encapsulation.CDR2 ? xcdr2Keys() : xcdr1Keys();
        try {
            writer.begin(buffer, keyOffset, capacity);
            writer.root.copy(payloads.root);
            return writer.finish();
        } finally {
            writer.abandon();
            payloads.unbind();
        }
    }

    private Shape.Aggregate hashedShape() {
        return xcdr2 ? KeyShapes.hashed(type.shape()) : KeyShapes.hashedByFastDds2(type.shape());
    }

    private Shape.Aggregate serializedShape() {
        return writesFlatKeys ? KeyShapes.hashed(type.shape()) : KeyShapes.serialized(type.shape());
    }

    private PayloadReader payloads() {
        if (lazyPayloads == null) {
            lazyPayloads = new PayloadReader(type.shape(), type.dialects());
        }
        return lazyPayloads;
    }

    private Writer hashed() {
        if (lazyHashed == null) {
            lazyHashed = Writer.of(Place.root(new CdrOutput(xcdr2, true), hashedShape()));
        }
        return lazyHashed;
    }

    private PayloadWriter xcdr1Keys() {
        if (lazyXcdr1Keys == null) {
            lazyXcdr1Keys = PayloadWriter.ofKeys(type.shape(), serializedShape(), false);
        }
        return lazyXcdr1Keys;
    }

    private PayloadWriter xcdr2Keys() {
        if (lazyXcdr2Keys == null) {
            lazyXcdr2Keys = PayloadWriter.ofKeys(type.shape(), serializedShape(), true);
        }
        return lazyXcdr2Keys;
    }
}
