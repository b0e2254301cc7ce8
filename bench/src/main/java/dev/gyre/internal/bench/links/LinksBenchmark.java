package dev.gyre.internal.bench.links;

import dev.gyre.internal.bench.NativePrograms;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Lan;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Sends frames at four times a link's rate, and commands beside them. It prints a table, and fails if a goal is missed. */
@Command(name = "bench/run links", mixinStandardHelpOptions = true)
public final class LinksBenchmark implements Callable<Integer> {
    private static final int MEGABITS = 20;
    private static final int DELAY_MS = 10;
    private static final double MIN_GOODPUT = 0.8;
    private static final double MAX_ADDED_MS = 20;
    private static final double MAX_FRAME_AGE_MS = 500;

    /** For the last commands to be repaired. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private enum Vendor {
        GYRE("Gyre"),
        CYCLONE("Cyclone DDS"),
        FAST_DDS("Fast DDS");

        private final String title;

        Vendor(String title) {
            this.title = title;
        }
    }

    private enum Scenario {
        RELIABLE("Reliable, slow interface"),
        RELIABLE_BEYOND_A_SWITCH("Reliable, slow switch port"),
        BEST_EFFORT("Best-effort, slow interface");

        private final String title;

        Scenario(String title) {
            this.title = title;
        }
    }

    @Option(names = "--seconds", description = "How long frames are written in each turn. Default: 15.")
    private int seconds = 15;

    @Option(names = "--only", paramLabel = "REGEX", description = "Measure only the rows that match, and judge none.")
    private Pattern only = Pattern.compile("");

    private NativePrograms programs = new NativePrograms(Path.of(""));

    private LinksBenchmark() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new LinksBenchmark()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (seconds < 1) {
            System.err.println("It needs at least one second");
            return 2;
        }
        String script = "idlc link.idl && g++ -O2 -pthread cyclone_link.cpp -x c link.c -lddsc -o cyclone"
                + " && g++ -O2 -pthread fastdds_link.cpp -lfastrtps -lfastcdr -o fastdds";
        try (var compiled = NativePrograms.compile(
                LinksBenchmark.class, script, "link.idl", "link.hpp", "cyclone_link.cpp", "fastdds_link.cpp")) {
            programs = compiled;
            IO.println(
                    "| Frames | Writer to reader | Goodput | Oldest frame, ms | Commands' p90 quiet, ms | Under load, ms | Commands lost |");
            IO.println("|---|---|---:|---:|---:|---:|---:|");
            boolean areAllMet = true;
            for (Scenario scenario : Scenario.values()) {
                areAllMet &= compare(scenario);
            }
            areAllMet &= compareFastReaders();
            IO.println(areAllMet ? "" : "\nA goal is missed.");
            return areAllMet ? 0 : 1;
        }
    }

    /** Gyre's writer also meets the others' readers, which shows that its rate needs nothing but standard RTPS. */
    private boolean compare(Scenario scenario) throws IOException, InterruptedException {
        Map<Vendor, Outcome> own = new EnumMap<>(Vendor.class);
        for (Vendor writer : Vendor.values()) {
            for (Vendor reader : writer == Vendor.GYRE ? List.of(Vendor.values()) : List.of(writer)) {
                String row = "| %s | %s to %s |".formatted(scenario.title, writer.title, reader.title);
                if (only.matcher(row).find()) {
                    Outcome outcome = measure(scenario, writer, reader);
                    IO.println("%s %.0f%% | %,.0f | %.1f | %,.1f | %d |"
                            .formatted(
                                    row,
                                    100 * outcome.goodput(),
                                    outcome.oldestFrameMs(),
                                    outcome.quietP90Ms(),
                                    outcome.loadedP90Ms(),
                                    outcome.lostCommands())
                            .replace("NaN", "none"));
                    own.putIfAbsent(writer, outcome);
                }
            }
        }
        return !only.pattern().isEmpty() || meetsGoals(scenario, own);
    }

    private boolean compareFastReaders() throws InterruptedException {
        IO.println("%n| Beside a slow reader | Frames lost | Commands lost | Commands' p90, ms |%n|---|---:|---:|---:|"
                .formatted());
        boolean isMet = true;
        for (Vendor vendor : Vendor.values()) {
            String row = "| Fast reader, %s |".formatted(vendor.title);
            if (only.matcher(row).find()) {
                Outcome outcome = measureFastReader(vendor);
                IO.println("%s %d | %d | %.1f |"
                        .formatted(row, outcome.lostFrames(), outcome.lostCommands(), outcome.loadedP90Ms()));
                isMet &= vendor != Vendor.GYRE || outcome.lostFrames() + outcome.lostCommands() == 0;
            }
        }
        return isMet;
    }

    /** Two hosts read the same best-effort frames and the commands, and the way to only one of them is slow. */
    private Outcome measureFastReader(Vendor vendor) throws InterruptedException {
        try (var site = new Network()) {
            var lan = new Lan(site, 1);
            List<Network> hosts = List.of(site.newHost(), site.newHost(), site.newHost());
            Lan.Cable near = lan.plug(hosts.getFirst(), 1);
            near.defaultRouteVia(2);
            near.limitSendingTo(2, MEGABITS);
            lan.plug(hosts.get(1), 2).defaultRouteVia(1);
            lan.plug(hosts.get(2), 3).defaultRouteVia(1);
            Program slow = hosts.get(1).start(command(vendor, "sub best-effort 0"));
            Outcome outcome = run(hosts.getFirst(), vendor, hosts.get(2), vendor, "best-effort");
            slow.terminate().awaitExit();
            if (slow.jsonLines().isEmpty()) {
                throw new IllegalStateException("The slow reader got nothing: " + slow);
            }
            return outcome;
        }
    }

    private static boolean meetsGoals(Scenario scenario, Map<Vendor, Outcome> own) {
        Outcome gyre = Objects.requireNonNull(own.remove(Vendor.GYRE));
        if (scenario == Scenario.BEST_EFFORT) {
            return gyre.goodput() >= MIN_GOODPUT && gyre.oldestFrameMs() <= MAX_FRAME_AGE_MS;
        }
        return gyre.goodput() >= MIN_GOODPUT
                && own.values().stream().allMatch(other -> gyre.goodput() > other.goodput())
                && gyre.loadedP90Ms() <= gyre.quietP90Ms() + MAX_ADDED_MS
                && gyre.lostCommands() == 0;
    }

    private Outcome measure(Scenario scenario, Vendor writer, Vendor reader) throws IOException, InterruptedException {
        try (var site = new Network()) {
            var lan = new Lan(site, 1);
            Network robot = site.newHost();
            Network laptop = site.newHost();
            Lan.Cable near = lan.plug(robot, 1);
            Lan.Cable far = lan.plug(laptop, 2);
            near.defaultRouteVia(2);
            far.defaultRouteVia(1);
            if (scenario == Scenario.RELIABLE_BEYOND_A_SWITCH) {
                far.limitReceiving(MEGABITS);
            } else {
                near.limitSending(MEGABITS);
            }
            if (scenario != Scenario.BEST_EFFORT) {
                far.delay(DELAY_MS, Files.createTempDirectory(programs.directory(), "delay"));
                lan.dropDatagrams(1);
            }
            String kind = scenario == Scenario.BEST_EFFORT ? "best-effort" : "reliable";
            return run(robot, writer, laptop, reader, kind);
        }
    }

    private Outcome run(Network robot, Vendor writer, Network laptop, Vendor reader, String kind)
            throws InterruptedException {
        Program subscriber = laptop.start(command(reader, "sub " + kind + " 0"));
        Program publisher = robot.start(command(writer, "pub " + kind + " " + seconds))
                .patience(Duration.ofSeconds(seconds + 60L))
                .await(
                        "its last command",
                        program -> !program.output().isEmpty()
                                && !program.jsonLines().isEmpty());
        Thread.sleep(LINGER);
        List.of(publisher, subscriber).forEach(end -> end.terminate().awaitExit());
        return Outcome.of(publisher.jsonLines().getFirst(), subscriber.jsonLines(), MEGABITS);
    }

    private List<String> command(Vendor vendor, String arguments) {
        return switch (vendor) {
            case GYRE -> Commands.java(GyreEnd.class.getName(), arguments);
            case CYCLONE -> Commands.withWords(programs.command("cyclone"), arguments);
            case FAST_DDS -> Commands.withWords(programs.command("fastdds"), arguments);
        };
    }
}
