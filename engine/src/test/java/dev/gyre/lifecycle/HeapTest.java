package dev.gyre.lifecycle;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.BuiltinTopic;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.testing.ChildJvm;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The heap that an endpoint takes once it is matched and has been used, with what its participant knows of the peer. It
 * has a JVM to itself, and its peer is in the test's. Topics exist before.
 */
@EnabledOnOs(OS.LINUX)
class HeapTest {
    private static final int MAX_BYTES = 10 << 10;
    private static final int FIRST_TOPICS = 10;
    private static final int TOPICS = 200;
    private static final int SAMPLES = 20;

    @ParameterizedTest
    @CsvSource({"SHARED_MEMORY, true", "SHARED_MEMORY, false", "UDP, true", "UDP, false"})
    void anEndpointTakesTenKibibytesAtMost(Medium medium, boolean isWriter) throws Exception {
        ParticipantOptions options = Loopback.options(medium);
        try (Participant peer = Participant.open(options);
                var executor = Executors.newSingleThreadExecutor()) {
            Future<String> output = executor.submit(() -> ChildJvm.run(
                    Main.class,
                    ChildJvm.GYRES_OPTIONS,
                    "-Dmedium=" + medium,
                    "-Dwrites=" + isWriter,
                    "-Dtag=" + options.domainTag(),
                    "-Ddirectory=" + options.sharedMemoryDirectory(),
                    "-XX:+UseSerialGC",
                    "-XX:MarkSweepDeadRatio=0",
                    "-XX:TieredStopAtLevel=1",
                    "-Xmx256m"));
            makeTopics(peer);
            use(peer, medium, !isWriter, 0, FIRST_TOPICS);
            // The other JVM makes these endpoints only when it has looked at its heap.
            Loopback.await("the first endpoint that counts", () -> knowsEndpointOf(peer, FIRST_TOPICS));
            use(peer, medium, !isWriter, FIRST_TOPICS, TOPICS);

            assertThat(output.get().strip()).containsOnlyDigits();
            assertThat(Integer.parseInt(output.get().strip())).isBetween(1000, MAX_BYTES);
        }
    }

    private static boolean knowsEndpointOf(Participant participant, int topic) {
        return Stream.of(BuiltinTopic.PUBLICATION, BuiltinTopic.SUBSCRIPTION)
                .flatMap(kind -> participant.discovered(kind).stream())
                .anyMatch(endpoint -> endpoint.topicName().equals("topic" + topic));
    }

    private static void makeTopics(Participant participant) {
        IntStream.range(0, FIRST_TOPICS + TOPICS).forEach(i -> participant.topic("topic" + i, Reading.TYPE));
        int known = 2 * (FIRST_TOPICS + TOPICS);
        Loopback.await(
                "topics", () -> participant.discovered(BuiltinTopic.TOPIC).size() == known);
    }

    private static void use(Participant participant, Medium medium, boolean writes, int first, int count) {
        var topics = IntStream.range(first, first + count).mapToObj(i -> participant.topic("topic" + i, Reading.TYPE));
        if (writes) {
            topics.map(topic -> participant.writer(topic, Qos.reliable()))
                    .toList()
                    .forEach(writer -> {
                        awaitMatch(writer, 1);
                        medium.checkCarries(writer);
                        for (int value = 1; value <= SAMPLES; value++) {
                            assertThat(writer.write(reading(0, value, 300))).isEqualTo(WriteResult.WRITTEN);
                            awaitAcknowledgments(writer);
                        }
                    });
        } else {
            topics.map(topic -> participant.reader(topic, Qos.reliable()))
                    .toList()
                    .forEach(reader -> {
                        for (long last = 0; last < SAMPLES; ) {
                            last = take(reader, 1).getFirst();
                        }
                    });
        }
    }

    static final class Main {
        static void main(String[] args) {
            Medium medium = Medium.valueOf(System.getProperty("medium"));
            boolean writes = Boolean.getBoolean("writes");
            ParticipantOptions options = Loopback.options(medium)
                    .domainTag(System.getProperty("tag"))
                    .sharedMemoryDirectory(Path.of(System.getProperty("directory")));
            try (Participant participant = Participant.open(options)) {
                makeTopics(participant);
                use(participant, medium, writes, 0, FIRST_TOPICS);
                long before = usedHeap();
                use(participant, medium, writes, FIRST_TOPICS, TOPICS);
                System.out.println((usedHeap() - before) / TOPICS);
            }
        }

        private static long usedHeap() {
            System.gc();
            return ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getCollectionUsage() != null)
                    .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                    .sum();
        }
    }
}
