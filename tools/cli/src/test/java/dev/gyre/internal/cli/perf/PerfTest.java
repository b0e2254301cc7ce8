package dev.gyre.internal.cli.perf;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.DataPath;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.cli.Processes;
import dev.gyre.internal.testbed.Jvm;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PerfTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @RegisterExtension
    final Processes processes = new Processes();

    @ParameterizedTest
    @CsvSource({"--size 64 --no-shm, socket", "--size 64, shm", "--size 4M, shm", "--size 1001 --touch, shm"})
    void pingAndPongMakeUnderAByteOfGarbageASample(String options, String transport) {
        Program pong = perf("pong --transport socket " + options);
        Program ping = perf("ping --transport socket " + options);

        JsonNode summary = afterWarmUp(ping, 50_000).terminate().summary();

        assertThat(summary.required("round_trips").asLong())
                .isPositive()
                .isLessThan(summary.required("samples").asLong());
        assertThat(new double[] {
                    summary.required("p50_us").asDouble(),
                    summary.required("p99_us").asDouble(),
                    summary.required("p999_us").asDouble(),
                    summary.required("max_us").asDouble()
                })
                .isSorted()
                .doesNotContain(0);
        assertMadeNoGarbage(summary);
        JsonNode answers = pong.terminate().summary();
        assertMadeNoGarbage(answers);
        assertCarriedBy(transport, summary, answers);
        assertThat(ping.errors() + pong.errors()).doesNotContain("UDP");
    }

    @ParameterizedTest
    @CsvSource({"--size 64 --no-shm, 5000000, socket", "--size 1M --no-shm, 15000, socket", "--size 64, 5000000, shm"})
    void anUnpacedStreamArrivesWholeWithUnderAByteOfGarbageASample(String options, long samples, String transport) {
        Program sub = perf("sub --transport socket " + options);

        assertStreamsWithoutGarbage(perf("pub --transport socket " + options), sub, samples, transport);
    }

    /** The writer's pool grows whenever its reader falls further behind than before, so the warm-up has it fill up. */
    @Test
    void largeSamplesThatAreWrittenAndReadInSharedMemoryMakeUnderAByteOfGarbageEach() {
        String options = " --transport socket --size 1M --touch --warm-up 3";
        Program sub = perf("sub" + options);
        Program pub = perf("pub" + options).awaitAtLeast("samples", 1);
        sub.signal("STOP");
        pub.await(
                "a second with no room",
                _ -> pub.jsonLines().getLast().required("samples_per_s").asDouble() == 0);
        sub.signal("CONT");

        assertStreamsWithoutGarbage(pub, sub, 60_000, "shm");
    }

    private static void assertStreamsWithoutGarbage(Program pub, Program sub, long samples, String transport) {
        JsonNode sent = afterWarmUp(pub, samples).terminate().summary();

        JsonNode received = assertGetsAll(sub, sent);
        assertCarriedBy(transport, sent, received);
        assertMadeNoGarbage(received);
        assertMadeNoGarbage(sent);
    }

    @Test
    void aPacedStreamArrivesWholeAtItsRate() {
        Program sub = perf("sub --transport nio --no-shm");
        JsonNode sent =
                afterWarmUp(perf("pub --size 1k --rate 200"), 400).terminate().summary();

        JsonNode received = assertGetsAll(sub, sent);

        assertThat(received.required("transport").asText()).isEqualTo("nio");
        assertThat(received.required("samples_per_s").asDouble()).isBetween(150.0, 250.0);
    }

    @Test
    void saysOnceWhyAGyrePeerIsOnUdp() {
        Program pong = briefPerf("pong --no-shm");
        Program ping = briefPerf("ping --transport nio");

        assertCarriedBy("nio", ping.awaitAtLeast("samples", 1).terminate().summary());
        assertThat(ping.errors()).containsOnlyOnce(DataPath.UDP_TURNED_OFF.description());
        assertThat(pong.terminate().awaitSuccess().errors()).doesNotContain("UDP");
    }

    @Test
    void aPeerThatSendsNothingDoesNotNameTheTransport() {
        Program sub = briefPerf("sub");
        briefPerf("pong --no-shm");
        sub.await("the idle peer", _ -> sub.errors().contains("UDP"));
        briefPerf("pub --rate 100");

        assertCarriedBy("shm", sub.awaitAtLeast("samples", 1).terminate().summary());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--no-shm"})
    void aStallCountsAgainstEveryPingThatItHeldUp(String option, @TempDir Path directory) throws Exception {
        Path file = directory.resolve("ping.hlog");
        Program pong = perf("pong " + option);
        Program ping = perf("ping --rate 1000 --warm-up 0 --hlog " + file);
        ping.awaitAtLeast("samples", 1);

        pong.signal("STOP");
        Thread.sleep(600);
        pong.signal("CONT");
        // On a busy machine the pings that are overdue take a while to go out.
        long answered = afterMoreSeconds(ping, 2)
                .jsonLines()
                .getLast()
                .required("samples")
                .asLong();
        JsonNode summary =
                ping.awaitAtLeast("samples", answered + 1000).terminate().summary();

        Histogram logged = read(file);
        assertThat(logged.getTotalCount())
                .isEqualTo(summary.required("round_trips").asLong());
        assertThat(logged.getCountBetweenValues(Duration.ofMillis(200).toNanos(), logged.getMaxValue()))
                .isGreaterThan(350);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--no-shm"})
    void subCountsTheGapsOfAnyMatchingWriter(String option) {
        Program sub = briefPerf("sub " + option);
        var options = ParticipantOptions.defaults().localhostOnly(true).domain(processes.domain());
        try (var participant = Participant.open(options)) {
            var writer = participant.writer(
                    participant.topic("DDSPerfRDataKS", KeyedSeq.TYPE),
                    Qos.reliable().keepAll());
            assertThat(writer.waitForMatch(1, PATIENCE)).isTrue();
            var sample = new KeyedSeq();
            for (int number : new int[] {7, 8, 12, 13, 10}) {
                sample.seq = number;
                assertThat(writer.write(sample)).isEqualTo(WriteResult.WRITTEN);
            }
            assertThat(writer.waitForAcknowledgments(PATIENCE)).isTrue();
        }

        JsonNode summary = sub.awaitAtLeast("samples", 5).terminate().summary();

        assertThat(summary.required("lost").asLong()).isEqualTo(3);
        assertThat(summary.required("out_of_order").asLong()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ping", "pong", "pub", "sub"})
    void aRoleWithoutAPeerEndsWithStatusOne(String role) {
        Program alone =
                processes.gyre(Jvm.BRIEF, "perf " + role + " --duration 0.5 --json --no-shm --best-effort --rate 5");

        assertThat(alone.awaitExit()).isEqualTo(1);
        assertThat(alone.jsonLines().getLast().required("samples").asLong()).isZero();
        assertThat(alone.errors()).contains("start 'gyre perf");
    }

    private Program perf(String arguments) {
        return perf(Jvm.OPTIMIZING, arguments);
    }

    private Program briefPerf(String arguments) {
        return perf(Jvm.BRIEF, arguments);
    }

    private Program perf(Jvm jvm, String arguments) {
        return processes
                .gyre(jvm, "perf " + arguments + " --json --duration 300")
                .patience(PATIENCE);
    }

    /** Waits for samples and not for time, since pools that grow and the compiler cost the same on a slow machine. */
    private static Program afterWarmUp(Program program, long samples) {
        List<JsonNode> warmUp =
                afterMoreSeconds(program.awaitAtLeast("samples", 1), 2).jsonLines();
        return program.awaitAtLeast(
                "samples", warmUp.getLast().required("samples").asLong() + samples);
    }

    private static JsonNode assertGetsAll(Program sub, JsonNode pubSummary) {
        long written = pubSummary.required("samples").asLong();
        JsonNode received = sub.awaitAtLeast("samples", written).terminate().summary();

        assertThat(received.required("samples").asLong()).isEqualTo(written);
        assertThat(received.required("lost").asLong()).isZero();
        assertThat(received.required("out_of_order").asLong()).isZero();
        return received;
    }

    private static Program afterMoreSeconds(Program program, int seconds) {
        return program.awaitAtLeast("second", program.jsonLines().size() + (long) seconds);
    }

    private static void assertCarriedBy(String transport, JsonNode... summaries) {
        assertThat(summaries)
                .extracting(summary -> summary.required("transport").asText())
                .containsOnly(transport);
    }

    private static void assertMadeNoGarbage(JsonNode summary) {
        assertThat(summary.required("allocated_bytes_per_sample").asDouble())
                .as("%s", summary)
                .isLessThan(1);
    }

    private static Histogram read(Path file) throws IOException {
        var total = new Histogram(3);
        try (var log = new HistogramLogReader(file.toFile())) {
            while (log.nextIntervalHistogram() instanceof Histogram interval) {
                total.add(interval);
            }
        }
        return total;
    }
}
