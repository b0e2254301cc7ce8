package dev.gyre.internal.cli.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.internal.dynamic.Notation;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.std_msgs.msg.Int32;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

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
    void failsOnASilentTopic() {
        assertThat(scene.run(new HzCommand(), "/absent --duration 0.2")
                        .endsWith(1)
                        .errors())
                .contains("nothing publishes on /absent");
    }
}
