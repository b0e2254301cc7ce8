package dev.gyre.internal.recorder;

import dev.gyre.internal.metrics.Log;
import dev.gyre.recorder.BagSelection;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * What a selection comes to in one bag.
 *
 * @param firstNs the earliest log time in it
 * @param lastNs the latest
 * @param unmatched the patterns that match no topic of the bag
 */
record Excerpt(List<StoredChannel> channels, long firstNs, long lastNs, List<String> unmatched) {
    /** Throws {@link IllegalArgumentException} if a pattern is invalid, or the selection lies outside the bag. */
    static Excerpt of(StoredBag bag, BagSelection selection) {
        return of(bag.storedChannels(), bag.startTimeNs(), bag.duration(), selection);
    }

    /** The same for a bag that is given by its channels and its times. */
    static Excerpt of(List<StoredChannel> all, long startTimeNs, Duration duration, BagSelection selection) {
        Predicate<StoredChannel> isNamed = anyOf(selection.topics(), all);
        if (!selection.topics().isEmpty() && all.stream().noneMatch(isNamed)) {
            throw new IllegalArgumentException(
                    "no topic of the bag matches " + String.join(" or ", selection.topics()));
        }
        if (selection.startOffset().isPositive() && selection.startOffset().compareTo(duration) > 0) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "the start offset is past the end of the bag, which lasts %.3f s",
                    duration.toMillis() / 1e3));
        }
        List<StoredChannel> channels = all.stream()
                .filter(selection.topics().isEmpty() ? _ -> true : isNamed)
                .filter(anyOf(selection.exclude(), all).negate())
                .toList();
        List<String> unmatched = Stream.concat(selection.topics().stream(), selection.exclude().stream())
                .filter(pattern -> all.stream().noneMatch(matcher(pattern, all)))
                .toList();
        long firstNs = after(startTimeNs, selection.startOffset());
        return new Excerpt(
                channels, firstNs, after(firstNs, selection.duration().minusNanos(1)), unmatched);
    }

    /** A mistyped exclusion would publish the very topic that was to be left out. */
    void warnOfUnmatched() {
        unmatched.forEach(pattern -> Log.warning("No topic of the bag matches " + pattern));
    }

    private static long after(long timeNs, Duration time) {
        long later = timeNs + TimeUnit.NANOSECONDS.convert(time);
        return later < timeNs ? Long.MAX_VALUE : later;
    }

    private static Predicate<StoredChannel> anyOf(List<String> patterns, List<StoredChannel> all) {
        return patterns.stream().map(pattern -> matcher(pattern, all)).reduce(_ -> false, Predicate::or);
    }

    /** A DDS name may hold any character, so what is a topic's name is not taken for an expression. */
    private static Predicate<StoredChannel> matcher(String pattern, List<StoredChannel> all) {
        if (all.stream().anyMatch(channel -> channel.isNamed(pattern))) {
            return channel -> channel.isNamed(pattern);
        }
        try {
            Predicate<String> matches = Pattern.compile(pattern).asMatchPredicate();
            return channel -> channel.names().anyMatch(matches);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "'%s' is neither a topic of the bag nor a regular expression: %s"
                            .formatted(pattern, e.getDescription()),
                    e);
        }
    }
}
