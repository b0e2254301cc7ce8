package dev.gyre.internal.bench.rivals;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * One end of a contender that runs on the JVM. Its arguments are {@code VARIANT END DIRECTORY DEVICE}, where the
 * variant is words joined by commas, and the directory is new, in memory, and the same for both ends. It runs each {@link Workload} on its standard input, and
 * answers with a line of JSON.
 */
public final class Driver {
    private Driver() {}

    public static void main(String[] args) {
        List<String> variant = List.of(args[0].split(","));
        End end = End.valueOf(args[1].toUpperCase(Locale.ROOT));
        Path directory = Path.of(args[2]);
        String device = args[3];
        Function<IntConsumer, Link> opener = receiver -> switch (variant.getFirst()) {
            case "agrona" -> new AgronaLink(directory, end, receiver);
            case "transport" -> new TransportLink(end, receiver);
            case "aeron-ipc" -> AeronLink.ipc(directory, end, null, receiver);
            case "aeron-with" ->
                AeronLink.ipc(directory, end, new SampleWork(SampleWork.Level.valueOf(variant.getLast())), receiver);
            case "aeron-udp" -> AeronLink.udp(directory, end, device, null, receiver);
            case "aeron-udp-typed" ->
                AeronLink.udp(directory, end, device, new SampleWork(SampleWork.Level.TYPED), receiver);
            default -> GyreLink.open(variant, directory, end, device, receiver);
        };
        var rendezvous = new Rendezvous(directory, end);
        Role role = end == End.MEASURER ? new Measurer(opener, rendezvous) : new Partner(opener, rendezvous);
        try (var _ = role.link) {
            for (String line = IO.readln(); line != null && !line.equals("quit"); line = IO.readln()) {
                IO.println(role.runTurn(Workload.parse(line)));
            }
        }
    }
}
