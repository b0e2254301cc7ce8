package dev.gyre.internal.cli.perf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteOptions;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class PayloadTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int SEQ = 7;
    private static final int KEY = 3;
    /** A word and a tail, which needs padding. */
    private static final int LENGTH = 11;

    @Test
    void leavesTheBaggageAlone() {
        var payload = new Payload(false);

        assertThat(passThrough(payload).baggage).doesNotContain(SEQ);
        assertThat(payload.checksum()).isZero();
    }

    @Test
    void touchesEveryByteWhenAsked() {
        var payload = new Payload(true);

        assertThat(passThrough(payload).baggage).containsOnly(SEQ);
        assertThat(payload.checksum()).isEqualTo(0x0707_0707_0707_0707L + 3 * SEQ);
    }

    private static KeyedSeq passThrough(Payload payload) {
        var options = ParticipantOptions.defaults()
                .localhostOnly(true)
                .domainTag(UUID.randomUUID().toString());
        var received = new KeyedSeq();
        try (var participant = Participant.open(options)) {
            var topic = participant.topic("payload", KeyedSeq.TYPE);
            var reader = participant.reader(topic, Qos.reliable());
            var writer = participant.writer(topic, Qos.reliable());
            assertThat(writer.waitForMatch(1, PATIENCE)).isTrue();
            assertThat(payload.write(writer, SEQ, KEY, LENGTH, new WriteOptions()))
                    .isTrue();
            assertThat(reader.waitForData(PATIENCE)).isTrue();
            reader.poll(
                    (view, _) -> {
                        payload.read(view);
                        view.copyTo(received);
                    },
                    1);
        }
        assertThat(received.seq).isEqualTo(SEQ);
        assertThat(received.keyval).isEqualTo(KEY);
        assertThat(received.baggage).hasSize(LENGTH);
        return received;
    }
}
