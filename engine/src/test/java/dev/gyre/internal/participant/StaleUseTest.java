package dev.gyre.internal.participant;

import static dev.gyre.testing.Readings.awaitMatch;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Endpoint;
import dev.gyre.Loan;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.testing.ChildJvm;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Other threads go on using views and builders while their memory is reused, given back and closed. */
@EnabledOnOs(OS.LINUX)
class StaleUseTest {
    @Test
    void theJvmSurvives() throws IOException {
        assertThat(ChildJvm.run(
                        Main.class, ChildJvm.GYRES_OPTIONS, "-XX:-CreateCoredumpOnCrash", "-XX:+ErrorFileToStdout"))
                .contains("survived");
    }

    static final class Main {
        private static final int LIVES = 24;
        private static final int SAMPLES = 40;
        private static final int TICKS_TO_TRIM = 5;
        private static final AtomicLong USES = new AtomicLong();

        private static volatile Reading.View view;
        private static volatile DirectBuffer viewed;
        private static volatile Reading.Builder builder;
        private static volatile MutableDirectBuffer built;

        static void main(String[] args) throws Exception {
            byte[] bytes = new byte[1 << 20];
            misuse(() -> view.value(), () -> view.copyTo(null), () -> viewed.getBytes(0, bytes, 0, viewed.capacity()));
            misuse(
                    () -> builder.value(-1),
                    () -> builder.payload(bytes),
                    () -> built.setMemory(0, built.capacity(), (byte) -1));
            var random = new Random(1);
            for (int life = 0; life < LIVES; life++) {
                live(life % 2 == 0 ? Medium.UDP : Medium.SHARED_MEMORY, life % 4 < 2, random);
            }
            System.out.println(USES.get() > 0 ? "survived" : "nothing was used");
        }

        private static void misuse(Runnable... uses) {
            Thread.ofPlatform().daemon().start(() -> {
                for (int i = 0; ; i = (i + 1) % uses.length) {
                    try {
                        uses[i].run();
                        USES.incrementAndGet();
                    } catch (RuntimeException | OutOfMemoryError _) {
                        // Misuse throws.
                    }
                }
            });
        }

        private static void live(Medium medium, boolean isOneParticipant, Random random) throws Exception {
            var options = Loopback.options(medium);
            Participant publisher = Participant.open(options);
            Participant subscriber = isOneParticipant ? publisher : Participant.open(options);
            var reader = reader(subscriber, Qos.reliable());
            var writer = writer(publisher, Qos.reliable());
            awaitMatch(writer, 1);
            for (int i = 0; i < SAMPLES; i++) {
                pass(writer, reader, 8 << random.nextInt(19));
                if (i % 10 == 0) {
                    trim(writer);
                    trim(reader);
                }
            }
            List<AutoCloseable> parts = new ArrayList<>(List.of(reader, writer, publisher, subscriber));
            Collections.shuffle(parts, random);
            for (AutoCloseable part : parts) {
                part.close();
            }
        }

        /** The other threads spoil some samples, and make some calls throw. */
        private static void pass(DataWriter<?, Reading.Builder> writer, DataReader<Reading.View> reader, int length) {
            try (Loan<Reading.Builder> loan = writer.loan(length + 64)) {
                builder = loan.builder();
                var payload = builder.sensor(0).value(length).payload();
                built = payload.buffer();
                payload.size(length);
                var _ = loan.publish();
                reader.waitForData(Duration.ofMillis(20));
                reader.poll(
                        (taken, _) -> {
                            view = taken;
                            viewed = taken.payload().buffer();
                            LockSupport.parkNanos(1000);
                        },
                        SAMPLES);
            } catch (RuntimeException _) {
                // The next may get through.
            }
        }

        private static void trim(Endpoint endpoint) {
            for (int tick = 0; tick < TICKS_TO_TRIM; tick++) {
                ((AbstractEndpoint) endpoint).pool.trim();
            }
        }
    }
}
