package dev.gyre.interop.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataWriter;
import dev.gyre.WriteResult;
import dev.gyre.internal.testbed.Program;
import dev.gyre.interop.PeerBuild;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.geometry_msgs.msg.PointStamped;
import dev.gyre.ros2.sensors.SyncInput;
import dev.gyre.ros2.sensors.SyncOptions;
import dev.gyre.ros2.sensors.Synchronizer;
import dev.gyre.ros2.testing.TestRos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A synchronizer makes the sets of ROS's message_filters, each at the same message. {@code approximate_sets.cpp} has the notation. */
@Execution(ExecutionMode.CONCURRENT)
class ApproximateTimeIT {
    private static final int SCENARIOS = 300;
    private static final long MILLISECOND_NS = 1_000_000;

    private record Message(int topic, long stampNs, long arrivalNs) {}

    private record Scenario(
            int queueSize, long maxIntervalNs, double agePenalty, List<Long> minPeriodsNs, List<Message> messages) {
        /** Topics have their own rates, jitter, losses and delays. Coarse stamps make ties, and some come out of order. */
        static Scenario seeded(int seed) {
            var random = new Random(seed);
            long grainNs = new long[] {1, MILLISECOND_NS, 10 * MILLISECOND_NS}[seed % 3];
            boolean isDisordered = random.nextInt(5) == 0;
            List<Long> minPeriodsNs = new ArrayList<>();
            List<Message> messages = new ArrayList<>();
            for (int topic = 0; topic < 2 + 2 * (seed % 2); topic++) {
                long periodNs = random.nextLong(15, 120) * MILLISECOND_NS;
                long delayNs = random.nextLong(150 * MILLISECOND_NS);
                minPeriodsNs.add(random.nextInt(3) == 0 ? periodNs * random.nextInt(5, 12) / 10 : 0);
                for (long ns = random.nextLong(periodNs); ns < 2000 * MILLISECOND_NS; ns += periodNs) {
                    long stampNs = 1_700_000_000_000L * MILLISECOND_NS + ns + random.nextLong(periodNs / 3);
                    long lateNs = isDisordered && random.nextInt(10) == 0 ? random.nextLong(4 * periodNs) : 0;
                    if (random.nextInt(10) > 0) {
                        messages.add(new Message(topic, stampNs / grainNs * grainNs, stampNs + delayNs + lateNs));
                    }
                }
            }
            messages.sort(Comparator.comparingLong(Message::arrivalNs));
            return new Scenario(
                    new int[] {1, 2, 3, 5, 10, 100}[random.nextInt(6)],
                    random.nextLong(10, random.nextBoolean() ? 80 : 100_000) * MILLISECOND_NS,
                    new double[] {0.1, 0.1, 0, 1, 5}[random.nextInt(5)],
                    minPeriodsNs,
                    messages);
        }

        String line() {
            var line =
                    new StringBuilder(minPeriodsNs.size() + " " + queueSize + " " + maxIntervalNs + " " + agePenalty);
            minPeriodsNs.forEach(periodNs -> line.append(' ').append(periodNs));
            messages.forEach(message ->
                    line.append(' ').append(message.topic).append(' ').append(message.stampNs));
            return line.toString();
        }
    }

    @Test
    void seededStreamsGiveTheSameSets() throws IOException {
        Path build = PeerBuild.run("message-filters", """
                g++ -std=c++17 -DROSCONSOLE_MIN_SEVERITY=5 "$1/peers/approximate_sets.cpp" \
                    -lmessage_filters -lrostime -lrosconsole -o sets""");
        List<Scenario> scenarios =
                IntStream.range(0, SCENARIOS).mapToObj(Scenario::seeded).toList();
        Path file = Files.write(
                build.resolve("scenarios"),
                scenarios.stream().map(Scenario::line).toList());
        String output = Program.run(List.of(build.resolve("sets").toString(), file.toString()));
        List<String> expected = List.of(output.split("\n", -1));

        assertThat(output.chars().filter(c -> c == ';').count()).as("the sets").isGreaterThan(3000);
        try (var ros = TestRos.open()) {
            Node node = ros.node("fusion", NodeOptions.defaults().standardServices(false));
            List<DataWriter<PointStamped, PointStamped.Builder>> writers = IntStream.range(0, 4)
                    .mapToObj(topic -> node.publisher("t" + topic, PointStamped.TYPE, QosProfiles.DEFAULT))
                    .toList();
            for (int seed = 0; seed < SCENARIOS; seed++) {
                assertThat(setsOf(scenarios.get(seed), ros, node, writers))
                        .as("seed %d", seed)
                        .isEqualTo(expected.get(seed));
            }
        }
    }

    private static String setsOf(
            Scenario scenario, TestRos ros, Node node, List<DataWriter<PointStamped, PointStamped.Builder>> writers) {
        SyncOptions options = SyncOptions.defaults()
                .queueSize(scenario.queueSize)
                .maxInterval(Duration.ofNanos(scenario.maxIntervalNs))
                .agePenalty(scenario.agePenalty);
        var sets = new StringBuilder();
        var sent = new PointStamped();
        try (var synchronizer = Synchronizer.approximate(node, options)) {
            List<SyncInput<PointStamped.View>> inputs = IntStream.range(0, scenario.minPeriodsNs.size())
                    .mapToObj(topic -> synchronizer
                            .input("t" + topic, PointStamped.TYPE, QosProfiles.DEFAULT, PointStamped.View::header)
                            .minPeriod(Duration.ofNanos(scenario.minPeriodsNs.get(topic))))
                    .toList();
            synchronizer.start(() -> sets.append(inputs.stream()
                    .map(input -> " " + (int) input.view().point().x())
                    .collect(Collectors.joining("", (int) sent.point.x + ":", ";"))));
            ros.runUntilIdle();
            for (Message message : scenario.messages) {
                Times.set(sent.header.stamp, message.stampNs);
                assertThat(writers.get(message.topic).write(sent)).isEqualTo(WriteResult.WRITTEN);
                ros.runUntilIdle();
                sent.point.x++;
            }
        }
        return sets.toString();
    }
}
