package dev.gyre.internal.bench.recording;

import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * The CPU time that {@code gyre record} takes for a message, by the number of topics. The messages come evenly, at one
 * rate in all and on each topic in turn, so that each wakes the recorder.
 */
@Command(name = "bench/run record-topics", mixinStandardHelpOptions = true)
public final class ManyTopicsBenchmark implements Callable<Integer> {
    private static final int MESSAGES_PER_SECOND = 4000;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** The same allowance as the engine's goals for idle endpoints. */
    private static final double MAX_RATIO = 1.15;

    /** After a shorter warm-up the JIT compiler is still at work, and its time is counted as the messages'. */
    @Option(names = "--seconds", description = "How long to warm up, and then how long to measure. Default: 30.")
    private int seconds = 30;

    private ManyTopicsBenchmark() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new ManyTopicsBenchmark()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        System.out.println("| Topics | CPU for a message, µs |\n|---:|---:|");
        double ofFew = measure(100);
        double ratio = measure(1000) / ofFew;
        System.out.printf("%nThe ratio is %.2f, and the goal at most %.2f.%n", ratio, MAX_RATIO);
        return ratio <= MAX_RATIO ? 0 : 1;
    }

    private double measure(int topics) throws IOException {
        int domain = ThreadLocalRandom.current().nextInt(20, 100);
        Path file = Files.createTempFile("gyre-bench", ".mcap");
        List<String> record =
                new ArrayList<>(Commands.gyre("record --all --force --json --localhost --domain " + domain));
        record.addAll(List.of("-o", file.toString()));
        try (var participant = Participant.open(
                        ParticipantOptions.defaults().localhostOnly(true).domain(domain));
                Program recorder = Program.start(record)) {
            List<DataWriter<Imu, Imu.Builder>> writers = IntStream.range(0, topics)
                    .mapToObj(i -> participant.writer(
                            participant.topic("rt/imu_" + i, Imu.TYPE),
                            Qos.reliable().keepLast(100)))
                    .toList();
            if (!writers.stream().allMatch(writer -> writer.waitForMatch(1, PATIENCE))) {
                throw new IllegalStateException("The recorder did not subscribe: " + recorder);
            }
            long written = publish(writers);
            Duration before = cpuTimeOf(recorder);
            long measured = publish(writers);
            double micros = cpuTimeOf(recorder).minus(before).toNanos() / 1e3 / measured;

            writers.forEach(writer -> writer.waitForAcknowledgments(PATIENCE));
            long recorded = recorder.terminate().summary().required("messages").asLong();
            if (recorded != written + measured) {
                throw new IllegalStateException("Only %d of %d were recorded".formatted(recorded, written + measured));
            }
            System.out.printf("| %,d | %.1f |%n", topics, micros);
            return micros;
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private long publish(List<DataWriter<Imu, Imu.Builder>> writers) {
        var imu = new Imu();
        long count = (long) seconds * MESSAGES_PER_SECOND;
        long startNs = System.nanoTime();
        for (long i = 0; i < count; i++) {
            LockSupport.parkNanos(startNs + i * 1_000_000_000 / MESSAGES_PER_SECOND - System.nanoTime());
            WriteResult result = writers.get((int) (i % writers.size())).write(imu);
            if (result != WriteResult.WRITTEN) {
                throw new IllegalStateException("A write gave " + result);
            }
        }
        return count;
    }

    private static Duration cpuTimeOf(Program program) {
        return program.handle().info().totalCpuDuration().orElseThrow();
    }
}
