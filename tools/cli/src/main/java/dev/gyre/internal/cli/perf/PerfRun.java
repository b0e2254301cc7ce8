package dev.gyre.internal.cli.perf;

import com.sun.management.ThreadMXBean;
import dev.gyre.Participant;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.EpochClock;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.Results;
import dev.gyre.internal.cli.common.Results.Event;
import dev.gyre.internal.cli.common.Worker;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.BackoffIdleStrategy;
import org.agrona.concurrent.IdleStrategy;

/** Spins a role and the duty cycle on one hot thread, and reports from the calling thread, which otherwise sleeps. */
final class PerfRun {
    /** Also the longest that a ping from some other peer waits while this role has none of its own. */
    private static final Duration SLEEP = Duration.ofMillis(20);

    private static final int READINGS_PER_SECOND = 4;
    private static final long READING_INTERVAL_NS = TimeUnit.SECONDS.toNanos(1) / READINGS_PER_SECOND;

    /** Yielding costs little on a free core. On a shared one, a peer would otherwise wait out a whole time slice. */
    private static final int SPINS_BEFORE_YIELDING = 256;

    private final IdleStrategy idle = new BackoffIdleStrategy(SPINS_BEFORE_YIELDING, Long.MAX_VALUE, 1, 1);
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Participant participant;
    private final PerfNode node;
    private final Role role;
    private final Meter meter;
    private final Results results;
    private long reportedNs;
    private long reportedSamples;

    PerfRun(Participant participant, PerfNode node, Role role, Meter meter, Results results) {
        this.participant = participant;
        this.node = node;
        this.role = role;
        this.meter = meter;
        this.results = results;
    }

    void run(Duration duration) {
        long startNs = read();
        long endNs = startNs + duration.toNanos();
        reportedNs = startNs;
        try (var hotThread = new Worker("gyre-perf", this::step)) {
            for (long reading = 1; ; reading++) {
                long readingNs = startNs + reading * READING_INTERVAL_NS;
                if (!hotThread.runsUntil(Math.min(readingNs, endNs)) || readingNs > endNs) {
                    break;
                }
                if (reading % READINGS_PER_SECOND == 0) {
                    report(reading / READINGS_PER_SECOND);
                } else {
                    read();
                }
            }
            read();
        }
        summarize();
    }

    private void step() {
        int work = participant.poll() + node.doWork() + role.doWork();
        if (work == 0) {
            role.awaitPeer(SLEEP);
        }
        idle.idle(work);
    }

    private long read() {
        long nowNs = EpochClock.nowNs();
        meter.onReading(nowNs, role.samples(), threads.getTotalThreadAllocatedBytes());
        return nowNs;
    }

    private void report(long second) {
        long nowNs = EpochClock.nowNs();
        long samples = role.samples();
        results.begin(Event.PROGRESS)
                .count("second", second)
                .count("samples", samples)
                .decimal("samples_per_s", (samples - reportedSamples) * 1e9 / Math.max(1, nowNs - reportedNs));
        role.report(results, meter.isWarm());
        results.print();
        reportedNs = nowNs;
        reportedSamples = samples;
        // After the line, whose first printing loads classes.
        read();
        meter.endWarmUpIfDue();
    }

    private void summarize() {
        if (role.samples() > 0 && !meter.hasSteadyWindow()) {
            Messages.print("warning: the traffic hardly outlasted the warm-up, so the figures may include it");
        }
        results.begin(Event.SUMMARY)
                .word("transport", DomainOptions.nameOf(participant.transport()))
                .count("samples", role.samples())
                .decimal("samples_per_s", meter.samplesPerSecond());
        role.summarize(results, meter.isWarm());
        results.decimal("allocated_bytes_per_sample", meter.allocatedBytesPerSample())
                .print();
    }
}
