package dev.gyre.internal.bench.report;

import static dev.gyre.internal.bench.report.Scenario.Medium.LOOPBACK;
import static dev.gyre.internal.bench.report.Scenario.SMALL;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gyre.internal.bench.report.Pair.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Test
    void theDriversAnswersReachThePageThroughTheRawResults(@TempDir Path directory) throws IOException {
        var results = new RawResults(directory);
        results.clear();
        Files.writeString(directory.resolve(Page.MACHINE), "A machine\n");
        results.add(1, Contenders.GYRE, LOOPBACK.roundTrip(SMALL), outcome(550, "[1000,98],[2000,2]"));
        results.add(2, Contenders.GYRE, LOOPBACK.roundTrip(SMALL), outcome(550, "[1200,98],[2000,2]"));
        results.add(3, Contenders.GYRE, LOOPBACK.roundTrip(SMALL), outcome(150, "[300,100]"));
        results.add(1, Contenders.AERON, LOOPBACK.roundTrip(SMALL), outcome(150, "[550,100]"));
        results.addFailure(1, Contenders.FAST_DDS, LOOPBACK.roundTrip(SMALL), "no answer");
        results.add(1, Contenders.GYRE, LOOPBACK.paced(), outcome(550, "[100,100]"));
        results.add(2, Contenders.GYRE, LOOPBACK.paced(), outcome(550, "[100,90],[200,10]"));

        Page.write(directory);

        assertThat(Files.readString(directory.resolve("README.md")))
                .contains(
                        "| Gyre | 1.10 | 0.30 to 1.20 | 1.00 | 2.00 | 0.25 | 3 |",
                        "| Aeron | **0.55** † | 0.55 to 0.55 | 0.50 |",
                        "| Fast DDS | failed |",
                        "| Gyre | 0.10 | 0.10 | 0.20 | 0.10 to 0.20 | 0.20 | 0.20 | 200 |",
                        "- Round 1, Fast DDS, UDP round trip 64 B: `no answer`")
                .doesNotContain("{{", "NaN");
        assertThat(directory.resolve("latency-by-percentile.svg"))
                .content()
                .contains(">Gyre<")
                .doesNotContain("NaN");
    }

    @Test
    void theBusierEndAndTheOtherBenchmarksReachTheGoals(@TempDir Path directory) throws IOException {
        var results = new RawResults(directory);
        results.clear();
        Files.writeString(directory.resolve(Page.MACHINE), "A machine\n");
        String measurer = """
                {"samples_per_s": 1000, "line_before_ns": 550, "line_after_ns": 550, "latencies_ns": [[2000,100]],
                 "cpu_share": 0.04}""";
        Outcome outcome = Pair.outcome(JSON.readTree(measurer), JSON.readTree("{\"cpu_share\": 0.125}"), 0);
        results.add(1, Contenders.GYRE, LOOPBACK.imuAt1kHz(), outcome);
        Files.writeString(
                directory.resolve(Page.JMH),
                "[%s,%s]".formatted(jmh("read", "30,90,20"), jmh("readByHand", "10,20,21")));
        Files.writeString(directory.resolve("scaling.json"), """
                {"growth/UDP/IDLE_WRITERS/0": [{"us": 2}], "growth/UDP/IDLE_WRITERS/100": [{"us": 3}]}""");

        Page.write(directory);

        assertThat(Files.readString(directory.resolve("README.md")))
                .contains(
                        "UDP, % of a core | 12.5 | < 10.0 |  |  |  | **missed** |",
                        "| Gyre | **2.00** | 2.00 to 2.00 | 1.00 | 2.00 | 12.5 | 1 |",
                        "| Reading an `Imu`, × hand-written code | 1.50 | ≤ 2.00 | 1.20 |  |  | met |",
                        "| Building an `Imu`, × hand-written code |  | ≤ 2.00 | 1.20 |  |  | **not measured** |",
                        "writers of its topic, UDP, × beside none | 1.50 | ≤ 1.15 |  |  |  | **missed** |");
    }

    private static String jmh(String method, String iterations) {
        return """
                {"benchmark": "types.ImuBenchmark.%s", "mode": "avgt",
                 "primaryMetric": {"score": 1, "scoreError": 1, "scoreUnit": "ns/op", "rawData": [[%s]]},
                 "secondaryMetrics": {"gc.alloc.rate.norm": {"score": 0}}}""".formatted(method, iterations);
    }

    private static Outcome outcome(long lineNs, String latencies) throws IOException {
        String measurer = """
                {"samples_per_s": 1000, "line_before_ns": %d, "line_after_ns": %d, "latencies_ns": [%s],
                 "allocated_bytes_per_sample": 0}""".formatted(lineNs, lineNs, latencies);
        return Pair.outcome(JSON.readTree(measurer), JSON.readTree("{\"allocated_bytes_per_sample\": 0.251}"), 0);
    }
}
