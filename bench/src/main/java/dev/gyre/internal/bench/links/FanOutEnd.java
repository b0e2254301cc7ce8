package dev.gyre.internal.bench.links;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.gyre.Counter;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.WriteResult;
import dev.gyre.cdr.Opaque;
import dev.gyre.internal.bench.rivals.CpuTime;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * One host of {@link FanOutBenchmark}, with a topic of each reliability. With a number of readers as its argument it
 * publishes: each line of input is a reliability, a {@link Pause} and a number of samples to write at 1 kHz. It answers with
 * the CPU time of each, in the write and on all other threads. With none it subscribes, and answers a line with how many samples have come.
 */
public final class FanOutEnd {
    private static final int SAMPLE_LENGTH = 64;
    private static final int DEPTH = 100;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** What a sender does between samples. A sleep leaves the processor's caches cold. */
    enum Pause {
        SPINS,
        SLEEPS
    }

    private FanOutEnd() {}

    public static void main(String[] args) {
        // Shared memory would pass the network by.
        try (var participant = Participant.open(ParticipantOptions.defaults().sharedMemory(false))) {
            if (args.length == 0) {
                subscribe(participant);
            } else {
                publish(participant, Integer.parseInt(args[0]));
            }
        }
    }

    private static Qos qos(Reliability reliability) {
        return Qos.reliable().reliability(reliability).keepLast(DEPTH);
    }

    private static void subscribe(Participant participant) {
        var readers = Stream.of(Reliability.values())
                .map(each -> participant.reader(participant.topic(each.name(), Opaque.named("Bytes")), qos(each)))
                .toList();
        IO.readln();
        long received = readers.stream()
                .mapToLong(reader -> reader.metrics().count(Counter.SAMPLES_RECEIVED))
                .sum();
        IO.println("{\"received\":" + received + "}");
    }

    private static void publish(Participant participant, int readers) {
        Map<String, DataWriter<DirectBuffer, ?>> writers = new HashMap<>();
        for (Reliability each : Reliability.values()) {
            writers.put(
                    each.name(), participant.writer(participant.topic(each.name(), Opaque.named("Bytes")), qos(each)));
        }
        if (!writers.values().stream().allMatch(writer -> writer.waitForMatch(readers, Duration.ofMinutes(1)))) {
            throw new IllegalStateException("Some subscribers did not come");
        }
        var sample = new UnsafeBuffer(new byte[SAMPLE_LENGTH]);
        for (String line = IO.readln(); line != null; line = IO.readln()) {
            String[] words = line.split(" ", 3);
            var writer = Objects.requireNonNull(writers.get(words[0]));
            Pause pause = Pause.valueOf(words[1]);
            int samples = Integer.parseInt(words[2]);
            long cpuNs = -otherThreadsCpuNs();
            long dueNs = System.nanoTime();
            for (int i = 0; i < samples; i++) {
                dueNs += MILLISECONDS.toNanos(1);
                pauseUntil(dueNs, pause);
                cpuNs += write(writer, sample);
            }
            IO.println("{\"cpu_us\":" + (cpuNs + otherThreadsCpuNs()) / 1e3 / samples + "}");
        }
    }

    private static long otherThreadsCpuNs() {
        long ownNs = THREADS.getCurrentThreadCpuTime();
        return CpuTime.nowNs() - ownNs;
    }

    private static void pauseUntil(long dueNs, Pause pause) {
        for (long leftNs = dueNs - System.nanoTime(); leftNs > 0; leftNs = dueNs - System.nanoTime()) {
            if (pause == Pause.SLEEPS) {
                LockSupport.parkNanos(leftNs);
            }
        }
    }

    /** Returns the CPU time that it took. */
    private static long write(DataWriter<DirectBuffer, ?> writer, DirectBuffer sample) {
        long startNs = THREADS.getCurrentThreadCpuTime();
        if (writer.write(sample) != WriteResult.WRITTEN) {
            throw new IllegalStateException("A write was refused");
        }
        return THREADS.getCurrentThreadCpuTime() - startNs;
    }
}
