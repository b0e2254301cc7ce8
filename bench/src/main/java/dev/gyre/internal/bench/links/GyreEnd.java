package dev.gyre.internal.bench.links;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.cdr.Opaque;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * One end of a link, with the arguments {@code pub|sub reliable|best-effort SECONDS}. A publisher writes commands at 100 Hz
 * for two seconds, and then frames at 33 Hz as well, from another thread. A subscriber prints a line for each sample.
 * Both run until they are ended.
 */
public final class GyreEnd {
    static final int FRAME_LENGTH = 300_000;

    private static final int COMMAND_LENGTH = 64;
    private static final int DEPTH = 10;
    private static final int BEST_EFFORT_DEPTH = 5;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    // link.idl's type, as it lies after the encapsulation header.
    private static final int STAMP = 0;
    private static final int LENGTH = 8;
    private static final int BYTES = 12;

    private GyreEnd() {}

    public static void main(String[] args) throws InterruptedException {
        // Shared memory would pass the link by.
        try (var participant = Participant.open(ParticipantOptions.defaults().sharedMemory(false))) {
            boolean isReliable = args[1].equals("reliable");
            if (args[0].equals("pub")) {
                publish(participant, isReliable, Integer.parseInt(args[2]));
            } else {
                subscribe(participant, "frames", isReliable ? Qos.reliable() : Qos.bestEffort());
                subscribe(participant, "commands", Qos.reliable());
            }
            Thread.currentThread().join();
        }
    }

    private static void subscribe(Participant participant, String topic, Qos qos) {
        var reader = participant.reader(participant.topic(topic, Opaque.named("Stamped")), qos.keepAll());
        Thread.ofPlatform().start(() -> {
            while (!reader.isClosed()) {
                reader.waitForData(PATIENCE);
                reader.poll(
                        (sample, _) -> IO.println("{\"topic\":\"" + topic + "\",\"stamp_ns\":"
                                + sample.getLong(STAMP, LITTLE_ENDIAN) + ",\"arrival_ns\":" + System.nanoTime() + "}"),
                        DEPTH);
            }
        });
    }

    private static void publish(Participant participant, boolean isReliable, int seconds) {
        var frames = participant.writer(
                participant.topic("frames", Opaque.named("Stamped")),
                isReliable
                        ? Qos.reliable().keepAll().maxSamples(DEPTH)
                        : Qos.bestEffort().keepLast(BEST_EFFORT_DEPTH));
        var commands = participant.writer(
                participant.topic("commands", Opaque.named("Stamped")),
                Qos.reliable().keepLast(DEPTH));
        if (!frames.waitForMatch(1, PATIENCE) || !commands.waitForMatch(1, PATIENCE)) {
            throw new IllegalStateException("No subscriber came");
        }
        long quietNs = System.nanoTime() + SECONDS.toNanos(1);
        long loadedNs = quietNs + SECONDS.toNanos(2);
        long lastNs = loadedNs + SECONDS.toNanos(seconds);
        var framesWritten = CompletableFuture.supplyAsync(
                () -> writeEach(frames, FRAME_LENGTH, 30, loadedNs, lastNs), Thread.ofPlatform()::start);
        int written = writeEach(commands, COMMAND_LENGTH, 10, quietNs, lastNs);
        IO.println("{\"loaded_ns\":" + loadedNs + ",\"last_ns\":" + lastNs + ",\"commands\":" + written + ",\"frames\":"
                + framesWritten.join() + "}");
    }

    /** Returns how many it has offered. A refused one counts, and so shows as lost. */
    private static int writeEach(
            DataWriter<DirectBuffer, ?> writer, int length, int periodMs, long fromNs, long untilNs) {
        var sample = new UnsafeBuffer(new byte[BYTES + length]);
        sample.putInt(LENGTH, length, LITTLE_ENDIAN);
        int count = 0;
        for (long dueNs = fromNs; dueNs < untilNs; count++) {
            while (System.nanoTime() < dueNs) {
                LockSupport.parkNanos(dueNs - System.nanoTime());
            }
            sample.putLong(STAMP, System.nanoTime(), LITTLE_ENDIAN);
            var _ = writer.write(sample);
            dueNs = Math.max(dueNs + MILLISECONDS.toNanos(periodMs), System.nanoTime());
        }
        return count;
    }
}
