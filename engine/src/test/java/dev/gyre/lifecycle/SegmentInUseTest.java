package dev.gyre.lifecycle;

import static dev.gyre.testing.Readings.reader;
import static dev.gyre.testing.Readings.reading;
import static dev.gyre.testing.Readings.take;
import static dev.gyre.testing.Readings.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.testing.Loopback;
import dev.gyre.testing.Medium;
import dev.gyre.testing.Reading;
import dev.gyre.testing.Readings;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory that a channel still uses when its sample or loan ends is neither reused nor leaked. */
@Timeout(120)
class SegmentInUseTest {
    private static final int LENGTH = 1 << 20;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSampleThatAChannelIsSendingStaysWholeAndIsThenReleased(boolean isHeld) throws Exception {
        ParticipantOptions options = Loopback.options(Medium.SHARED_MEMORY);
        Pipe pipe = Pipe.open();
        ByteBuffer sent = ByteBuffer.allocate(LENGTH);
        String file;
        try (var subscriber = Participant.open(options);
                var publisher = Participant.open(options)) {
            var reader = reader(subscriber, Qos.reliable());
            var writer = writer(publisher, Qos.reliable());
            Medium.SHARED_MEMORY.checkCarries(writer);
            file = "%016x%016x".formatted(writer.guid().high(), writer.guid().low());
            assertThat(writer.write(reading(0, 1, LENGTH))).isEqualTo(WriteResult.WRITTEN);
            assertThat(reader.waitForData(Readings.PATIENCE)).isTrue();
            Consumer<Reading.View> send = view -> {
                ByteBuffer bytes = view.payload().segment().asByteBuffer();
                Thread.ofPlatform().start(() -> unchecked(() -> pipe.sink().write(bytes)));
                unchecked(() -> pipe.source().read(sent.limit(1)));
            };
            if (isHeld) {
                try (var sample = reader.take()) {
                    send.accept(sample.view());
                }
            } else {
                assertThat(reader.poll((view, _) -> send.accept(view), 1)).isOne();
            }
            for (long value = 2; value < 10; value++) {
                assertThat(writer.write(reading(0, value, LENGTH))).isEqualTo(WriteResult.WRITTEN);
                assertThat(take(reader, 1)).containsExactly(value);
            }
        }
        assertThat(mappings()).contains(file);

        for (sent.limit(LENGTH); sent.hasRemaining(); ) {
            pipe.source().read(sent);
        }
        assertThat(sent.array()).isEqualTo(reading(0, 1, LENGTH).payload);
        Loopback.await("the release", () -> !mappings().contains(file));
        pipe.sink().close();
        pipe.source().close();
    }

    @Test
    void aLoanThatAChannelIsFillingIsNotPublishedAndSpoilsNoOther() throws Exception {
        Pipe pipe = Pipe.open();
        try (var participant = Participant.open(Loopback.options(Medium.SHARED_MEMORY))) {
            var reader = reader(participant, Qos.reliable());
            var writer = writer(participant, Qos.reliable());
            Thread filling;
            try (var loan = writer.loan(1024)) {
                ByteBuffer bytes = loan.builder().payload().segment().asByteBuffer();
                filling = Thread.ofPlatform()
                        .start(() -> unchecked(() -> pipe.source().read(bytes)));
                Loopback.await(
                        "the read",
                        () -> Stream.of(filling.getStackTrace())
                                .anyMatch(frame -> frame.getMethodName().equals("read0")));
                assertThatIllegalStateException().isThrownBy(loan::publish).withMessageContaining("channel");
            }
            assertThat(writer.write(reading(0, 1, 1000))).isEqualTo(WriteResult.WRITTEN);
            pipe.sink().write(ByteBuffer.allocate(900));
            filling.join();

            assertThat(take(reader, 1)).containsExactly(1L);
        }
        pipe.sink().close();
        pipe.source().close();
    }

    private static String mappings() {
        return unchecked(() -> Files.readString(Path.of("/proc/self/maps")));
    }

    private static <T> T unchecked(Callable<T> call) {
        try {
            return call.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
