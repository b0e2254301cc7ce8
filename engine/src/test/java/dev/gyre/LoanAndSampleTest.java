package dev.gyre;

import static dev.gyre.testing.Readings.checkedValue;
import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.takeAll;
import static dev.gyre.testing.Readings.write;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.cdr.Opaque;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import dev.gyre.testing.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** The lifetimes of what the application holds, and what misuse does. */
class LoanAndSampleTest {
    private record Pair(
            Simulation simulation,
            Participant participant,
            DataWriter<Reading, Reading.Builder> writer,
            DataReader<Reading.View> reader) {
        void deliver(long... values) {
            write(writer, 0, values);
            simulation.advanceMillis(1);
        }
    }

    @Test
    void loansPublishInAnyOrderAndAnUnpublishedOneLeavesNoTrace() {
        withPair(Qos.reliable().keepAll(), pair -> {
            try (var first = pair.writer.loan(64);
                    var second = pair.writer.loan(64);
                    var unused = pair.writer.loan(64)) {
                first.builder().value(1);
                second.builder().value(2);
                unused.builder().value(3);
                assertThat(List.of(second.publish(), first.publish())).containsOnly(WriteResult.WRITTEN);
            }
            write(pair.writer, 0, 4);
            assertThat(take(pair.reader, 3)).containsExactly(2L, 1L, 4L);
        });
    }

    @Test
    void aRefusedLoanCanBeOfferedAgain() {
        withPair(Qos.reliable().keepAll().maxSamples(1).maxBlockingTime(Duration.ZERO), pair -> {
            write(pair.writer, 0, 1);
            try (var loan = pair.writer.loan(64)) {
                loan.builder().value(2);
                assertThat(loan.publish()).isEqualTo(WriteResult.BACK_PRESSURED);
                assertThat(take(pair.reader, 1)).containsExactly(1L);
                Readings.awaitAcknowledgments(pair.writer);
                assertThat(loan.publish()).isEqualTo(WriteResult.WRITTEN);
            }
            assertThat(take(pair.reader, 1)).containsExactly(2L);
        });
    }

    @Test
    void aSpentLoanThrows() {
        withPair(Qos.reliable(), pair -> {
            Loan<Reading.Builder> loan = pair.writer.loan(64);
            Reading.Builder builder = loan.builder();
            assertThat(loan.publish()).isEqualTo(WriteResult.WRITTEN);
            assertThatIllegalStateException().isThrownBy(loan::publish);
            assertThatIllegalStateException().isThrownBy(loan::builder);
            assertThatIllegalStateException().isThrownBy(() -> builder.value(1));
            loan.close();
            try (var _ = pair.writer.loan(64)) {
                assertThatIllegalStateException().isThrownBy(loan::close);
            }
        });
    }

    @Test
    void loansAreLimitedAndAFailedOneCostsNothing() {
        withPair(Qos.reliable(), pair -> {
            assertThatIllegalArgumentException().isThrownBy(() -> pair.writer.loan(-1));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> pair.writer.loan(Limits.defaults().maxSampleLength() + 1));
            assertThatThrownBy(() -> {
                        try (var loan = pair.writer.loan(32)) {
                            loan.builder().payload(new byte[100]);
                        }
                    })
                    .isInstanceOf(IndexOutOfBoundsException.class);

            var loans = IntStream.range(0, DataWriter.MAX_LOANS)
                    .mapToObj(_ -> pair.writer.loan(64))
                    .toList();
            assertThatIllegalStateException()
                    .isThrownBy(() -> pair.writer.loan(64))
                    .withMessageContaining("64 loans");
            pair.deliver(1);
            loans.forEach(Loan::close);
            assertThat(takeAll(pair.reader)).containsExactly(1L);
        });
    }

    @Test
    void aHeldSampleNeverChangesAndOutlivesItsParticipant() {
        withPair(Qos.reliable(), pair -> {
            List<Sample<Reading.View>> held = new ArrayList<>();
            for (long value = 1; value <= 50; value++) {
                assertThat(pair.writer.write(reading(0, value, 3000))).isEqualTo(WriteResult.WRITTEN);
                pair.simulation.advanceMillis(1);
                if (value == 1) {
                    held.add(pair.reader.take());
                } else if (value == 2) {
                    pair.reader.poll((_, _) -> held.add(pair.reader.retain()), 1);
                }
            }
            Loan<Reading.Builder> loan = pair.writer.loan(64);
            pair.participant.close();

            assertThat(CompletableFuture.supplyAsync(() -> held.stream()
                                    .map(sample -> checkedValue(sample.view()))
                                    .toList())
                            .join())
                    .containsExactly(1L, 2L);
            held.forEach(Sample::close);
            loan.builder().value(1);
            assertThatIllegalStateException().isThrownBy(loan::publish).withMessage("The writer is closed");
            loan.close();
        });
    }

    @Test
    void aReleasedSampleAndAnEscapedViewThrow() {
        withPair(Qos.reliable().keepAll(), pair -> {
            pair.deliver(1, 2);
            Sample<Reading.View> sample = pair.reader.take();
            List<Reading.View> views = new ArrayList<>(List.of(sample.view()));
            List<SampleInfo> infos = new ArrayList<>(List.of(sample.info()));
            sample.close();
            pair.reader.poll(
                    (view, info) -> {
                        views.add(view);
                        infos.add(info);
                    },
                    1);

            assertThatIllegalStateException().isThrownBy(sample::close);
            assertThatIllegalStateException().isThrownBy(sample::view);
            assertThatIllegalStateException().isThrownBy(pair.reader::retain);
            assertThat(views)
                    .hasSize(2)
                    .allSatisfy(view -> assertThatIllegalStateException().isThrownBy(view::value));
            assertThat(infos)
                    .allSatisfy(info -> assertThatIllegalStateException().isThrownBy(info::writer));
        });
    }

    @Test
    void heldSamplesAreLimitedAndTheLimitLosesNothing() {
        withPair(Qos.reliable().keepAll(), pair -> {
            pair.deliver(Readings.range(0, DataReader.MAX_HELD_SAMPLES).stream()
                    .mapToLong(v -> v)
                    .toArray());
            Readings.awaitAcknowledgments(pair.writer);
            var held = IntStream.range(0, DataReader.MAX_HELD_SAMPLES)
                    .mapToObj(_ -> pair.reader.take())
                    .toList();
            assertThatIllegalStateException().isThrownBy(pair.reader::take).withMessageContaining("256 samples");
            held.forEach(Sample::close);
            assertThat(takeAll(pair.reader)).containsExactly(256L);
        });
    }

    @Test
    void aHandlerMayThrowPollOrClose() {
        withPair(Qos.reliable().keepAll(), pair -> {
            pair.deliver(1, 2, 3, 4);
            assertThatThrownBy(() -> pair.reader.poll(
                            (_, _) -> {
                                throw new ArithmeticException();
                            },
                            4))
                    .isInstanceOf(ArithmeticException.class);

            List<Long> values = new ArrayList<>();
            pair.reader.poll(
                    (view, _) -> {
                        assertThat(takeAll(pair.reader)).isEmpty();
                        pair.participant.close();
                        values.add(view.value());
                    },
                    4);
            assertThat(values).containsExactly(2L);
            assertThat(pair.reader.take()).isNull();
            assertThatIllegalStateException().isThrownBy(() -> reader(pair.participant, Qos.reliable()));
        });
    }

    @Test
    void badArgumentsAreRefusedAndLeaveTheParticipantWorking() {
        withPair(Qos.reliable(), pair -> {
            Participant participant = pair.participant;
            var bytes = new UnsafeBuffer(new byte[300]);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> participant.topic(Readings.TOPIC, Opaque.named("Other")));
            assertThatIllegalArgumentException().isThrownBy(() -> participant.topic("", Reading.TYPE));
            assertThatIllegalArgumentException().isThrownBy(() -> participant.topic("x".repeat(70_000), Reading.TYPE));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> reader(participant, Qos.reliable().userData(new byte[70_000])));
            assertThatIllegalArgumentException().isThrownBy(() -> Qos.reliable().keepLast(0));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> ParticipantOptions.defaults().domain(233));
            assertThatIllegalArgumentException().isThrownBy(() -> new WriteOptions().addInlineQos(1, bytes, 0, 4));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> new WriteOptions().addInlineQos(0x8001, bytes, 0, 253));
            assertThatIllegalArgumentException().isThrownBy(() -> new WriteOptions().sourceTimestampNs(Long.MAX_VALUE));
            pair.deliver(1);
            assertThat(takeAll(pair.reader)).containsExactly(1L);
        });
    }

    private static void withPair(Qos qos, Consumer<Pair> scenario) {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var pair = new Pair(simulation, participant, writer(participant, qos), reader(participant, qos));
            Readings.awaitMatch(pair.writer, 1);
            scenario.accept(pair);
        });
    }
}
