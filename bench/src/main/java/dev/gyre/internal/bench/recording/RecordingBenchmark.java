package dev.gyre.internal.bench.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.bench.Footprint;
import dev.gyre.internal.bench.Quarters;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagCursor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Records the demo from a third process, watches the recorder's memory, and then reads the file back. */
@Command(name = "bench/run record", mixinStandardHelpOptions = true)
public final class RecordingBenchmark implements Callable<Integer> {
    private static final double MIB = 1 << 20;
    private static final long BYTES_PER_SECOND = 200_000_000;
    private static final Duration SAMPLING_PERIOD = Duration.ofMillis(100);

    /** Recording starts and ends with the streams, so only what precedes discovery is missing. */
    private static final double MIN_SHARE_OF_STREAM = 0.9;

    private static final Map<String, String> DEMO_KEYS = Map.of(
            "/robot_a/imu", "imu_samples",
            "/robot_a/joint_states", "joints_samples",
            "/robot_a/image_raw", "frame_samples");

    @Option(names = "--seconds", description = "How long the demo runs. It takes 190 MB a second. Default: 60.")
    private int seconds = 60;

    @Option(names = "--dir", description = "Where the file goes until it is deleted. Default: the temporary directory.")
    private Path directory = Path.of(System.getProperty("java.io.tmpdir"));

    @Option(names = "--compression", description = "As for gyre record: none or zstd. Default: none.")
    private String compression = "none";

    private RecordingBenchmark() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new RecordingBenchmark()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        if (seconds < Quarters.COUNT
                || Files.getFileStore(directory).getUsableSpace() < (seconds + 10L) * BYTES_PER_SECOND) {
            System.err.println("It needs at least 4 seconds, and 200 MB for each of them in " + directory);
            return 2;
        }
        Path file = Files.createTempFile(directory, "gyre-bench", ".mcap");
        try (var network = new Network()) {
            List<String> record =
                    new ArrayList<>(Commands.gyre("record --force --json " + String.join(" ", DEMO_KEYS.keySet())));
            record.addAll(List.of("--compression", compression, "-o", file.toString()));
            Program recorder = network.start(record).awaitAtLeast("bytes", 1);
            Program demo = network.start(Commands.gyre("demo --json --duration " + seconds));
            List<Footprint> memory = watch(recorder, demo.awaitAtLeast("second", 1));
            JsonNode published = demo.summary();
            JsonNode recorded = recorder.terminate().summary();

            System.out.printf(
                    "%,.0f MiB, %,d messages, %d lost by the recorder's count%n%n",
                    Files.size(file) / MIB,
                    recorded.required("messages").asLong(),
                    recorded.required("lost").asLong());
            boolean isWhole =
                    reportStreams(file, published) && recorded.required("lost").asLong() == 0;
            boolean isFlat = reportMemory(memory);
            System.out.printf("%nNothing lost: %s. Memory flat: %s.%n", isWhole, isFlat);
            return isWhole && isFlat ? 0 : 1;
        } finally {
            Files.deleteIfExists(file);
        }
    }

    private List<Footprint> watch(Program recorder, Program demo) throws IOException {
        List<Footprint> samples = new ArrayList<>();
        long endNs = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        while (demo.handle().isAlive() && System.nanoTime() - endNs < 0) {
            samples.add(Footprint.of(recorder.handle()));
            LockSupport.parkNanos(SAMPLING_PERIOD.toNanos());
        }
        return samples;
    }

    /** Finds gaps from the publishers' numbers in the file, and so does not rely on the recorder's own count. */
    private static boolean reportStreams(Path file, JsonNode published) {
        Map<String, LongSummaryStatistics> numbers = new TreeMap<>();
        DEMO_KEYS.keySet().forEach(topic -> numbers.put(topic, new LongSummaryStatistics()));
        try (BagCursor cursor = Bag.open(file).messages()) {
            while (cursor.next()) {
                Objects.requireNonNull(numbers.get(cursor.channel().topic())).accept(cursor.sequenceNumber());
            }
        }
        System.out.println("| Topic | The demo received | In the file | First number | Last number | Missing |");
        System.out.println("|---|---:|---:|---:|---:|---:|");
        boolean isWhole = true;
        for (var topic : numbers.entrySet()) {
            LongSummaryStatistics found = topic.getValue();
            long received = published.required(DEMO_KEYS.get(topic.getKey())).asLong();
            long missing = found.getMax() - found.getMin() + 1 - found.getCount();
            System.out.printf(
                    "| %s | %,d | %,d | %,d | %,d | %d |%n",
                    topic.getKey(), received, found.getCount(), found.getMin(), found.getMax(), missing);
            isWhole &= missing == 0 && found.getMax() >= received && found.getCount() >= MIN_SHARE_OF_STREAM * received;
        }
        return isWhole;
    }

    /** Shared memory is left out, since it is the publishers' history. */
    private static boolean reportMemory(List<Footprint> samples) {
        System.out.printf(
                "%n| Quarter of the run | Peak anonymous memory, MiB | Peak mapped files, MiB |%n|---|---:|---:|%n");
        List<Double> peaks = new ArrayList<>();
        for (int i = 0; i < Quarters.COUNT; i++) {
            List<Footprint> quarter =
                    samples.subList(samples.size() * i / Quarters.COUNT, samples.size() * (i + 1) / Quarters.COUNT);
            double anonymous = Quarters.peak(quarter, Footprint::anonymous);
            double mapped = Quarters.peak(quarter, Footprint::mapped);
            System.out.printf("| %d | %.0f | %.0f |%n", i + 1, anonymous, mapped);
            peaks.add(anonymous + mapped);
        }
        return Quarters.isFlat(peaks, Double::doubleValue);
    }
}
