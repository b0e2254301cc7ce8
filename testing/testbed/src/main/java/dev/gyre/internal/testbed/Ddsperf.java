package dev.gyre.internal.testbed;

import java.util.List;
import java.util.regex.Pattern;

/** Cyclone DDS's {@code ddsperf}: how to start it, and what its line a second says. */
public final class Ddsperf {
    /** Cyclone turns multicast off on loopback unless it is told otherwise. */
    public static final String ON_LOOPBACK =
            "<General><Interfaces><NetworkInterface name='lo' multicast='true'/></Interfaces></General>";

    private static final Pattern PING_LINE =
            Pattern.compile(" size \\d+ mean .* 50% ([\\d.]+)us .* 99% ([\\d.]+)us max .* cnt (\\d+)");
    private static final Pattern SUB_LINE = Pattern.compile(" size (\\d+) total (\\d+) lost (\\d+) delta (\\d+) lost ");

    private Ddsperf() {}

    /** One second of pings. The times are whole round trips, which is twice what ddsperf prints. */
    public record PingSecond(long roundTrips, double p50Us, double p99Us) {}

    /** One second of a subscriber, with its running totals. */
    public record SubSecond(int size, long total, long totalLost, long samples) {}

    /** The command for a {@link Network}, with arguments that are separated by spaces. */
    public static List<String> command(String arguments) {
        return command("", arguments);
    }

    /** The same, with more elements for Cyclone's XML configuration. */
    public static List<String> command(String configuration, String arguments) {
        return Commands.withWords(
                List.of("env", "CYCLONEDDS_URI=" + ON_LOOPBACK + configuration, "ddsperf"), arguments);
    }

    public static List<PingSecond> pingSeconds(String output) {
        return PING_LINE
                .matcher(output)
                .results()
                .map(line -> new PingSecond(
                        Long.parseLong(line.group(3)),
                        2 * Double.parseDouble(line.group(1)),
                        2 * Double.parseDouble(line.group(2))))
                .toList();
    }

    public static List<SubSecond> subSeconds(String output) {
        return SUB_LINE.matcher(output)
                .results()
                .map(line -> new SubSecond(
                        Integer.parseInt(line.group(1)),
                        Long.parseLong(line.group(2)),
                        Long.parseLong(line.group(3)),
                        Long.parseLong(line.group(4))))
                .toList();
    }
}
