package dev.gyre.ros2.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataType;
import dev.gyre.internal.ros2.wire.Codec;
import dev.gyre.ros2.example_interfaces.msg.WString;
import dev.gyre.ros2.sensor_msgs.msg.JointState;
import dev.gyre.ros2.std_msgs.msg.Empty;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** Samples that a Jazzy node sent, in which ROS's encoding has something to get wrong. */
class RecordedSamplesTest {
    @Test
    void anEmptySequenceIsNotAlignedForItsElements() {
        assertAgrees(
                JointState.TYPE,
                Values.joints(),
                "00f1536515cd5b070a000000626173655f6c696e6b000000"
                        + "030000000900000073686f756c6465720000000006000000656c626f77000000060000007772697374000000"
                        + "03000000000000000000e03f000000000000f4bf0000000000000840"
                        + "00000000"
                        + "03000000000000000000244000000000008034c0000000000000c03f");
    }

    @Test
    void aWideStringHasFourBytesForEachUtf16Unit() {
        assertAgrees(WString.TYPE, Values.wide(), "0500000068000000e90000003ed8000016dd000021000000");
    }

    @Test
    void anEmptyMessageHoldsOneByte() {
        assertAgrees(Empty.TYPE, new Empty(), "00000000");
    }

    private static <T> void assertAgrees(DataType<T, ?, ?> type, T sample, String body) {
        var codec = new Codec<>(type);
        assertThat(codec.decode(HexFormat.of().parseHex("00010000" + body))).contains(sample);
        // The header's last byte counts the padding in Gyre's samples, and is zero in ROS's.
        assertThat(HexFormat.of().formatHex(codec.encode(sample))).matches("0001000[0-3]" + body);
    }
}
