package dev.gyre.internal.cli.bag;

import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.Results;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.recorder.TopicTally;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** What recording and playing print: progress once a second, and a summary. */
final class Reporter {
    /** How long a command works before it looks for a signal. */
    static final Duration SLICE = Duration.ofMillis(100);

    private static final long PERIOD_NS = TimeUnit.SECONDS.toNanos(1);

    private record TopicLine(String event, String topic, long messages, long lost) {}

    private final boolean isJson;
    private final Results results;
    private long lastNs = System.nanoTime() - PERIOD_NS;

    Reporter(DomainOptions domain) {
        this(domain.isJson());
    }

    Reporter(boolean isJson) {
        this.isJson = isJson;
        results = isJson ? Results.json() : Results.text();
    }

    static long messages(List<TopicTally> tallies) {
        return tallies.stream().mapToLong(TopicTally::messages).sum();
    }

    static long lost(List<TopicTally> tallies) {
        return tallies.stream().mapToLong(TopicTally::lost).sum();
    }

    static double seconds(Duration time) {
        return time.toSeconds() + time.toNanosPart() / 1e9;
    }

    boolean isProgressDue() {
        return System.nanoTime() - lastNs >= PERIOD_NS;
    }

    /** The figures are a command's own, which it adds to those that both have. */
    void progress(String text, List<TopicTally> tallies, Consumer<Results> figures) {
        lastNs = System.nanoTime();
        Messages.print(String.format(Locale.ROOT, "%s, %d messages, %d lost", text, messages(tallies), lost(tallies)));
        if (isJson) {
            print(Results.Event.PROGRESS, tallies, figures);
        }
    }

    void summary(List<TopicTally> tallies, Consumer<Results> figures) {
        for (TopicTally tally : tallies) {
            if (isJson) {
                Terminal.printJson(new TopicLine("topic", tally.topic(), tally.messages(), tally.lost()));
            } else {
                Terminal.println(String.format(
                        Locale.ROOT,
                        "%-27s %d messages, %d lost",
                        Terminal.printable(tally.topic()),
                        tally.messages(),
                        tally.lost()));
            }
        }
        print(Results.Event.SUMMARY, tallies, figures);
    }

    private void print(Results.Event event, List<TopicTally> tallies, Consumer<Results> figures) {
        results.begin(event).count("messages", messages(tallies)).count("lost", lost(tallies));
        figures.accept(results);
        results.print();
    }
}
