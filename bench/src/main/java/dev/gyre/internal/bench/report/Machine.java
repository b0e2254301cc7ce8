package dev.gyre.internal.bench.report;

import dev.gyre.internal.testbed.Program;
import io.aeron.AeronVersion;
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
public final class Machine {
    private Machine() {}

    static String describe(String automaticTransport) throws IOException {
        var table = new Table("Measured on", LocalDate.now(ZoneOffset.UTC).toString());
        table.row("Processor", find("Model name: *(.+)", Program.run(List.of("env", "LC_ALL=C", "lscpu"))));
        table.row("CPUs", Integer.toString(Runtime.getRuntime().availableProcessors()));
        table.row("Load average at the start", find("(\\S+)", read("/proc/loadavg")));
        table.row("Linux", System.getProperty("os.version") + ", " + System.getProperty("os.arch"));
        table.row("`net.core.rmem_max`", read("/proc/sys/net/core/rmem_max").strip());
        table.row("JDK", System.getProperty("java.vendor") + " " + Runtime.version());
        table.row("Gyre's `auto` transport", automaticTransport);
        table.row("Aeron", AeronVersion.VERSION);
        table.row("Cyclone DDS", versionOf("libddsc"));
        table.row("iceoryx", versionOf("libiceoryx_posh"));
        table.row("Fast DDS", versionOf("libfastrtps"));
        table.row(
                "g++",
                Program.run(List.of("sh", "-c", "g++ -dumpfullversion || true")).strip());
        return table.toString();
    }

    /** The first two that this process may run on, or the only one twice. */
    public static List<Integer> twoCpus() {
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

    /** The file of a library is named for its version. */
    private static String versionOf(String library) {
        String file = Program.run(List.of("sh", "-c", "readlink -f $(g++ -print-file-name=$0.so) || true", library));
        return find("\\.so\\.(.+)", file);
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
