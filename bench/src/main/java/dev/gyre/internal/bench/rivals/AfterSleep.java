package dev.gyre.internal.bench.rivals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import org.HdrHistogram.Histogram;
import org.agrona.IoUtil;

/**
 * Shows what a sleep does to the code that follows it. One thread writes an {@code Imu} and takes it, so nobody is woken.
 * It does that back to back, and after a sleep of 1 ms. The argument is {@code shm} or {@code udp}.
 */
public final class AfterSleep {
    private static final Duration WARM_UP_TURN = Duration.ofSeconds(1);
    private static final Duration TURN = Duration.ofMillis(100);
    private static final long SLEEP_NS = 1_000_000;
    private static final int WARM_UP_ROUNDS = 4;
    private static final int ROUNDS = 20;

    private final Histogram backToBack = new Histogram(3);
    private final Histogram afterSleep = new Histogram(3);
    private final Link writer;
    private final Link reader;
    private int sent;
    private int received;
    private long receivedNs;

    private AfterSleep(BiFunction<End, IntConsumer, Link> opener) {
        writer = opener.apply(End.MEASURER, this::receive);
        reader = opener.apply(End.PARTNER, this::receive);
        long deadlineNs = System.nanoTime() + Role.TIMEOUT_NS;
        while (!writer.isConnected() || !reader.isConnected()) {
            Rendezvous.requireBefore(deadlineNs, "a match");
            maintain();
        }
        var trips = new Workload(false, ImuValues.LENGTH, 0, false, true, TURN);
        writer.prepare(trips);
        reader.prepare(trips);
    }

    public static void main(String[] args) throws IOException {
        boolean sharesMemory = args[0].equals("shm");
        Path directory = Files.createTempDirectory(Path.of("/dev/shm"), "gyre-bench");
        try {
            List<String> variant = List.of(sharesMemory ? "shm" : "auto", "imu");
            var gyre = new AfterSleep((end, receiver) -> GyreLink.open(variant, directory, end, "lo", receiver));
            var bare = new AfterSleep((end, receiver) ->
                    sharesMemory ? new AgronaLink(directory, end, receiver) : new TransportLink(end, receiver));
            for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
                gyre.runRound(round < 0);
                bare.runRound(round < 0);
            }
            gyre.finish(sharesMemory ? "Gyre, shared memory" : "Gyre, UDP");
            bare.finish(sharesMemory ? "Bare Agrona ring" : "Bare transport");
        } finally {
            IoUtil.delete(directory.toFile(), true);
        }
    }

    private void runRound(boolean isWarmUp) {
        runTurn(afterSleep, SLEEP_NS, TURN);
        runTurn(backToBack, 0, isWarmUp ? WARM_UP_TURN : TURN);
        if (isWarmUp) {
            afterSleep.reset();
            backToBack.reset();
        }
    }

    private void runTurn(Histogram times, long sleepNs, Duration length) {
        for (long untilNs = System.nanoTime() + length.toNanos(); System.nanoTime() - untilNs < 0; ) {
            maintain();
            LockSupport.parkNanos(sleepNs);
            times.recordValue(timeOneSample());
        }
    }

    private long timeOneSample() {
        long startNs = System.nanoTime();
        boolean isSent = writer.send(++sent);
        reader.poll();
        while (received != sent) {
            Rendezvous.requireBefore(startNs + Role.TIMEOUT_NS, "a sample");
            isSent = isSent || writer.send(sent);
            reader.poll();
        }
        return receivedNs - startNs;
    }

    private void receive(int number) {
        receivedNs = System.nanoTime();
        received = number;
    }

    private void maintain() {
        writer.maintain();
        reader.maintain();
    }

    private void finish(String title) {
        IO.println("| %s | %.2f | %.2f |"
                .formatted(
                        title, backToBack.getValueAtPercentile(50) / 1e3, afterSleep.getValueAtPercentile(50) / 1e3));
        for (long untilNs = System.nanoTime() + TURN.toNanos(); System.nanoTime() - untilNs < 0; ) {
            maintain(); // For the last acknowledgment.
        }
        writer.close();
        reader.close();
    }
}
