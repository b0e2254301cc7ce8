package dev.gyre.internal.bench.rivals;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.HdrHistogram.Histogram;

/** Times one ping after another, or counts a stream, and then ends the turn. */
final class Measurer extends Role {
    private static final long MAINTENANCE_INTERVAL_NS = TimeUnit.MICROSECONDS.toNanos(100);
    /** Housekeeping that started any later would hold up a ping that is due. */
    private static final long MAINTENANCE_MARGIN_NS = TimeUnit.MICROSECONDS.toNanos(50);
    /** Enough for a stream of small samples to fill the histories at both ends. */
    private static final long BACKLOG_NS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Histogram latencies = new Histogram(TimeUnit.HOURS.toNanos(1), 3);
    private boolean isStream;
    private boolean sleeps;
    private long intervalNs;
    private long dueNs;
    private int pinged;
    private int answered;
    private long answeredNs;
    private int streamed;
    private boolean hasEnded;

    Measurer(Function<IntConsumer, Link> opener, Rendezvous rendezvous) {
        super(opener, rendezvous);
    }

    @Override
    void begin(Workload workload) {
        isStream = workload.isStream();
        intervalNs = workload.rate() == 0 ? 0 : TimeUnit.SECONDS.toNanos(1) / workload.rate();
        sleeps = workload.sleeps();
        streamed = 0;
        hasEnded = !isStream;
        if (isStream) {
            fallBehind();
        }
    }

    @Override
    long run(long untilNs, boolean isMeasured) {
        latencies.reset();
        dueNs = System.nanoTime();
        long samples = 0;
        do {
            Rendezvous.requireBefore(untilNs + TIMEOUT_NS, "a sample");
            link.maintain();
            if (intervalNs == 0) {
                samples += isStream ? takeForAMoment() : pingForAMoment();
            } else {
                pingWhenDue();
                samples++;
            }
        } while (samples == 0 || (intervalNs == 0 ? System.nanoTime() : dueNs) - untilNs < 0);
        return samples;
    }

    @Override
    void end() {
        rendezvous.stop(turn);
        long deadlineNs = System.nanoTime() + TIMEOUT_NS;
        while (!hasEnded) {
            Rendezvous.requireBefore(deadlineNs, "the last sample");
            link.maintain();
            link.poll();
        }
    }

    @Override
    void receive(int number) {
        if (!isStream) {
            answeredNs = System.nanoTime();
            answered = number;
        } else if (number == LAST) {
            hasEnded = true;
        } else if (number != ++streamed) {
            throw new IllegalStateException("Sample " + number + " came in the place of " + streamed);
        }
    }

    @Override
    void report(ObjectNode result) {
        ArrayNode counts = result.putArray("latencies_ns");
        latencies
                .recordedValues()
                .forEach(value -> counts.addArray()
                        .add(latencies.lowestEquivalentValue(value.getValueIteratedTo()))
                        .add(value.getCountAtValueIteratedTo()));
    }

    /** A history allocates while it grows. Without this it would do so whenever the host first held the reader up. */
    private void fallBehind() {
        for (long untilNs = System.nanoTime() + BACKLOG_NS; System.nanoTime() - untilNs < 0; ) {
            link.maintain();
        }
    }

    private int takeForAMoment() {
        int first = streamed;
        long untilNs = System.nanoTime() + MAINTENANCE_INTERVAL_NS;
        do {
            if (link.poll() == 0) {
                Thread.onSpinWait();
            }
        } while (System.nanoTime() - untilNs < 0);
        return streamed - first;
    }

    private int pingForAMoment() {
        int first = pinged;
        long untilNs = System.nanoTime() + MAINTENANCE_INTERVAL_NS;
        do {
            ping(System.nanoTime());
        } while (answeredNs - untilNs < 0);
        return pinged - first;
    }

    /** A method of its own, so that it is compiled. The interpreter would otherwise run a part of each timed trip. */
    private void pingWhenDue() {
        ping(sleeps ? sleepUntilDue() : spinUntilDue());
    }

    /**
     * Returns the time of waking, so that the timer's lateness is no part of a trip. It skips the pings that a stall
     * has passed, which would find both ends still awake.
     */
    private long sleepUntilDue() {
        long nowNs = System.nanoTime();
        do {
            dueNs += intervalNs;
        } while (dueNs - nowNs < intervalNs / 2);
        while (nowNs - dueNs < 0) {
            LockSupport.parkNanos(dueNs - nowNs);
            nowNs = System.nanoTime();
        }
        return nowNs;
    }

    /** Returns when the ping was due. The schedule does not slip, so a stall counts against every ping it held up. */
    private long spinUntilDue() {
        dueNs += intervalNs;
        for (long leftNs = intervalNs; leftNs > 0; ) {
            leftNs = dueNs - System.nanoTime();
            if (leftNs > MAINTENANCE_MARGIN_NS) {
                link.maintain();
            }
        }
        return dueNs;
    }

    private void ping(long startNs) {
        send(++pinged);
        for (int polls = 1; answered != pinged; polls++) {
            if (link.poll() == 0) {
                Thread.onSpinWait();
            }
            if (polls % MAX_EMPTY_POLLS == 0) {
                Rendezvous.requireBefore(startNs + TIMEOUT_NS, "an answer");
                link.maintain();
            }
        }
        latencies.recordValue(answeredNs - startNs);
    }
}
