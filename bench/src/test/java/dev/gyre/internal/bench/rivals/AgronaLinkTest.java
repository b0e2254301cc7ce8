package dev.gyre.internal.bench.rivals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.gyre.cdr.SampleDecoder;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** The floor and Gyre must do the same work for their ratio to mean anything. */
class AgronaLinkTest {
    private final UnsafeBuffer bytes = new UnsafeBuffer(new byte[ImuValues.LENGTH]);
    private final SampleDecoder<Imu.View> decoder = Imu.TYPE.newDecoder();

    @Test
    void theFloorCarriesARealImuWithNoByteToSpare() {
        AgronaLink.store(bytes, 0, 7);

        assertThat(AgronaLink.load(bytes, 0)).isEqualTo(7);
        assertThat(decoder.bind(bytes, 0, ImuValues.LENGTH)).isTrue();
        assertThat(new ImuSamples().read(decoder.view())).isEqualTo(7);
        assertThat(decoder.bind(bytes, 0, ImuValues.LENGTH - 1)).isFalse();
    }

    @Test
    void bothReadTheFrameIdAndEveryDouble() {
        for (int index = 20; index < ImuValues.LENGTH; index += Double.BYTES) {
            AgronaLink.store(bytes, 0, 7);
            bytes.putByte(index, (byte) (bytes.getByte(index) ^ 1));

            assertThat(decoder.bind(bytes, 0, ImuValues.LENGTH)).isTrue();
            assertThatIllegalStateException().isThrownBy(() -> new ImuSamples().read(decoder.view()));
            assertThatIllegalStateException().isThrownBy(() -> AgronaLink.load(bytes, 0));
        }
    }
}
