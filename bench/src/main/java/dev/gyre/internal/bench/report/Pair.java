package dev.gyre.internal.bench.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gyre.internal.bench.report.Contender.Side;
import dev.gyre.internal.bench.report.Scenario.Medium;
import dev.gyre.internal.bench.report.Turn.Figures;
import dev.gyre.internal.bench.rivals.Workload;
import dev.gyre.internal.testbed.Lan;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.agrona.IoUtil;
import org.jspecify.annotations.Nullable;

/** A contender's two processes, in a network of their own. They run one turn after another. */
final class Pair implements AutoCloseable {
    record Outcome(Figures figures, Histogram latenciesNs) {}

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration TIMEOUT = Duration.ofSeconds(45);
    /** iceoryx's daemon forgets a client after 1.5 s of silence. */
    private static final Duration ICEORYX_KEEP_ALIVE = Duration.ofMillis(2500);

    private static final long POLL_INTERVAL_NS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Network network = new Network();
    private final Path directory = Path.of("/dev/shm", "bench-" + UUID.randomUUID());
    /** The measurer, and then its partner. */
    private final List<Program> ends = new ArrayList<>();

    private @Nullable Program iceoryxDaemon;
    private boolean hasQuit;
    private int turns;
    private @Nullable Scenario latestScenario;

    void start(Contender contender, List<String> jvmOptions) {
        IoUtil.ensureDirectoryExists(directory.toFile(), "the pair's directory");
        List<Network> hosts = List.of(network, network);
        String device = "lo";
        if (contender.medium() == Medium.ETHERNET) {
            var lan = new Lan(network, 1);
            hosts = List.of(host(lan, 1), host(lan, 2));
            device = lan.device();
        }
        if (contender.measurer().driver() == Drivers.Kind.CYCLONE_ICEORYX) {
            iceoryxDaemon = network.start(List.of("iox-roudi"));
            iceoryxDaemon.await("iceoryx's daemon", daemon -> daemon.output().contains("RouDi is ready"));
        }
        for (int i = 0; i < hosts.size(); i++) {
            Side side = i == 0 ? contender.measurer() : contender.partner();
            var command = new ArrayList<String>();
            if (!contender.sleeps()) {
                command.addAll(List.of("taskset", "-c", Machine.twoCpus().get(i).toString()));
            }
            command.addAll(Drivers.command(side.driver(), device, jvmOptions));
            command.addAll(List.of(side.variant(), i == 0 ? "measurer" : "partner", directory.toString(), device));
            ends.add(hosts.get(i).start(command));
        }
    }

    Outcome run(Scenario scenario, Duration duration) {
        return run(scenario, scenario.workload(duration));
    }

    /** Runs another workload than the scenario's own, to warm up for it. */
    Outcome run(Scenario scenario, Workload workload) {
        latestScenario = scenario;
        long[] compiledNs = ends.stream().mapToLong(Pair::compilingNs).toArray();
        long startNs = System.nanoTime();
        ends.forEach(end -> end.tell(workload.line()));
        turns++;
        // This process must not take a CPU from them until the turn is over.
        LockSupport.parkNanos(workload.duration().toNanos() * 11 / 10 + POLL_INTERVAL_NS);
        JsonNode measurer = awaitAnswer(ends.getFirst());
        JsonNode partner = awaitAnswer(ends.getLast());
        double compiling =
                Math.max(compilingNs(ends.getFirst()) - compiledNs[0], compilingNs(ends.getLast()) - compiledNs[1])
                        / (double) (System.nanoTime() - startNs);
        return outcome(measurer, partner, compiling);
    }

    static Outcome outcome(JsonNode measurer, JsonNode partner, double compilingShare) {
        var latencies = new Histogram(3);
        for (JsonNode count : measurer.required("latencies_ns")) {
            latencies.recordValueWithCount(count.get(0).asLong(), count.get(1).asLong());
        }
        var figures = new Figures(
                hundredths(measurer.required("samples_per_s").asDouble()),
                latencies.getValueAtPercentile(50) / 1e3,
                latencies.getValueAtPercentile(99) / 1e3,
                measurer.required("line_before_ns").asLong(),
                measurer.required("line_after_ns").asLong(),
                Math.round(compilingShare * 1000) / 1000.0,
                greater(measurer, partner, "allocated_bytes_per_sample", 100),
                greater(measurer, partner, "data_path_bytes_per_sample", 10_000),
                greater(measurer, partner, "cpu_share", 10_000));
        return new Outcome(figures, latencies);
    }

    /** What ran last, or was running when it failed. */
    @Nullable
    Scenario latestScenario() {
        return latestScenario;
    }

    /** The measurer's, and then its partner's. */
    List<String> processIds() {
        return ends.stream().map(end -> Long.toString(end.handle().pid())).toList();
    }

    void signal(String signal) {
        ends.forEach(end -> end.signal(signal));
    }

    /** Lets them end by themselves, so that they delete their files. */
    void quit() {
        ends.forEach(end -> end.tell("quit"));
        ends.forEach(end -> end.patience(Duration.ofSeconds(5)).awaitExit());
        hasQuit = true;
    }

    @Override
    public void close() {
        try (network) {
            if (iceoryxDaemon != null) {
                // The daemon deletes its shared memory if it is asked to end, but aborts if it knows of a dead client.
                if (!hasQuit) {
                    ends.forEach(Program::close);
                    LockSupport.parkNanos(ICEORYX_KEEP_ALIVE.toNanos());
                }
                iceoryxDaemon.terminate().patience(TIMEOUT).awaitExit();
            }
        } finally {
            IoUtil.delete(directory.toFile(), true);
        }
    }

    private Network host(Lan lan, int number) {
        Network host = network.newHost();
        lan.plug(host, number);
        String script =
                "PATH=$PATH:/usr/sbin:/sbin; ethtool -K $0 tx-udp-segmentation on && ip route add default dev $0";
        host.start(List.of("sh", "-c", script, lan.device())).awaitSuccess();
        return host;
    }

    /** A library may print its own lines among the answers. */
    private JsonNode awaitAnswer(Program end) {
        long deadlineNs = System.nanoTime() + TIMEOUT.toNanos();
        while (true) {
            String output = end.output();
            List<String> answers = output.substring(0, output.lastIndexOf('\n') + 1)
                    .lines()
                    .filter(line -> line.endsWith("}") && line.contains("{"))
                    .toList();
            if (answers.size() >= turns) {
                return parse(answers.getLast());
            }
            if (System.nanoTime() - deadlineNs > 0
                    || !ends.stream().allMatch(one -> one.handle().isAlive())) {
                String errors = (ends.getFirst().errors() + ends.getLast().errors()).strip();
                throw new IllegalStateException(errors.isEmpty() ? "no answer" : errors);
            }
            LockSupport.parkNanos(POLL_INTERVAL_NS);
        }
    }

    private static JsonNode parse(String answer) {
        try {
            return JSON.readTree(answer.substring(answer.indexOf('{')));
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("An answer is not JSON", e);
        }
    }

    /** The kernel knows how long the JIT compilers have run even in mid-compilation, which the JVM does not. */
    private static long compilingNs(Program program) {
        long totalNs = 0;
        try (var threads =
                Files.newDirectoryStream(Path.of("/proc/" + program.handle().pid(), "task"))) {
            for (Path thread : threads) {
                if (Files.readString(thread.resolve("comm")).contains("CompilerThre")) {
                    totalNs += Long.parseLong(
                            Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]);
                }
            }
        } catch (IOException _) {
            // A thread has just ended. If the process has, its turn fails.
        }
        return totalNs;
    }

    /** The greater of the two ends' figures, or null if the measurer gives none. */
    private static @Nullable Double greater(JsonNode measurer, JsonNode partner, String key, double steps) {
        double value = Math.max(measurer.path(key).asDouble(), partner.path(key).asDouble());
        return measurer.has(key) ? Math.round(value * steps) / steps : null;
    }

    private static double hundredths(double value) {
        return Math.round(value * 100) / 100.0;
    }
}
