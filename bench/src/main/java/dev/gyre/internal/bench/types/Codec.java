package dev.gyre.internal.bench.types;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import java.lang.foreign.Arena;
import org.agrona.concurrent.UnsafeBuffer;

/** One off-heap sample, written and read as the engine would. */
final class Codec<T, V, B> {
    private final SampleEncoder<T, B> encoder;
    private final SampleDecoder<V> decoder;
    private final UnsafeBuffer memory;
    private int length;

    Codec(DataType<T, V, B> type, int capacity) {
        this.encoder = WireType.of(type).newEncoder(DataRepresentation.XCDR1);
        this.decoder = type.newDecoder();
        this.memory =
                new UnsafeBuffer(Arena.global().allocate(capacity, Long.BYTES).address(), capacity);
    }

    B begin() {
        return encoder.begin(memory, 0, memory.capacity());
    }

    int finish() {
        length = encoder.finish();
        return length;
    }

    int encode(T sample) {
        length = encoder.encode(sample, memory, 0, encoder.sizeOf(sample));
        return length;
    }

    /** Validates the last sample written, and shows it. */
    V open() {
        if (!decoder.bind(memory, 0, length)) {
            throw new IllegalStateException("the sample is malformed");
        }
        return decoder.view();
    }

    void close() {
        decoder.unbind();
    }

    long hashKey(KeyHasher hasher) {
        return hasher.hashUnvalidated(memory, 0, length) ? hasher.high() ^ hasher.low() : 0;
    }

    /** Throws unless hand-written code wrote the same bytes and read the same value, without which times say nothing. */
    void checkSameAs(ByHand hand, double read, double readByHand) {
        if (!new UnsafeBuffer(memory, 0, length).equals(new UnsafeBuffer(hand.memory, 0, hand.length))
                || Double.compare(read, readByHand) != 0) {
            throw new IllegalStateException("the generated and the hand-written code disagree");
        }
    }
}
