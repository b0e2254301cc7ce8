package dev.gyre.internal.cli.perf;

import dev.gyre.DataWriter;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * What the hot thread does with a sample's bytes. It writes only the fixed fields, so that the time is that of delivery,
 * unless it is told to touch the baggage too.
 */
public final class Payload {
    private final boolean touchesBaggage;
    private final Checksum checksum = new Checksum();

    public Payload(boolean touchesBaggage) {
        this.touchesBaggage = touchesBaggage;
    }

    /** Builds a sample in a loan, and publishes it. */
    public boolean write(
            DataWriter<KeyedSeq, KeyedSeq.Builder> writer, int seq, int key, int baggageLength, WriteOptions options) {
        int length = PerfNode.HEADER_LENGTH + PerfNode.MIN_SIZE + BitUtil.align(baggageLength, Integer.BYTES);
        try (var loan = writer.loan(length)) {
            var baggage = loan.builder().seq(seq).keyval(key).baggage();
            MutableDirectBuffer room = baggage.buffer();
            if (touchesBaggage) {
                room.setMemory(0, baggageLength, (byte) seq);
            }
            baggage.size(baggageLength);
            return loan.publish(options) == WriteResult.WRITTEN;
        }
    }

    /** Reads the baggage, if it is to be touched. */
    public void read(KeyedSeq.View sample) {
        if (touchesBaggage) {
            DirectBuffer bytes = sample.baggage().buffer();
            checksum.add(bytes, 0, bytes.capacity());
        }
    }

    /** The sum of all that has been read. */
    long checksum() {
        return checksum.value();
    }
}
