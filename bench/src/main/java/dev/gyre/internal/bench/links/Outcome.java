package dev.gyre.internal.bench.links;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Predicate;

/**
 * What crossed a link in one turn. Times are in milliseconds, and NaN if no sample came.
 *
 * @param goodput the share of the link that whole frames filled, from the first frame's writing to the last's
 */
record Outcome(
        double goodput,
        double oldestFrameMs,
        double quietP90Ms,
        double loadedP90Ms,
        long lostCommands,
        long lostFrames) {
    /** From the publisher's one line, and the subscriber's lines. */
    static Outcome of(JsonNode published, List<JsonNode> received, int megabitsPerSecond) {
        long loadedNs = published.required("loaded_ns").asLong();
        long lastNs = published.required("last_ns").asLong();
        Predicate<JsonNode> isFrame =
                sample -> sample.required("topic").asText().equals("frames");
        Predicate<JsonNode> isLoaded = sample -> sample.required("stamp_ns").asLong() >= loadedNs;
        long frames = received.stream()
                .filter(isFrame.and(sample -> sample.required("arrival_ns").asLong() <= lastNs))
                .count();
        double linkBytes = (lastNs - loadedNs) / 1e9 * megabitsPerSecond * 1e6 / Byte.SIZE;
        return new Outcome(
                frames * GyreEnd.FRAME_LENGTH / linkBytes,
                ageMs(received, isFrame, 1),
                ageMs(received, isFrame.negate().and(isLoaded.negate()), 0.9),
                ageMs(received, isFrame.negate().and(isLoaded), 0.9),
                published.required("commands").asLong()
                        - received.stream().filter(isFrame.negate()).count(),
                Math.max(
                        0,
                        published.required("frames").asLong()
                                - received.stream().filter(isFrame).count()));
    }

    private static double ageMs(List<JsonNode> samples, Predicate<JsonNode> counts, double quantile) {
        double[] ages = samples.stream()
                .filter(counts)
                .mapToDouble(sample -> (sample.required("arrival_ns").asLong()
                                - sample.required("stamp_ns").asLong())
                        / 1e6)
                .sorted()
                .toArray();
        return ages.length == 0 ? Double.NaN : ages[(int) (quantile * (ages.length - 1))];
    }
}
