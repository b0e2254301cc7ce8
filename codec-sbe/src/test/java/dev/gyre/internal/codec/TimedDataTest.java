package dev.gyre.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class TimedDataTest {
    @Test
    void itsBytesAreTheMessageWriters() {
        var random = new SplittableRandom(1);
        MemorySegment memory = Arena.ofAuto().allocate(TimedData.LENGTH);
        for (int i = 0; i < 1000; i++) {
            int writerId = random.nextInt();
            long sn = random.nextLong(1, Rtps.MAX_SEQUENCE_NUMBER);
            long timestampNs = random.nextLong(RtpsTime.MAX_TIMESTAMP_NS);
            int length = Integer.BYTES * random.nextInt(16_000);
            var expected = new byte[TimedData.LENGTH];
            var message = new MessageWriter(new UnsafeBuffer(expected), ByteOrder.LITTLE_ENDIAN);
            message.infoTimestamp(timestampNs);
            message.data(EntityId.UNKNOWN, writerId, sn, PayloadKind.DATA, 0, length);

            TimedData.put(memory.address(), writerId, sn, timestampNs, length);
            byte[] actual = memory.toArray(ValueLayout.JAVA_BYTE);

            assertThat(actual).isEqualTo(expected);
        }
    }

    /** A flag that means nothing, on each INFO_TS, keeps the parser from its quick way. */
    @Test
    void theQuickWayAndBatchesGiveWhatTheGeneralParserDoes() {
        var random = new SplittableRandom(2);
        int batched = 0;
        for (int i = 0; i < 5000; i++) {
            List<Integer> starts = new ArrayList<>();
            byte[] message = samples(random, starts);
            int damaged = starts.get(random.nextInt(starts.size()));
            if (random.nextBoolean()) {
                message[damaged + random.nextInt(4, TimedData.LENGTH)] ^= (byte) (1 << random.nextInt(8));
            }
            int length = message.length - (random.nextInt(4) == 0 ? random.nextInt(TimedData.LENGTH) : 0);
            var quick = new Transcript(true);
            var each = new Transcript(false);
            var general = new Transcript(false);
            quick.parse(message, length);
            each.parse(message, length);
            starts.stream().filter(start -> start <= damaged).forEach(start -> message[start + 1] |= (byte) 0x80);
            general.parse(message, length);

            assertThat(quick.lines).isEqualTo(general.lines);
            assertThat(each.lines).isEqualTo(general.lines);
            batched += quick.batched;
        }
        assertThat(batched).isGreaterThan(5000);
    }

    /** Now and then the writer changes, a number is left out, or a sample has no timestamp of its own. */
    private static byte[] samples(SplittableRandom random, List<Integer> starts) {
        var buffer = new UnsafeBuffer(new byte[4096]);
        var message = new MessageWriter(buffer, ByteOrder.LITTLE_ENDIAN);
        message.header(1, 2);
        int writerId = 0x102;
        long sn = random.nextLong(1, 1L << 40);
        for (int left = random.nextInt(1, 20); left > 0; left--) {
            writerId += random.nextInt(10) == 0 ? 0x100 : 0;
            sn += random.nextInt(10) == 0 ? 2 : 1;
            if (starts.isEmpty() || random.nextInt(10) > 0) {
                starts.add(message.position());
                message.infoTimestamp(random.nextLong(RtpsTime.MAX_TIMESTAMP_NS));
            }
            int length = Integer.BYTES * random.nextInt(20);
            message.data(EntityId.UNKNOWN, writerId, sn, PayloadKind.DATA, 0, length);
            message.bytes(new UnsafeBuffer(new byte[length]), 0, length);
        }
        return Arrays.copyOf(buffer.byteArray(), message.position());
    }

    private static final class Transcript implements MessageParser.Handler {
        final List<String> lines = new ArrayList<>();
        int batched;

        private final boolean takesBatches;
        private String ids = "";

        Transcript(boolean takesBatches) {
            this.takesBatches = takesBatches;
        }

        void parse(byte[] message, int length) {
            boolean isValid = new MessageParser(3, 4, this).parse(new UnsafeBuffer(message), 0, length);
            lines.add("valid: " + isValid);
        }

        @Override
        public void onSubmessage(Receiver receiver, EntitySubmessage submessage) {
            ids = submessage.writerId() + " to " + submessage.readerId();
            if (submessage instanceof Data data && data.payloadKind() == PayloadKind.DATA && data.isUnderstood()) {
                add(data.writerSn(), receiver.timestampNs(), data.payloadOffset(), data.payloadLength());
            } else {
                lines.add(ids + submessage.getClass());
            }
        }

        @Override
        public boolean tryTake(SampleBatch batch) {
            int position = batch.offset();
            for (long sn = batch.firstSn(); takesBatches && sn <= batch.lastSn(); sn++, batched++) {
                int length = TimedData.payloadLength(batch.buffer(), position);
                assertThat(length).isLessThanOrEqualTo(batch.maxPayloadLength());
                add(sn, TimedData.timestampNs(batch.buffer(), position), position + TimedData.LENGTH, length);
                position += TimedData.LENGTH + length;
            }
            return takesBatches;
        }

        private void add(long sn, long timestampNs, int offset, int length) {
            lines.add("%s: %d at %d, %d + %d".formatted(ids, sn, timestampNs, offset, length));
        }
    }
}
