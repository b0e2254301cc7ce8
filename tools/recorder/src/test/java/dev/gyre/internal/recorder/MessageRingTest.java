package dev.gyre.internal.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.recorder.mcap.Mcaps.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MessageRingTest {
    @Test
    void eachMessageIsRemovedInOrderOrStillHeld() {
        var random = new Random(1);
        List<Message> added = new ArrayList<>();
        List<Message> seen = new ArrayList<>();
        MessageRing.Handler collect = (_, _, logTimeNs, _, payload) -> seen.add(Message.of(logTimeNs, payload));
        try (var ring = new MessageRing(1003)) {
            for (int i = 0; i < 5000; i++) {
                int length = i % 50 == 0 ? (int) ring.maxPayloadLength() : 5 + random.nextInt(i % 7 == 0 ? 900 : 60);
                added.add(new Message(i, i % 256, length));
                ring.add(1, i, i, i, added.getLast().payload(), collect);
                assertThat(seen.size()).isLessThan(added.size());
                if (random.nextInt(100) == 0) {
                    ring.forEach(collect);
                    ring.clear();
                }
            }
            ring.forEach(collect);
        }
        assertThat(seen).isEqualTo(added);
    }
}
