package dev.gyre.internal.bench.crowd;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.bench.Footprint;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Ddsperf;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import org.agrona.IoUtil;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Times participants of ten writers and ten readers each, from the first one's opening until every endpoint has its ten
 * matches. Each has its own sockets and threads, and one process holds them all.
 */
@Command(name = "bench/run crowd", mixinStandardHelpOptions = true)
public final class CrowdBenchmark implements Callable<Integer> {
    private static final int SMALL = 10;
    private static final int LARGE = 100;
    private static final double SMALL_GOAL = 2;
    private static final double LARGE_GOAL = 1;

    /** On two CPUs the optimizing compiler is still at work after sixty crowds. */
    private static final int WARM_UP_CROWDS = 150;

    /** It announces endpoints by multicast, as by default. By unicast it is slower. */
    private static final String CYCLONE_CONFIGURATION = Ddsperf.ON_LOOPBACK
            + "<Discovery><ExternalDomainId>0</ExternalDomainId></Discovery>"
            + "<Internal><SocketReceiveBufferSize max='8MiB'/></Internal>";

    private record Run(double seconds, double cpuSeconds, double residentMib) {}

    @Option(names = "--rounds", description = "How many turns each contender has. Default: 3.")
    private int rounds = 3;

    @Option(names = "--only", description = "One number of participants: 10 or 100. Default: both.")
    private int only;

    private CrowdBenchmark() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new CrowdBenchmark()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        if (rounds < 1 || (only != 0 && only != SMALL && only != LARGE)) {
            System.err.println("It needs at least one round, of 10 or 100 participants");
            return 2;
        }
        Path directory = Files.createTempDirectory("gyre-crowd");
        try {
            Path cyclone = compileCyclone(directory);
            boolean isSmallMet = only == LARGE || compare(SMALL, cyclone);
            boolean isLargeMet = only == SMALL || compare(LARGE, cyclone);
            return isSmallMet && isLargeMet ? 0 : 1;
        } finally {
            IoUtil.delete(directory.toFile(), true);
        }
    }

    /** Returns whether the goal is met: by a warm JVM if the crowd is small, and else by a cold one. */
    private boolean compare(int size, Path cyclone) throws IOException {
        List<Run> cold = new ArrayList<>();
        List<Run> coldByUdp = new ArrayList<>();
        List<Run> rival = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            cold.addAll(run(gyre(size, true, 0), 1));
            coldByUdp.addAll(run(gyre(size, false, 0), 1));
            rival.addAll(run(List.of(cyclone.toString(), Integer.toString(size), CYCLONE_CONFIGURATION), 1));
        }
        System.out.println("| Participants | Contender | Median, s | Least to most, s | CPU time, s | Resident, MiB |");
        System.out.println("|---:|---|---:|---:|---:|---:|");
        print(size, "Gyre, cold", cold);
        print(size, "Gyre without shared memory, cold", coldByUdp);
        List<Run> judged = cold;
        if (size == SMALL) {
            judged = run(gyre(size, true, WARM_UP_CROWDS), rounds);
            print(size, "Gyre, warm", judged);
            print(size, "Gyre without shared memory, warm", run(gyre(size, false, WARM_UP_CROWDS), rounds));
        }
        print(size, "Cyclone DDS", rival);
        double ratio = median(judged, Run::seconds) / median(rival, Run::seconds);
        double goal = size == SMALL ? SMALL_GOAL : LARGE_GOAL;
        System.out.printf(
                "%nAt %d, a %s JVM takes %.2f of Cyclone's time. The goal is at most %.0f.%n%n",
                size, size == SMALL ? "warm" : "cold", ratio, goal);
        return ratio <= goal;
    }

    private static List<String> gyre(int size, boolean sharesMemory, int warmUpCrowds) {
        return Commands.java(GyreCrowd.class.getName(), size + " " + sharesMemory + " " + warmUpCrowds);
    }

    private static void print(int size, String contender, List<Run> runs) {
        var seconds = runs.stream().mapToDouble(Run::seconds).summaryStatistics();
        System.out.printf(
                "| %d | %s | %.2f | %.2f to %.2f | %.2f | %,.0f |%n",
                size,
                contender,
                median(runs, Run::seconds),
                seconds.getMin(),
                seconds.getMax(),
                median(runs, Run::cpuSeconds),
                median(runs, Run::residentMib));
    }

    /** Has one process time some crowds, one after another. */
    private static List<Run> run(List<String> command, int crowds) throws IOException {
        try (var network = new Network()) {
            Program crowd = network.start(command).patience(Duration.ofMinutes(5));
            List<Run> runs = new ArrayList<>();
            while (runs.size() < crowds) {
                if (!runs.isEmpty()) {
                    crowd.tell("again");
                }
                JsonNode times = crowd.await(
                                "every match", program -> program.jsonLines().size() > runs.size())
                        .jsonLines()
                        .getLast();
                runs.add(new Run(
                        times.required("seconds").asDouble(),
                        times.required("cpu_seconds").asDouble(),
                        Footprint.of(crowd.handle()).resident()));
            }
            crowd.terminate().awaitExit(); // A killed one would leave its files to the next one's sweep.
            return runs;
        }
    }

    private static Path compileCyclone(Path directory) throws IOException {
        try (InputStream source = CrowdBenchmark.class.getResourceAsStream("cyclone_crowd.c")) {
            Files.copy(Objects.requireNonNull(source), directory.resolve("crowd.c"));
        }
        Files.writeString(directory.resolve("count.idl"), "@final struct Count { long long value; };");
        String script = "cd \"$1\" && idlc count.idl && gcc -O2 crowd.c count.c -lddsc -o crowd";
        Program.run(List.of("sh", "-c", script, "sh", directory.toString()));
        return directory.resolve("crowd");
    }

    private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
        return runs.stream().mapToDouble(figure).sorted().toArray()[runs.size() / 2];
    }
}
