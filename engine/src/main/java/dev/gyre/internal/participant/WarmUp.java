package dev.gyre.internal.participant;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DutyCycle;
import dev.gyre.GyreException;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Sample;
import dev.gyre.SampleHandler;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.agent.SystemHost;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/**
 * Sends a sample over and over between two secluded participants, so that the JVM compiles the code that real ones
 * share with them. The compiler leaves out what it has not seen happen, and throws its work away when that does. So
 * there are bursts and silences, every way of taking, and several rounds, each with a match and a farewell.
 */
final class WarmUp<T, V> {
    private static final int ROUNDS = 3;
    /** The optimizing compiler takes up a method at about 5,000 calls. */
    private static final int SAMPLES_PER_ROUND = 8192;

    private static final long MAX_ROUND_NS = 500_000_000;
    private static final int SAMPLES_PER_BURST = 64;
    private static final int BURST_LENGTH = 4;
    private static final int SAMPLES_PER_SILENCE = 1024;
    /** Long enough for the agents to sleep, and for a HEARTBEAT to go by itself. */
    private static final long SILENCE_NS = 6_000_000;

    private static final Duration STEP = Duration.ofMillis(1);
    private static final long MATCH_TIMEOUT_NS = 10_000_000_000L;

    private final SampleHandler<V> handler = (_, _) -> {};
    private final boolean isDriven;
    private final Participant sender;
    private final Participant receiver;
    private final DataWriter<T, ?> writer;
    private final DataReader<V> reader;

    private WarmUp(Participant sender, Participant receiver, DataType<T, V, ?> type, Qos qos, boolean isDriven) {
        this.isDriven = isDriven;
        this.sender = sender;
        this.receiver = receiver;
        writer = sender.writer(sender.topic("warm-up", type), qos);
        reader = receiver.reader(receiver.topic("warm-up", type), qos);
    }

    /** An interrupt cuts it short. */
    static <T> void run(ParticipantOptions real, DataType<T, ?, ?> type, Qos qos, T sample) {
        // Neither the application's CPU nor its priority is the warm-up's to take.
        boolean isDriven = real.dutyCycle().mode() == DutyCycle.Mode.APPLICATION;
        ParticipantOptions options = real.domainTag(UUID.randomUUID().toString())
                .dutyCycle(isDriven ? DutyCycle.application() : DutyCycle.sleeping());
        Qos shared = forBothEnds(qos);
        for (int i = 0; i < ROUNDS && !Thread.currentThread().isInterrupted(); i++) {
            if (real.sharedMemory()) {
                runRound(options, type, shared, sample);
            }
            runRound(options.sharedMemory(false), type, shared, sample);
        }
    }

    /** Two patterns of partitions never match, and a writer's time-based filter may be one that no reader can have. */
    private static Qos forBothEnds(Qos qos) {
        Qos frugal = qos.reservedSamples() == 0 ? qos : qos.reserve(1, qos.reservedSampleLength());
        return frugal.partitions("warm-up")
                .minimumSeparation(Collections.min(List.of(qos.minimumSeparation(), qos.deadline())))
                .maxBlockingTime(Duration.ZERO);
    }

    private static <T, V> void runRound(ParticipantOptions options, DataType<T, V, ?> type, Qos qos, T sample) {
        SystemHost host = SystemHost.openSecluded(options, List.of());
        String peer =
                (options.ipv6() ? "[::1]:" : "127.0.0.1:") + host.network().discoveryPort();
        try (Participant sender = LocalParticipant.open(options, host);
                Participant receiver =
                        LocalParticipant.open(options, SystemHost.openSecluded(options, List.of(peer)))) {
            boolean isDriven = options.dutyCycle().mode() == DutyCycle.Mode.APPLICATION;
            new WarmUp<>(sender, receiver, type, qos, isDriven).exchange(sample);
        }
    }

    private void exchange(T sample) {
        awaitMatch();
        long startNs = System.nanoTime();
        for (int i = 1; i <= SAMPLES_PER_ROUND && goesOn(startNs, MAX_ROUND_NS); i++) {
            var _ = writer.write(sample); // A refusal warms a path too.
            if (i % SAMPLES_PER_BURST >= BURST_LENGTH) {
                take(i);
            }
            if (i % SAMPLES_PER_SILENCE == 0) {
                LockSupport.parkNanos(SILENCE_NS);
            }
        }
        // Or else a writer that nobody drives would linger for it.
        reader.close();
        for (startNs = System.nanoTime(); writer.matched() > 0 && goesOn(startNs, MAX_ROUND_NS); drive()) {
            LockSupport.parkNanos(STEP.toNanos());
        }
    }

    private void awaitMatch() {
        long startNs = System.nanoTime();
        while (!writer.waitForMatch(1, STEP) && !Thread.currentThread().isInterrupted()) {
            if (System.nanoTime() - startNs > MATCH_TIMEOUT_NS) {
                throw new GyreException("The warm-up's participants did not meet: allow UDP on loopback");
            }
            drive();
        }
    }

    /** The QoS may drop or hold back any sample, so none is waited for long. */
    private void take(int number) {
        if (writer.qos().batching().isPositive()) {
            writer.flush();
        }
        drive();
        if (number % 2 == 0 || reader.poll(handler, BURST_LENGTH) == 0) {
            reader.waitForData(STEP);
        }
        if (number % 3 == 0) {
            Sample<V> taken = reader.take();
            if (taken != null) {
                taken.close();
            }
        }
        reader.poll(handler, number % 4 == 0 ? 1 : SAMPLES_PER_BURST);
    }

    private void drive() {
        if (isDriven) {
            sender.poll();
            receiver.poll();
        }
    }

    private static boolean goesOn(long startNs, long limitNs) {
        return System.nanoTime() - startNs < limitNs && !Thread.currentThread().isInterrupted();
    }
}
