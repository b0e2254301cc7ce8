package dev.gyre.internal.cli.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.internal.cli.flow.Flow;
import dev.gyre.internal.dynamic.Notation;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.std_msgs.msg.Int32;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HzTest {
    @RegisterExtension
    final Scene scene = new Scene();

    @Test
    void figuresFollowFromThePeriods() {
        Flow flow = new Flow();
        flow.addSample(100, 1_000_000);
        for (long periodMs : new long[] {10, 30, 10, 30}) {
            flow.addPeriod(periodMs * 1_000_000);
            flow.addSample(100, -4_000_000);
        }

        assertThat(Run.parse(Notation.JSON.format(flow.figures(3, 1)))).isEqualTo(Run.parse("""
                {"samples": 5, "rate_hz": 50.0, "published_hz": 100.0, "bytes_per_s": 5000, "min_period_ms": 10.0,
                 "max_period_ms": 30.0, "jitter_ms": 10.0, "mean_bytes": 100, "age_ms": -3.0, "max_age_ms": 1.0,
                 "p50_period_ms": 10.0, "p90_period_ms": 30.0, "p99_period_ms": 30.0, "p999_period_ms": 30.0,
                 "min_age_ms": -4.0, "p50_age_ms": -4.0, "p90_age_ms": 1.0, "p99_age_ms": 1.0, "p999_age_ms": 1.0,
                 "lost": 3, "dropped": 1}"""));
    }

    @Test
    void countsNeitherHistoryNorSamplesForOthers() {
        var writer = scene.writer("rt/count", Int32.TYPE, QosProfiles.LATCHED.keepLast(100));
        assertThat(writer.write(Scene.number(0))).isEqualTo(WriteResult.WRITTEN);
        Run hz = scene.run(new HzCommand(), "/count --json");
        Scene.matched(writer);

        WriteOptions forOthers =
                new WriteOptions().audience(Set.of(scene.ros().participant().guid()));
        for (int i = 1; i <= 10; i++) {
            assertThat(writer.write(Scene.number(i), i == 4 || i == 5 ? forOthers : new WriteOptions()))
                    .isEqualTo(WriteResult.WRITTEN);
        }
        hz.await(() ->
                hz.json().stream().mapToInt(line -> line.get("samples").asInt()).sum() >= 8);

        JsonNode summary = hz.signal().succeeds().json().getLast();
        assertThat(summary.get("event").asText()).isEqualTo("summary");
        assertThat(Stream.of("samples", "mean_bytes", "lost", "dropped")
                        .map(key -> summary.get(key).asInt()))
                .containsExactly(8, 8, 0, 0);
    }

    @Test
    void logsAndPlotsWhatItCountsAndSaysThatAClockIsAhead(@TempDir Path directory) throws IOException {
        Path log = Files.writeString(directory.resolve("count.hlog"), "old");
        Path plot = directory.resolve("count.svg");
        var writer = scene.writer("rt/count", Int32.TYPE, QosProfiles.LATCHED.keepLast(100));
        Run hz = scene.run(new HzCommand(), "/count --json --force --hlog", log.toString(), "--plot", plot.toString());
        Scene.matched(writer);

        for (int i = 1; i <= 10; i++) {
            long stampNs = scene.ros().participant().wallClockNs()
                    + Duration.ofHours(i == 10 ? 1 : -1).toNanos();
            assertThat(writer.write(Scene.number(i), new WriteOptions().sourceTimestampNs(stampNs)))
                    .isEqualTo(WriteResult.WRITTEN);
        }
        hz.awaitError("ahead of this host's");
        JsonNode summary = hz.signal().succeeds().json().getLast();

        assertThat(summary.get("min_age_ms").asDouble()).isCloseTo(-3.6e6, within(6e4));
        assertThat(summary.get("clock_skew_ms").asDouble()).isCloseTo(3.6e6, within(6e4));
        assertThat(hz.errors()).contains("lacks 1 of the ages");
        assertThat(plot).content().contains("/count", "10 samples", "percentile", "ahead");
        Map<String, Long> logged = new HashMap<>();
        try (var reader = new HistogramLogReader(log.toFile())) {
            while (reader.nextIntervalHistogram() instanceof Histogram interval) {
                logged.merge(interval.getTag(), interval.getTotalCount(), Long::sum);
            }
        }
        assertThat(logged).isEqualTo(Map.of("age", 9L, "period", 9L));
    }

    @ParameterizedTest
    @CsvSource({
        "--plot, old.svg, --force",
        "--hlog, old.svg, --force",
        "--plot, new.png, ends in .svg",
        "--plot, missing/new.svg, can be written",
        "--hlog, old.svg/new, can be written"
    })
    void refusesAFileBeforeItMeasures(String option, String name, String mention, @TempDir Path directory)
            throws IOException {
        Path old = Files.writeString(directory.resolve("old.svg"), "old");
        Run hz = scene.run(
                new HzCommand(), "/absent " + option, directory.resolve(name).toString());
        assertThat(hz.endsWith(2).errors()).contains(name, mention);
        assertThat(old).hasContent("old");
    }

    @Test
    void failsOnASilentTopicAndLeavesNoFile(@TempDir Path directory) {
        assertThat(scene.run(
                                new HzCommand(),
                                "/absent --duration 0.2 --hlog",
                                directory + "/a.hlog",
                                "--plot",
                                directory + "/a.svg")
                        .endsWith(1)
                        .errors())
                .contains("nothing publishes on /absent");
        assertThat(directory).isEmptyDirectory();
    }
}
