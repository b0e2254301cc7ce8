package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrKey;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Hashes and serializes a type's keys. Most hashers need {@link KeyCoders} only for a new instance or a dispose, and
 * borrow the type's for that. One that needs them for its samples, or finds them in use, gets its own.
 */
final class CdrKeyHasher implements KeyHasher {
    private final CdrType<?, ?, ?> type;
    private final boolean xcdr2;
    private final boolean writesFlatKeys;
    private final CdrKey key;
    private final @Nullable SingleKey singleKey;
    private final KeyTraits traits;
    private @Nullable KeyCoders own;

    CdrKeyHasher(CdrType<?, ?, ?> type) {
        this(type, true, false);
    }

    private CdrKeyHasher(CdrType<?, ?, ?> type, boolean xcdr2, boolean writesFlatKeys) {
        this.type = type;
        this.xcdr2 = xcdr2;
        this.writesFlatKeys = writesFlatKeys;
        this.traits = type.keyTraits();
        this.key = new CdrKey(xcdr2 ? traits.isOwnHash() : traits.isOwnHashInFastDds2());
        this.singleKey = xcdr2 ? traits.singleKey() : null;
    }

    @Override
    public boolean hash(DirectBuffer buffer, int offset, int length, boolean keyOnly) {
        KeyCoders coders = borrow();
        try {
            return (xcdr2 && !keyOnly && coders.hashCompiled(buffer, offset, length, true, key))
                    || coders.interpret(buffer, offset, length, keyOnly, xcdr2, key);
        } finally {
            giveBack(coders);
        }
    }

    @Override
    public boolean hashUnvalidated(DirectBuffer buffer, int offset, int length) {
        long payload = Memory.addressOf(buffer, offset, length);
        if (singleKey == null || payload == 0 || !singleKey.isIn(payload, length)) {
            return findKey(buffer, offset, length);
        }
        key.set(singleKey.hashHigh(payload), 0);
        return true;
    }

    @Override
    public @Nullable SingleKey singleKey() {
        return singleKey;
    }

    private boolean findKey(DirectBuffer buffer, int offset, int length) {
        KeyCoders coders = own();
        LeadingKey leadingKey = traits.leadingKey();
        return (xcdr2 && coders.hashCompiled(buffer, offset, length, false, key))
                || (xcdr2 && leadingKey != null && leadingKey.hash(buffer, offset, length, key))
                || coders.interpret(buffer, offset, length, false, xcdr2, key);
    }

    @Override
    public @Nullable KeyHasher newXcdr1Hasher() {
        return traits.mayDifferInFastDds2() ? new CdrKeyHasher(type, false, false) : null;
    }

    @Override
    public @Nullable KeyHasher newFlatKeyWriter() {
        return traits.hasOtherFlatKeys() ? new CdrKeyHasher(type, true, true) : null;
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
        KeyCoders coders = borrow();
        try {
            return coders.serialize(sample, offset, length, writesFlatKeys, buffer, keyOffset, capacity);
        } finally {
            giveBack(coders);
        }
    }

    private KeyCoders own() {
        if (own == null) {
            own = new KeyCoders(type);
        }
        return own;
    }

    private KeyCoders borrow() {
        KeyCoders spare = own == null ? traits.spare().getAndSet(null) : null;
        return spare != null ? spare : own();
    }

    private void giveBack(KeyCoders coders) {
        if (own == null) {
            traits.spare().setRelease(coders);
        }
    }
}
