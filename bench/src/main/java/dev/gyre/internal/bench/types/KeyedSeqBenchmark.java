package dev.gyre.internal.bench.types;

import dev.gyre.cdr.ArrayBuilder;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.cli.perf.KeyedSeq;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** The types' share of sending and receiving the keyed sample of 64 bytes that {@code gyre perf} uses. */
public class KeyedSeqBenchmark extends TypeBenchmark {
    private final Codec<KeyedSeq, KeyedSeq.View, KeyedSeq.Builder> codec = new Codec<>(KeyedSeq.TYPE, 128);
    private final KeyHasher hasher = WireType.of(KeyedSeq.TYPE).newKeyHasher();
    private final KeyedSeq plain = new KeyedSeq();
    private int tick;

    @Setup
    public void prepare() {
        plain.baggage = new byte[52];
        build();
    }

    @Benchmark
    public int build() {
        codec.begin().seq(tick++).keyval(7).baggage(plain.baggage);
        return codec.finish();
    }

    /** As a driver does that fills the loan itself, and {@code gyre perf}. */
    @Benchmark
    public int buildInPlace() {
        ArrayBuilder.OfByte baggage = codec.begin().seq(tick++).keyval(7).baggage();
        baggage.buffer().putInt(0, tick);
        baggage.size(plain.baggage.length);
        return codec.finish();
    }

    @Benchmark
    public int encodePlain() {
        return codec.encode(plain);
    }

    @Benchmark
    public long hashKey() {
        return codec.hashKey(hasher);
    }

    @Benchmark
    public int read() {
        KeyedSeq.View sample = codec.open();
        int sum = sample.seq() + sample.baggage().size();
        codec.close();
        return sum;
    }
}
