package dev.gyre.internal.bench;

import dev.gyre.internal.history.HandleRing;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Control;

/** A slot goes from one thread to another and back, through a ring each way. */
@State(Scope.Group)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class RingBenchmark {
    private static final int DEPTH = 16;

    private final SlotPool pool = new SlotPool();
    private final HandleRing there = new HandleRing(pool, DEPTH);
    private final HandleRing back = new HandleRing(pool, DEPTH);

    public RingBenchmark() {
        back.offer(Objects.requireNonNull(pool.acquire(Long.BYTES)));
    }

    @TearDown
    public void close() {
        there.close();
        back.close();
        pool.close();
    }

    @Benchmark
    @Group("roundTrip")
    public void ping(Control control) {
        pass(back, there, control);
    }

    @Benchmark
    @Group("roundTrip")
    public void pong(Control control) {
        pass(there, back, control);
    }

    private static void pass(HandleRing from, HandleRing to, Control control) {
        while (!control.stopMeasurement) {
            Slot slot = from.poll();
            if (slot != null) {
                to.offer(slot);
                return;
            }
            Thread.onSpinWait();
        }
    }
}
