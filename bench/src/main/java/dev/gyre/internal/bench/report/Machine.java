package dev.gyre.internal.bench.report;

import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the figures were measured on. */
final class Machine {
    private Machine() {}

    static String describe() throws IOException {
        var table = new Table("Measured on", LocalDate.now(ZoneOffset.UTC).toString());
        table.row("Processor", find("Model name: *(.+)", Program.run(List.of("env", "LC_ALL=C", "lscpu"))));
        table.row("CPUs", Integer.toString(Runtime.getRuntime().availableProcessors()));
        table.row("Load average at the start", find("(\\S+)", read("/proc/loadavg")));
        table.row("Linux", System.getProperty("os.version") + ", " + System.getProperty("os.arch"));
        table.row("`net.core.rmem_max`", read("/proc/sys/net/core/rmem_max").strip());
        table.row("JDK", System.getProperty("java.vendor") + " " + Runtime.version());
        table.row("Cyclone DDS", cycloneVersion());
        return table.toString();
    }

    /** The first two that this process may run on, or the only one twice. */
    static List<Integer> twoCpus() {
        try {
            String allowed = find("Cpus_allowed_list:\\s*(\\S+)", Files.readString(Path.of("/proc/self/status")));
            List<Integer> cpus = Stream.of(allowed.split(","))
                    .flatMap(Machine::cpusOf)
                    .limit(2)
                    .toList();
            return List.of(cpus.getFirst(), cpus.getLast());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<Integer> cpusOf(String range) {
        List<Integer> ends = Stream.of(range.split("-")).map(Integer::valueOf).toList();
        return IntStream.rangeClosed(ends.getFirst(), ends.getLast()).boxed();
    }

    /** ddsperf does not tell its version, but the file of its library is named for it. */
    private static String cycloneVersion() {
        String library = Program.run(
                List.of("sh", "-c", "readlink -f $(ldd $(command -v ddsperf) | awk '/libddsc/ { print $3 }') || true"));
        return find("\\.so\\.(.+)", library);
    }

    private static String read(String file) throws IOException {
        return Files.readAllLines(Path.of(file)).getFirst();
    }

    private static String find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .findFirst()
                .map(match -> match.group(1))
                .orElse("unknown");
    }
}
