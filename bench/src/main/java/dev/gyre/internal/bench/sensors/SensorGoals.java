package dev.gyre.internal.bench.sensors;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.bench.NativePrograms;
import dev.gyre.internal.testbed.Program;
import dev.gyre.ros2.tf2.TransformException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs this package's JMH benchmarks in turn with what they are held against, and fails if a goal is missed. */
@Command(name = "bench/run sensors", mixinStandardHelpOptions = true)
public final class SensorGoals implements Callable<Integer> {
    private static final double LOOKUP_GOAL = 1;
    private static final double CLOUD_GOAL = 1.5;

    private record Turn(double gyreNs, double otherNs, double garbageBytes) {
        Turn(RunResult gyre, double otherNs) {
            this(
                    meanNs(gyre),
                    otherNs,
                    Objects.requireNonNull(gyre.getSecondaryResults().get("gc.alloc.rate.norm"))
                            .getScore());
        }
    }

    private record Row(String title, String other, double goal, List<Turn> turns) {
        Row(String title, String other, double goal) {
            this(title, other, goal, new ArrayList<>());
        }

        /** The machine's speed drifts, so each turn is held against the other's of the same round. */
        double ratio() {
            return median(turn -> turn.gyreNs / turn.otherNs);
        }

        /** JMH's own few kilobytes for each iteration are shared among the calls. The smallest object has 16 bytes. */
        boolean hasGarbage() {
            return median(Turn::garbageBytes) >= 16;
        }

        double median(ToDoubleFunction<Turn> figure) {
            return turns.stream().mapToDouble(figure).sorted().toArray()[turns.size() / 2];
        }
    }

    @Option(names = "--rounds", description = "Default: 5.")
    private int rounds = 5;

    private SensorGoals() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new SensorGoals()).execute(args));
    }

    @Override
    public Integer call() throws IOException, RunnerException, TransformException {
        var atATime = new Row("A lookup at a time", "tf2", LOOKUP_GOAL);
        var latest = new Row("A lookup of the latest", "tf2", LOOKUP_GOAL);
        var cloud = new Row("x, y and z of 100,000 points", "by hand", CLOUD_GOAL);
        try (var programs = NativePrograms.compile(
                SensorGoals.class, "g++ -O2 tf2_lookup.cpp -ltf2 -lrostime -o tf2_lookup", "tf2_lookup.cpp")) {
            for (int round = 0; round < Math.max(1, rounds); round++) {
                JsonNode tf2 = runTf2(programs);
                atATime.turns.add(new Turn(
                        jmh("TransformBenchmark.lookUp"), tf2.required("lookUp").asDouble()));
                latest.turns.add(new Turn(
                        jmh("TransformBenchmark.lookUpLatest"),
                        tf2.required("lookUpLatest").asDouble()));
                cloud.turns.add(new Turn(jmh("CloudBenchmark.read"), meanNs(jmh("CloudBenchmark.readByHand"))));
            }
        }

        IO.println("| Work | Gyre, ns | Beside it, ns | Ratio | Goal | Garbage, B |");
        IO.println("|---|---:|---:|---:|---:|---:|");
        boolean isMet = true;
        for (Row row : List.of(atATime, latest, cloud)) {
            IO.println("| %s | %,.0f | %,.0f, %s | %.2f | below %.1f | %.2f |"
                    .formatted(
                            row.title,
                            row.median(Turn::gyreNs),
                            row.median(Turn::otherNs),
                            row.other,
                            row.ratio(),
                            row.goal,
                            row.median(Turn::garbageBytes)));
            isMet &= row.ratio() < row.goal && !row.hasGarbage();
        }
        return isMet ? 0 : 1;
    }

    /** Throws unless tf2 finds the same transforms, without which times say nothing. */
    private static JsonNode runTf2(NativePrograms programs) throws TransformException {
        var gyre = new TransformBenchmark();
        gyre.fill();
        double sum = gyre.lookUpLatest();
        for (int i = 0; i < TransformBenchmark.TIMES; i++) {
            sum += gyre.lookUp();
        }
        try (Program tf2 = Program.start(programs.command("tf2_lookup"))) {
            JsonNode times = tf2.awaitSuccess().jsonLines().getLast();
            if (Math.abs(times.required("sum").asDouble() - sum) > 1e-9) {
                throw new IllegalStateException("Gyre and tf2 disagree");
            }
            return times;
        }
    }

    private static RunResult jmh(String benchmark) throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include("sensors." + benchmark + "$")
                        .warmupIterations(3)
                        .warmupTime(TimeValue.milliseconds(500))
                        .measurementIterations(1)
                        .addProfiler(GCProfiler.class)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle();
    }

    private static double meanNs(RunResult result) {
        return result.getPrimaryResult().getScore();
    }
}
