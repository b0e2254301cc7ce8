package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.report.Pair.Outcome;
import dev.gyre.internal.bench.report.Scenario.Kind;
import dev.gyre.internal.bench.report.Turn.Figures;
import dev.gyre.internal.bench.rivals.Workload;
import dev.gyre.internal.testbed.Program;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets the contenders take turns, and saves each as it ends. A failure costs only its own turn. A JVM takes longer to
 * compile than to run a round, so its processes are kept, stopped, from one round to the next.
 */
final class Rounds implements AutoCloseable {
    /**
     * @param jvmOptions for Gyre's JVMs
     * @param profiler a shell command that gets the ids of Gyre's two processes, during a turn that is not kept
     */
    record Settings(
            boolean isBrief,
            List<String> jvmOptions,
            @Nullable String profiler) {}

    private static final Duration TURN = Duration.ofMillis(300);
    private static final Duration OTHER_TURN = Duration.ofMillis(200);
    private static final Duration PACED_TURN = Duration.ofSeconds(1);
    private static final Duration SLEEPING_TURN = Duration.ofMillis(100);
    private static final Duration SETTLING_TURN = Duration.ofMillis(50);
    private static final Duration PROFILED_TURN = Duration.ofSeconds(3);
    private static final Duration BRIEF_TURN = Duration.ofMillis(50);
    /** What no goal needs has a turn in one of this many rounds. */
    private static final int ROUNDS_PER_OTHER_TURN = 3;

    private static final Duration MAX_FIRST_WARM_UP = Duration.ofSeconds(25);
    private static final Duration MAX_SLEEPING_WARM_UP = Duration.ofSeconds(20);
    private static final Duration MAX_FURTHER_WARM_UP = Duration.ofMillis(1500);
    private static final Duration MAX_REPEATS_FOR_A_GOAL = Duration.ofSeconds(2);

    private static final double MAX_COMPILING_SHARE = 0.03;
    /** Any more would show in the p99, and in the share of a core. */
    private static final double MAX_PACED_COMPILING_SHARE = 0.005;

    /** At 1 kHz compiling would take a minute. At this rate both ends still sleep between pings. */
    private static final int WARM_UP_RATE = 4000;

    /** C2 compiles a method after some 6,000 calls, so at that rate a shorter calm does not show that it is done. */
    private static final int QUIET_WARM_UP_TURNS = 7;

    /** The time to wake a CPU changes from one second to the next, so those that sleep take many short turns. */
    private static final int SLEEPING_ROUNDS_FACTOR = 5;

    private static final int MAX_FAILURES_IN_A_ROUND = 3;

    private final RawResults results;
    private final Settings settings;
    private final boolean isBrief;
    private final Map<Contender, Pair> pairs = new ConcurrentHashMap<>();

    Rounds(RawResults results, Settings settings) {
        this.results = results;
        this.settings = settings;
        isBrief = settings.isBrief;
        // A stopped process would not notice that its input has closed.
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /**
     * Every other round is in reverse, so that a drift in the machine favours nobody. Those that sleep have their rounds
     * first, by themselves: with the default lease they cannot be stopped, and their timers would disturb the others.
     */
    void run(List<Contender> contenders, int rounds) {
        for (boolean sleeps : List.of(true, false)) {
            List<Contender> alike =
                    contenders.stream().filter(one -> one.sleeps() == sleeps).toList();
            int last = sleeps && !isBrief ? SLEEPING_ROUNDS_FACTOR * rounds : rounds;
            for (int round = 1; round <= last; round++) {
                for (Contender contender : round % 2 == 1 ? alike : alike.reversed()) {
                    boolean isLast = IntStream.rangeClosed(round + 1, last)
                            .allMatch(later -> due(contender, later).isEmpty());
                    run(contender, round, isLast);
                }
            }
        }
    }

    @Override
    public void close() {
        pairs.keySet().forEach(this::discard);
    }

    private static List<Scenario> due(Contender contender, int round) {
        return contender.scenarios().stream()
                .filter(scenario -> round % ROUNDS_PER_OTHER_TURN == 1 || Goals.need(contender.label(scenario)))
                .toList();
    }

    /** After a failure, new processes try that scenario once more. */
    private void run(Contender contender, int round, boolean isLast) {
        var left = new ArrayDeque<>(due(contender, round));
        Scenario retried = null;
        for (int failures = 0; !left.isEmpty() && failures < MAX_FAILURES_IN_A_ROUND; failures++) {
            try {
                Pair pair = readyPair(contender, left);
                for (; !left.isEmpty(); left.removeFirst()) {
                    measure(pair, contender, left.getFirst(), round);
                    if (isLast
                            && settings.profiler != null
                            && contender.measurer().driver() == Drivers.Kind.GYRE) {
                        profile(pair, left.getFirst(), settings.profiler);
                    }
                }
                if (isLast || !(contender.hasJvm() || contender.sleeps())) {
                    pair.quit();
                    discard(contender);
                } else if (!contender.sleeps()) {
                    pair.signal("STOP");
                }
            } catch (IllegalStateException | UncheckedIOException e) {
                String failure = Objects.requireNonNullElse(e.getMessage(), "");
                System.err.println(contender.name() + " failed: " + failure);
                Pair pair = pairs.get(contender);
                Scenario failed = pair == null ? null : pair.latestScenario();
                discard(contender);
                if (failed != null && left.contains(failed)) {
                    results.addFailure(round, contender.name(), failed, failure.split("\n", 2)[0]);
                    if (failed.equals(retried)) {
                        left.remove(failed);
                    }
                    retried = failed;
                }
            }
        }
        left.forEach(scenario -> results.addFailure(round, contender.name(), scenario, "given up"));
    }

    private Pair readyPair(Contender contender, Deque<Scenario> scenarios) {
        Pair pair = pairs.get(contender);
        if (pair != null) {
            pair.signal("CONT");
            return pair;
        }
        pair = new Pair();
        pairs.put(contender, pair);
        pair.start(contender, settings.jvmOptions);
        if (contender.hasJvm() && !isBrief) {
            warmUp(pair, contender, scenarios);
        }
        return pair;
    }

    /** All scenarios come before any is measured, since a new one can undo what was compiled for the others. */
    private void warmUp(Pair pair, Contender contender, Deque<Scenario> scenarios) {
        var seen = EnumSet.of(Kind.PACED, Kind.TOUCHED_ROUND_TRIP);
        long startNs = System.nanoTime();
        for (Scenario scenario : scenarios) {
            boolean isFirstOfItsKind = seen.add(scenario.kind());
            Workload workload = scenario.workload(TURN);
            if (scenario.sleeps()) {
                // Its own rate comes first, so that the compiler has seen the branches that only that rate takes.
                pair.run(scenario, PACED_TURN);
                runUntilQuiet(pair, scenario, workload.atRate(WARM_UP_RATE), QUIET_WARM_UP_TURNS, MAX_SLEEPING_WARM_UP);
            } else if (isFirstOfItsKind) {
                // One quiet turn may be only a lull, while the counts rise towards the next compilation.
                runUntilQuiet(pair, scenario, workload, 3, MAX_FIRST_WARM_UP);
            } else {
                runUntilQuiet(pair, scenario, workload, 1, MAX_FURTHER_WARM_UP);
            }
        }
        System.err.printf("%s warmed up in %.0f s%n", contender.name(), (System.nanoTime() - startNs) / 1e9);
    }

    private static void runUntilQuiet(Pair pair, Scenario scenario, Workload workload, int turns, Duration limit) {
        double maxShare = scenario.sleeps() ? MAX_PACED_COMPILING_SHARE : MAX_COMPILING_SHARE;
        long untilNs = System.nanoTime() + limit.toNanos();
        for (int quiet = 0; quiet < turns && System.nanoTime() - untilNs < 0; ) {
            quiet = pair.run(scenario, workload).figures().compilingShare() <= maxShare ? quiet + 1 : 0;
        }
    }

    /** A turn in which a compiler ran is repeated, for a limited time. */
    private void measure(Pair pair, Contender contender, Scenario scenario, int round) {
        boolean isNeeded = Goals.need(contender.label(scenario));
        Duration duration = isBrief ? BRIEF_TURN : length(scenario, isNeeded);
        Duration repeats = isBrief ? Duration.ZERO : isNeeded ? MAX_REPEATS_FOR_A_GOAL : duration;
        double maxShare = scenario.workload(duration).rate() > 0 ? MAX_PACED_COMPILING_SHARE : MAX_COMPILING_SHARE;

        pair.run(scenario, SETTLING_TURN);
        Outcome outcome = pair.run(scenario, duration);
        long untilNs = System.nanoTime() + repeats.toNanos();
        while (outcome.figures().compilingShare() > maxShare && System.nanoTime() - untilNs < 0) {
            outcome = pair.run(scenario, duration);
        }
        results.add(round, contender.name(), scenario, outcome);
        log(round, contender.label(scenario), outcome.figures());
    }

    private static Duration length(Scenario scenario, boolean isNeededByAGoal) {
        return switch (scenario.kind()) {
            case PACED -> PACED_TURN;
            case IMU_AT_1_KHZ -> SLEEPING_TURN;
            case ROUND_TRIP, TOUCHED_ROUND_TRIP, IMU, STREAM -> isNeededByAGoal ? TURN : OTHER_TURN;
        };
    }

    private static void profile(Pair pair, Scenario scenario, String script) {
        var command = new ArrayList<>(List.of("sh", "-c", script, "sh"));
        command.addAll(pair.processIds());
        try (Program profiler = Program.start(command)) {
            pair.run(scenario, PROFILED_TURN);
            profiler.awaitExit();
            System.err.print(profiler.output() + profiler.errors());
        }
    }

    private void discard(Contender contender) {
        Pair pair = pairs.remove(contender);
        if (pair != null) {
            pair.close();
        }
    }

    private static void log(int round, String label, Figures figures) {
        Double cpuShare = figures.cpuShare();
        System.err.printf(
                "%d. %-64s %,11.0f/s  p50 %8.2f us  p99 %8.2f us  %-8s JIT %2.0f%%%s%n",
                round,
                label,
                figures.samplesPerSecond(),
                figures.p50Us(),
                figures.p99Us(),
                Placement.of(figures),
                figures.compilingShare() * 100,
                cpuShare == null ? "" : "  CPU %.1f%%".formatted(cpuShare * 100));
    }
}
