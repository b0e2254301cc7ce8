package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.scaling.Scaling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Measures everything, writes the results, and fails if a goal is missed. */
@Command(
        name = "bench/run",
        mixinStandardHelpOptions = true,
        description = "Measure Gyre beside its rivals, run JMH and the scaling benchmarks, and write the results.")
public final class Report implements Callable<Integer> {
    private static final int ROUNDS = 9;
    private static final String JMH_OPTIONS = "-wi 3 -w 400ms -i 4 -r 300ms";
    private static final String BRIEF_JMH_OPTIONS = "-wi 0 -i 3 -r 50ms";

    @Option(names = "--out", paramLabel = "DIR", required = true, description = "Where to write the results.")
    private Path directory = Path.of("");

    @Option(names = "--short", description = "Only see that everything runs. The figures mean little.")
    private boolean isShort;

    @Option(
            names = "--only",
            paramLabel = "REGEX",
            description = "Measure only what has this in its label, such as 'Gyre: UDP round trip 64 B' or 'JMH'.")
    private @Nullable Pattern only;

    @Option(
            names = "--goals",
            paramLabel = "KEY",
            split = ",",
            completionCandidates = GoalKeys.class,
            description = "Measure only what these goals need: ${COMPLETION-CANDIDATES}.")
    private List<String> keys = new ArrayList<>();

    @Option(names = "--jvm", paramLabel = "OPTION", description = "An option for the JVMs of Gyre's two ends.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(
            names = "--profile",
            paramLabel = "COMMAND",
            description = "A shell command to run during an extra turn of 3 s at each of Gyre's scenarios."
                    + " $1 and $2 are the two process ids.")
    private @Nullable String profiler;

    @Option(names = "--rounds", paramLabel = "N", description = "Default: 9, or 1 with --short.")
    private @Nullable Integer rounds;

    @Option(names = "--render", description = "Measure nothing, and make the page again from the raw results.")
    private boolean onlyRenders;

    /** For the help. */
    static final class GoalKeys implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Goals.keys().iterator();
        }
    }

    private Report() {}

    public static void main(String[] args) {
        System.exit(
                new CommandLine(new Report()).setOverwrittenOptionsAllowed(true).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        if (!Goals.keys().containsAll(keys)) {
            System.err.println("The goals' keys are " + String.join(", ", Goals.keys()));
            return ExitCode.USAGE;
        }
        boolean isTheRestGood = true;
        if (!onlyRenders) {
            String automatic = Contenders.automaticTransport();
            List<Contender> contenders = chosen(Contenders.all(automatic));
            List<String> benchmarks = Microbenchmarks.chosen(this::isChosen);
            if (contenders.isEmpty() && benchmarks.isEmpty() && !Scaling.hasAny(this::isChosen)) {
                System.err.println("No label has '" + only + "' in it");
                return ExitCode.USAGE;
            }
            compare(contenders, automatic);
            isTheRestGood = Scaling.measure(directory, isShort, this::isChosen);
            isTheRestGood &= benchmarks.isEmpty() || runJmh(benchmarks);
        }
        List<Goal> goals = Goals.ALL.stream()
                .filter(goal -> goal.measure().labels().stream().allMatch(this::isChosen))
                .toList();
        var verdicts = new Verdicts(goals, Page.write(directory));
        System.out.println(verdicts.table());
        System.err.println("Wrote " + directory.resolve("README.md"));
        return verdicts.areAllMet() && isTheRestGood ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private void compare(List<Contender> contenders, String automatic) throws IOException {
        // A missing compiler or library should show at once, and before the last results are gone.
        contenders.forEach(contender -> Drivers.command(contender.partner().driver(), "lo", jvmOptions));
        Files.createDirectories(directory);
        Files.deleteIfExists(directory.resolve(Page.JMH));
        Scaling.deleteResults(directory);
        Files.writeString(directory.resolve(Page.MACHINE), Machine.describe(automatic));
        var results = new RawResults(directory);
        results.clear();
        try (var all = new Rounds(results, new Rounds.Settings(isShort, jvmOptions, profiler))) {
            all.run(contenders, rounds != null ? rounds : isShort ? 1 : ROUNDS);
        }
    }

    /** Returns false if JMH failed, which must not cost the other results their page. */
    private boolean runJmh(List<String> benchmarks) throws IOException {
        try {
            Microbenchmarks.measure(benchmarks, isShort ? BRIEF_JMH_OPTIONS : JMH_OPTIONS, directory.resolve(Page.JMH));
            return true;
        } catch (IllegalStateException e) {
            System.err.println("JMH failed: " + e.getMessage());
            return false;
        }
    }

    private List<Contender> chosen(List<Contender> all) {
        return all.stream()
                .map(contender -> contender.at(scenario -> isChosen(contender.label(scenario))))
                .filter(contender -> !contender.scenarios().isEmpty())
                .toList();
    }

    private boolean isChosen(String label) {
        return (only == null && keys.isEmpty())
                || (only != null && only.matcher(label).find())
                || Goals.withKeys(keys).stream().flatMap(Goal::labels).anyMatch(label::equals);
    }
}
