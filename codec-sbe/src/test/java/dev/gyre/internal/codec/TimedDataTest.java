package dev.gyre.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteOrder;
import java.util.SplittableRandom;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class TimedDataTest {
    @Test
    void itsBytesAreTheMessageWriters() {
        var random = new SplittableRandom(1);
        for (int i = 0; i < 1000; i++) {
            int writerId = random.nextInt();
            long sn = random.nextLong(1, Rtps.MAX_SEQUENCE_NUMBER);
            long timestampNs = random.nextLong(RtpsTime.MAX_TIMESTAMP_NS);
            int length = Integer.BYTES * random.nextInt(16_000);
            var expected = new byte[TimedData.LENGTH];
            var message = new MessageWriter(new UnsafeBuffer(expected), ByteOrder.LITTLE_ENDIAN);
            message.infoTimestamp(timestampNs);
            message.data(EntityId.UNKNOWN, writerId, sn, PayloadKind.DATA, 0, length);

            var actual = new byte[TimedData.LENGTH];
            TimedData.put(new UnsafeBuffer(actual), 0, writerId, sn, timestampNs, length);

            assertThat(actual).isEqualTo(expected);
        }
    }
}
