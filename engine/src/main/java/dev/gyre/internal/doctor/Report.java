package dev.gyre.internal.doctor;

import dev.gyre.Diagnosis;
import dev.gyre.Finding;
import dev.gyre.Finding.Code;
import dev.gyre.PolicyConflict;
import dev.gyre.internal.metrics.Log;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What each step has noted and found. All its text is safe to print. */
public final class Report implements Diagnosis {
    public enum Step {
        SETTINGS("Settings"),
        DISCOVERY("1. Discovery"),
        NAMES("2. Names and types"),
        QOS("3. QoS"),
        FLOW("4. Flow");

        private final String title;

        Step(String title) {
            this.title = title;
        }
    }

    /** Lets parts of the report stand out. */
    public record Markup(UnaryOperator<String> title, UnaryOperator<String> problem, UnaryOperator<String> allWell) {
        static final Markup PLAIN = new Markup(text -> text, text -> text, text -> text);
    }

    private record Problem(Step step, Code code, String message, String fix, Optional<PolicyConflict> conflict)
            implements Finding {
        @Override
        public String toString() {
            return wordFor(code) + ": " + message + " Fix: " + fix;
        }
    }

    private final Map<Step, List<String>> notes = new EnumMap<>(Step.class);
    private final List<Problem> problems = new ArrayList<>();
    private Step step = Step.DISCOVERY;

    /** Such as {@code qos-mismatch}. */
    public static String wordFor(Code code) {
        return code.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    @Override
    public List<Finding> findings() {
        return problems.stream()
                .sorted(Comparator.comparing(Problem::code))
                .map(Finding.class::cast)
                .toList();
    }

    public String format(Markup markup) {
        List<String> lines = new ArrayList<>();
        notes.forEach((each, texts) -> {
            lines.add(markup.title.apply(each.title));
            texts.forEach(text -> lines.add("   " + text));
            for (Problem problem : problems.stream().filter(p -> p.step == each).toList()) {
                lines.add(" " + markup.problem.apply("! " + wordFor(problem.code) + ": ") + problem.message);
                lines.add("   Fix: " + problem.fix);
            }
        });
        lines.add(
                problems.isEmpty()
                        ? markup.allWell.apply("No problem found.")
                        : markup.problem.apply(Words.count(problems.size(), "problem") + " found."));
        return String.join("\n", lines);
    }

    @Override
    public String toString() {
        return format(Markup.PLAIN);
    }

    /** Adds a problem that lies outside DDS. Its message starts with a variable's or a file's name. */
    public void addIgnoredSetting(String message, String fix) {
        notes.putIfAbsent(Step.SETTINGS, new ArrayList<>());
        problems.add(new Problem(Step.SETTINGS, Code.IGNORED_SETTING, finish(message), finish(fix), Optional.empty()));
    }

    void begin(Step next) {
        step = next;
        notes.put(next, new ArrayList<>());
    }

    boolean has(Code code) {
        return problems.stream().anyMatch(problem -> problem.code == code);
    }

    void note(String sentence) {
        Objects.requireNonNull(notes.get(step)).add(finish(sentence));
    }

    void add(Code code, String message, String fix) {
        problems.add(new Problem(step, code, finish(message), finish(fix), Optional.empty()));
    }

    void add(PolicyConflict conflict, String message, String fix) {
        problems.add(new Problem(step, Code.QOS_MISMATCH, finish(message), finish(fix), Optional.of(conflict)));
    }

    /** No sentence starts with a name, so its first letter can always be a capital. */
    private static String finish(String sentence) {
        return Log.printable(Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1));
    }
}
