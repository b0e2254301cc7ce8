package dev.gyre.internal.bench.recording;

import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.PlayOptions;
import dev.gyre.recorder.Player;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times the commands that should not depend on a bag's size, and the playing of a compressed camera. */
@Command(name = "bench/run bags", mixinStandardHelpOptions = true)
public final class ReadingBenchmark implements Callable<Integer> {
    private static final long SMALL = 500L << 20;
    private static final long LARGE = 5L << 30;
    private static final int ROUNDS = 3;
    private static final double MAX_RATIO = 1.5;
    private static final int FRAMES = 90;

    private static final List<String> COMMANDS = List.of(
            "bag info FILE",
            "bag cat FILE /data --start-offset HALF --once",
            "play FILE --start-offset HALF --duration 0.01 --wait-matching 0 --localhost");

    @Option(
            names = "--dir",
            description = "Where 6 GiB of bags go until they are deleted. Default: the temporary directory.")
    private Path parent = Path.of(System.getProperty("java.io.tmpdir"));

    private boolean hasMissed;

    private ReadingBenchmark() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new ReadingBenchmark()).execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException {
        Path directory = Files.createTempDirectory(parent, "gyre-bench");
        try {
            System.out.println("| Format | Command | 500 MiB, s | 5 GiB, s |\n|---|---|---:|---:|");
            compare(
                    "MCAP",
                    BenchBags.mcap(directory.resolve("s"), SMALL),
                    BenchBags.mcap(directory.resolve("l"), LARGE));
            compare(
                    "SQLite",
                    BenchBags.sqlite(directory.resolve("s"), SMALL),
                    BenchBags.sqlite(directory.resolve("l"), LARGE));
            System.out.println("\n| 1080p in | Size | Frames a second |\n|---|---:|---:|");
            play("lz4", BenchBags.camera(directory.resolve("camera"), FRAMES, "lz4", "-BD", "-B4"));
            play("zstd", BenchBags.camera(directory.resolve("camera"), FRAMES, "zstd"));
        } finally {
            delete(directory);
        }
        return hasMissed ? 1 : 0;
    }

    private void compare(String format, Path small, Path large) throws IOException {
        for (String command : COMMANDS) {
            double smallSeconds = medianSeconds(command, small);
            double largeSeconds = medianSeconds(command, large);
            hasMissed |= largeSeconds > MAX_RATIO * smallSeconds;
            String name = command.substring(0, command.indexOf(" FILE"));
            System.out.printf(Locale.ROOT, "| %s | `%s` | %.2f | %.2f |%n", format, name, smallSeconds, largeSeconds);
        }
        delete(small);
        delete(large);
    }

    private static double medianSeconds(String command, Path bag) {
        String half = Long.toString(Bag.open(bag).duration().toSeconds() / 2);
        List<String> words = Commands.gyre(command.replace("HALF", half)).stream()
                .map(word -> word.equals("FILE") ? bag.toString() : word)
                .toList();
        return Stream.generate(() -> seconds(() -> Program.run(words)))
                .limit(ROUNDS)
                .sorted()
                .toList()
                .get(ROUNDS / 2);
    }

    private void play(String compression, Path file) throws IOException {
        Bag bag = Bag.open(file);
        try (var participant = Participant.open(ParticipantOptions.defaults().localhostOnly(true));
                var player =
                        Player.open(participant, bag, PlayOptions.defaults().rate(Double.POSITIVE_INFINITY))) {
            double seconds = seconds(() -> player.play(Qos.INFINITE));
            double rate = player.tallies().getFirst().messages() / seconds;
            hasMissed |= rate < BenchBags.CAMERA_HERTZ;
            double share = 100.0 * bag.size() / FRAMES / BenchBags.FRAME_LENGTH;
            System.out.printf(Locale.ROOT, "| %s | %.0f%% | %.0f |%n", compression, share, rate);
        }
        delete(file);
    }

    private static double seconds(Runnable work) {
        long startNs = System.nanoTime();
        work.run();
        return (System.nanoTime() - startNs) / 1e9;
    }

    private static void delete(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
