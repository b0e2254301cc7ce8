package dev.gyre.ros2;

import static dev.gyre.ros2.RosSystem.PATIENCE;
import static dev.gyre.ros2.RosSystem.next;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.cdr.Opaque;
import dev.gyre.ros2.sensor_msgs.msg.Range;
import java.util.HexFormat;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Humble's Range has no variance. Here its bytes come from, and go to, endpoints that announce no type hash. */
class HumbleRangeTest {
    /** The stamp, the frame "s", INFRARED, a field of view of 0.5, limits of 1 and 4, and a range of 2. */
    private static final byte[] HUMBLE = HexFormat.ofDelimiter(" ")
            .parseHex(
                    "00 00 00 00 00 00 00 00 02 00 00 00 73 00 01 00 00 00 00 3f 00 00 80 3f 00 00 80 40 00 00 00 40");

    @RegisterExtension
    final RosSystem system = new RosSystem();

    @Test
    void aNodeReceivesIt() {
        var subscription = system.open().node("listener").subscription("sonar", Range.TYPE, QosProfiles.DEFAULT);
        Participant humble = system.open().participant();
        var writer = humble.writer(humble.topic("rt/sonar", Opaque.named(Range.TYPE.name())), Qos.reliable());
        assertThat(writer.waitForMatch(1, PATIENCE)).isTrue();

        assertThat(writer.write(new UnsafeBuffer(HUMBLE))).isEqualTo(WriteResult.WRITTEN);

        List<Float> values = next(subscription, range -> List.of(range.maxRange(), range.range(), range.variance()));
        assertThat(values).containsExactly(4f, 2f, 0f);
    }

    /** Both of Humble's middlewares ignore what follows the last member that they know. */
    @Test
    void whatANodePublishesStartsWithIt() {
        Participant humble = system.open().participant();
        var reader = humble.reader(humble.topic("rt/sonar", Opaque.named(Range.TYPE.name())), Qos.reliable());
        var publisher = system.open().node("talker").publisher("sonar", Range.TYPE, QosProfiles.DEFAULT);
        assertThat(publisher.waitForMatch(1, PATIENCE)).isTrue();

        var range = new Range();
        range.header.frameId = "s";
        range.radiationType = Range.INFRARED;
        range.fieldOfView = 0.5f;
        range.minRange = 1;
        range.maxRange = 4;
        range.range = 2;
        range.variance = 0.25f;
        assertThat(publisher.write(range)).isEqualTo(WriteResult.WRITTEN);

        byte[] start = next(reader, payload -> {
            byte[] bytes = new byte[HUMBLE.length];
            payload.getBytes(0, bytes);
            return bytes;
        });
        assertThat(start).isEqualTo(HUMBLE);
    }
}
