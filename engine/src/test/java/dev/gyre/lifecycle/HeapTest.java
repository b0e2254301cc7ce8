package dev.gyre.lifecycle;

import static dev.gyre.testing.Readings.awaitAcknowledgments;
import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.BuiltinTopic;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.testing.ChildJvm;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The heap that an endpoint takes once it is matched and has been used, with what its peer knows of it. Topics exist before. */
@EnabledOnOs(OS.LINUX)
class HeapTest {
    private static final int MAX_BYTES = 10 << 10;

    @ParameterizedTest
    @EnumSource
    void anEndpointTakesTenKibibytesAtMost(Medium medium) throws IOException {
        String output = ChildJvm.run(
                Main.class,
                ChildJvm.GYRES_OPTIONS,
                "-Dmedium=" + medium,
                "-XX:+UseSerialGC",
                "-XX:MarkSweepDeadRatio=0",
                "-XX:TieredStopAtLevel=1",
                "-Xmx256m");
        assertThat(output.strip()).containsOnlyDigits();
        assertThat(Integer.parseInt(output.strip())).isBetween(1000, MAX_BYTES);
    }

    static final class Main {
        private static final int FIRST_TOPICS = 10;
        private static final int TOPICS = 200;
        private static final int SAMPLES = 20;

        static void main(String[] args) {
            Medium medium = Medium.valueOf(System.getProperty("medium"));
            var options = Loopback.options(medium);
            try (Participant publisher = Participant.open(options);
                    Participant subscriber = Participant.open(options)) {
                use(publisher, subscriber, medium, "first", FIRST_TOPICS);
                for (int i = 0; i < TOPICS; i++) {
                    publisher.topic("topic" + i, Reading.TYPE);
                    subscriber.topic("topic" + i, Reading.TYPE);
                }
                int known = 2 * (FIRST_TOPICS + TOPICS);
                for (Participant each : List.of(publisher, subscriber)) {
                    Loopback.await(
                            "topics", () -> each.discovered(BuiltinTopic.TOPIC).size() == known);
                }
                long before = usedHeap();
                use(publisher, subscriber, medium, "topic", TOPICS);
                System.out.println((usedHeap() - before) / (2 * TOPICS));
            }
        }

        private static void use(Participant publisher, Participant subscriber, Medium medium, String name, int topics) {
            List<DataWriter<Reading, Reading.Builder>> writers = new ArrayList<>();
            List<DataReader<Reading.View>> readers = new ArrayList<>();
            for (int i = 0; i < topics; i++) {
                writers.add(publisher.writer(publisher.topic(name + i, Reading.TYPE), Qos.reliable()));
                readers.add(subscriber.reader(subscriber.topic(name + i, Reading.TYPE), Qos.reliable()));
            }
            for (int i = 0; i < topics; i++) {
                awaitMatch(writers.get(i), 1);
                medium.checkCarries(writers.get(i));
                for (int value = 0; value < SAMPLES; value++) {
                    assertThat(writers.get(i).write(reading(0, value, 300))).isEqualTo(WriteResult.WRITTEN);
                    assertThat(take(readers.get(i), 1)).hasSize(1);
                }
            }
            writers.forEach(writer -> awaitAcknowledgments(writer));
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
