package dev.gyre.internal.cli.top;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.UdpTransport;
import dev.gyre.internal.cli.common.Figures;
import dev.gyre.internal.metrics.LatencyBuckets;
import dev.gyre.internal.monitor.Backlog;
import dev.gyre.internal.monitor.EndpointSnapshot;
import dev.gyre.internal.monitor.HostMetrics;
import dev.gyre.internal.monitor.Latencies;
import dev.gyre.internal.monitor.LinkSnapshot;
import dev.gyre.internal.monitor.Owner;
import dev.gyre.internal.monitor.ParticipantSnapshot;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class FramesTest {
    private static final Owner OWNER = new Owner(4711, "Driver\033[2J front --fast", true, 3, UdpTransport.IO_URING);
    private static final String LONG_NAME = "/robot/front_left/camera/color/image_rect_raw/compressed";

    @Test
    void aPlainFrameHasEveryFigure() {
        assertThat(TextFrames.plain(frame("scan")).stream().map(line -> line.replaceAll(" +", " ")))
                .containsExactly(
                        "participants: 1, writers: 0, readers: 1",
                        "pid 4711: stopped, 2048 bytes wait in its socket, 12.3k datagrams dropped by a full buffer",
                        "pid 4711 to 10.0.0.2: 18Mbit/s of 19.2Mbit/s, round trip 21.3ms, loss 1.2%",
                        "pid 4711 to 10.0.0.3\\u001b: 2kbit/s",
                        "TOPIC ROLE PID PROCESS DOMAIN PEERS VIA RATE QUEUE OLDEST P50 P99 MAX E2E50 E2E99 REPAIRS LOSSES",
                        "/scan sub 4711 Driver\\u001b[2J front 3 2 shm+io-uring 25/s 7/10 1.5s 1.01us 1.01us 1.01us 5.11ms 5.11ms 4"
                                + " 50 replaced, 9 overrun");
    }

    @Test
    void aWrongClockIsNamedAndMarksTheTimesThatItSpoils() {
        assertThat(String.join("\n", TextFrames.plain(frame("evil"))))
                .contains("pid 4711: a publisher's clock is at least 120min ahead of this host's, on ")
                .containsPattern("1.01us +\\? +\\? +4");
        assertThat(JsonFrames.objects(frame("--all"), 1).filter(json -> "reader".equals(json.get("kind"))))
                .extracting("e2e_p99_us", "clock_skew_us")
                .contains(tuple(5111.808, null), tuple(null, 7_200_000_000L));
    }

    @Test
    void prometheusGetsTotalsInSecondsAndNamesAsText() throws IOException {
        var out = new ByteArrayOutputStream();
        Frame frame = Frame.between(host(2), host(2), new Selection(), true, Path.of("shm"));
        PrometheusTextFormatWriter.create().write(out, PrometheusFrames.snapshots(frame));
        String text = out.toString(StandardCharsets.UTF_8);

        assertThat(text.replaceAll("domain=.*role=\"reader\",", "").lines())
                .contains(
                        "gyre_samples_received_total{topic=\"/scan\"} 100.0",
                        "gyre_samples_lost_total{topic=\"/scan\"} 0.0",
                        "gyre_queue_oldest_age_seconds{topic=\"/scan\"} 1.5",
                        "gyre_source_to_delivery_seconds_bucket{topic=\"/scan\",le=\"0.002\"} 0",
                        "gyre_source_to_delivery_seconds_bucket{topic=\"/scan\",le=\"0.01\"} 2",
                        "gyre_receive_to_delivery_seconds_count{topic=\"/scan\"} 3",
                        "gyre_clock_skew_seconds{topic=\"\uD83E\uDD16\\\\u000a\\\\u001b]0;evil\"} 7200.0");
        assertThat(text).doesNotContain("\033", "--fast", "gyre_samples_written_total{");
    }

    @Test
    void jsonHasNullForWhatIsNotKnownOfALink() {
        var links = JsonFrames.objects(frame("scan"), 1)
                .filter(json -> "link".equals(json.get("kind")))
                .toList();

        assertThat(links)
                .extracting("sent_bytes_per_s", "limit_bytes_per_s", "round_trip_us", "loss")
                .containsExactly(tuple(2_250_000L, 2_400_000L, 21_340L, 0.012), tuple(250L, null, null, null));
    }

    @Test
    void percentilesAreOfTheFrameUnlessTheyAreCumulative() {
        var selection = CommandLine.populateCommand(new Selection(), "scan");
        for (boolean isCumulative : List.of(false, true)) {
            Frame frame = Frame.between(host(1), host(2), selection, isCumulative, Path.of("shm"));
            assertThat(frame.rows().getFirst().latency().percentileNs(100) > 900_000)
                    .isEqualTo(isCumulative);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--sort rate            | compressed scan evil",
                "--sort e2e             | compressed scan evil",
                "--domain 3             | compressed scan evil",
                "--all --sort rate      | compressed scan evil setRequest",
                "--all set rt/scan      | scan setRequest",
                "--domain 4             | ''",
                "--pid 1 --pid 4711 cam | compressed"
            })
    void itShowsWhatIsAskedFor(String arguments, String endings) {
        assertThat(frame(arguments).rows().stream().map(row -> row.name().replaceAll("(?s).*\\W", "")))
                .containsExactlyElementsOf(endings.isEmpty() ? List.of() : List.of(endings.split(" ", -1)));
    }

    @Test
    void itFitsAnyTerminalAndPassesOnNoControlCode() {
        Frame frame = frame("--all");
        for (int width = 1; width < 200; width++) {
            for (int height = 0; height < 9; height++) {
                int limit = width;
                assertThat(TextFrames.fitted(frame, width, height))
                        .hasSizeLessThanOrEqualTo(height)
                        .allMatch(line -> line.codePointCount(0, line.length()) <= limit)
                        .allMatch(line -> line.chars().noneMatch(Character::isISOControl));
            }
        }
        assertThat(String.join("\n", TextFrames.fitted(frame, 80, 7)))
                .contains("~", "raw/compressed", "QUEUE", "OLDEST", "50 replaced", "2 more");
    }

    @ParameterizedTest
    @CsvSource({"0, 0ns", "999, 999ns", "999600, 1ms", "12345678, 12.3ms", "7200000000000, 7200s"})
    void timesHaveThreeDigits(long nanos, String text) {
        assertThat(Figures.time(nanos)).isEqualTo(text);
    }

    private static Frame frame(String arguments) {
        var selection = new Selection();
        new CommandLine(selection).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(arguments.split(" ", -1));
        return Frame.between(host(1), host(2), selection, false, Path.of("shm"));
    }

    /** Looks are two seconds apart. One slow sample came before the first. */
    private static HostMetrics host(int look) {
        List<EndpointSnapshot> endpoints = List.of(
                reader(1, "rt/scan", 50L * look, look),
                reader(2, "rt" + LONG_NAME, 900L * look, look),
                reader(3, "\uD83E\uDD16\n\033]0;evil", look, look),
                reader(4, "rq/node/setRequest", 0, look));
        List<LinkSnapshot> links = List.of(
                new LinkSnapshot("10.0.0.3\033", 500L * look, 1_000_000, false, 0, 0),
                new LinkSnapshot("10.0.0.2", 4_500_000L * look, 2_400_000, true, 21_340_000, 0.012));
        var participant = new ParticipantSnapshot(
                new Guid(1, 0), OWNER, Map.of(Counter.DATAGRAMS_DROPPED, 12_345L), 2048, 0, endpoints, links);
        return new HostMetrics(look * 2_000_000_000L, List.of(participant), List.of());
    }

    private static EndpointSnapshot reader(int id, String topic, long received, int look) {
        long[] buckets = new long[LatencyBuckets.COUNT];
        buckets[LatencyBuckets.indexOf(1_000_000)] = 1;
        buckets[LatencyBuckets.indexOf(1000)] = look;
        long[] fromSource = new long[LatencyBuckets.COUNT];
        fromSource[LatencyBuckets.indexOf(id * 5_000_000L)] = id == 3 ? 0 : look;
        long used = Math.min(received, 1);
        return new EndpointSnapshot(
                new Guid(1, id),
                OWNER,
                false,
                topic,
                "T",
                2,
                1,
                Map.of(Counter.SAMPLES_RECEIVED, received, Counter.SAMPLES_REPLACED, 50 * used, Counter.NACKS_SENT, 4L),
                new Backlog(7 * used, 10, false, Duration.ofMillis(1500), 0, 0, 9 * used),
                new Latencies(LongStream.of(buckets)),
                new Latencies(LongStream.of(fromSource)),
                id == 3 ? 7_200_000_000_000L : 0);
    }
}
