package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.cdr.ArrayBuilder;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.Opaque;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import sensor_msgs.msg.Image;

/** Generated types through the engine. */
class DeliveryTest {
    private static final ParticipantOptions OPTIONS =
            ParticipantOptions.defaults().localhostOnly(true).domain(93);
    private static final Qos QOS = Qos.reliable().transientLocal().keepAll();

    private final String topic = "images-" + UUID.randomUUID();

    @Test
    void pixelsFilledInALoanArrive() {
        try (Participant participant = Participant.open(OPTIONS)) {
            var images = participant.topic(topic, Image.TYPE);
            DataReader<Image.View> reader = participant.reader(images, QOS);
            try (var loan = participant.writer(images, QOS).loan(4096)) {
                ArrayBuilder.OfByte pixels = loan.builder().encoding("mono8").data();
                pixels.segment().asSlice(0, 3).fill((byte) 7);
                pixels.size(3);
                assertThat(loan.publish()).isEqualTo(WriteResult.WRITTEN);
            }
            assertThat(take(reader))
                    .singleElement()
                    .satisfies(image -> assertThat(image.data).containsExactly(7, 7, 7));
        }
    }

    @Test
    void aSampleWhoseLengthOverrunsIsDroppedAndCounted() {
        byte[] payload = Payloads.build(Image.TYPE, DataRepresentation.XCDR1, image -> image.height(5));
        UnsafeBuffer body = new UnsafeBuffer(payload, 4, payload.length - 4);
        try (Participant sender = Participant.open(OPTIONS);
                Participant receiver = Participant.open(OPTIONS)) {
            DataReader<Image.View> reader = receiver.reader(receiver.topic(topic, Image.TYPE), QOS);
            var writer = sender.writer(sender.topic(topic, Opaque.named(Image.TYPE.name())), QOS);
            body.putInt(body.capacity() - 4, Integer.MAX_VALUE);
            assertThat(writer.write(body)).isEqualTo(WriteResult.WRITTEN);
            body.putInt(body.capacity() - 4, 0);
            assertThat(writer.write(body)).isEqualTo(WriteResult.WRITTEN);

            assertThat(take(reader))
                    .singleElement()
                    .satisfies(image -> assertThat(image.height).isEqualTo(5));
            assertThat(reader.metrics().count(Counter.SAMPLES_MALFORMED)).isEqualTo(1);
        }
    }

    private static List<Image> take(DataReader<Image.View> reader) {
        List<Image> images = new ArrayList<>();
        while (images.isEmpty() && reader.waitForData(Duration.ofSeconds(30))) {
            reader.poll((view, _) -> images.add(view.copyTo(null)), 16);
        }
        return images;
    }
}
