package dev.gyre.internal.bench;

import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.history.ReaderHistory;
import dev.gyre.internal.history.WriterHistory;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A slot's whole life on one thread: out of the pool, through a history's rings, and back. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init")
public class HistoryBenchmark {
    private static final int SAMPLE_LENGTH = 64;
    private static final int DEPTH = 16;
    private static final int INSTANCES = 256;

    @Param({"keep-all", "keep-last", "keyed-keep-last"})
    public String history;

    private final SlotPool pool = new SlotPool();
    private ReaderHistory reader;
    private WriterHistory writer;
    private boolean isKeyed;
    private long samples;

    private long arrivals;

    @Setup
    public void open() {
        Qos qos = history.equals("keep-all")
                ? Qos.reliable().keepAll()
                : Qos.reliable().keepLast(DEPTH);
        isKeyed = history.startsWith("keyed");
        reader = ReaderHistory.of(pool, qos, isKeyed);
        writer = new WriterHistory(pool, qos);
    }

    @TearDown
    public void close() {
        reader.close();
        writer.close();
        pool.close();
    }

    @Benchmark
    public void offerAndTake() {
        Slot sample = nextSample();
        sample.arrivalOrder = ++arrivals;
        reader.offer(sample);
        Objects.requireNonNull(reader.take()).release();
    }

    @Benchmark
    public WriteResult addAndAcknowledge() {
        Slot sample = nextSample();
        WriteResult result = writer.add(sample);
        sample.release();
        writer.onDelivered(writer.lastSn());
        return result;
    }

    private Slot nextSample() {
        Slot slot = Objects.requireNonNull(pool.acquire(SAMPLE_LENGTH));
        slot.length = SAMPLE_LENGTH;
        slot.arrivalOrder = ++samples;
        slot.hasKeyHash = isKeyed;
        slot.keyHashHigh = isKeyed ? samples % INSTANCES : 0;
        return slot;
    }
}
