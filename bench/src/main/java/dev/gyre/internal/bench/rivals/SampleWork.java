package dev.gyre.internal.bench.rivals;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.cli.perf.KeyedSeq;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Some of what any DDS writer and reader must do for a sample, for Aeron to do as well. What that costs Aeron bounds how
 * near a DDS can come to it. A message is a timestamp, and then the sample.
 */
final class SampleWork {
    private static final int PAYLOAD = Long.BYTES;
    private static final int ENCAPSULATION_LENGTH = 4;
    private static final int FIXED_LENGTH = 12;

    private final SampleEncoder<KeyedSeq, KeyedSeq.Builder> encoder =
            WireType.of(KeyedSeq.TYPE).newEncoder(DataRepresentation.XCDR1);
    private final SampleDecoder<KeyedSeq.View> decoder = KeyedSeq.TYPE.newDecoder();

    /** Whether the sample is built, validated and read as {@link KeyedSamples} does. Otherwise it is only its number. */
    private final boolean isTyped;

    SampleWork(boolean isTyped) {
        this.isTyped = isTyped;
    }

    static int messageLength(int size) {
        return PAYLOAD + ENCAPSULATION_LENGTH + size;
    }

    void write(MutableDirectBuffer message, int offset, int size, int number) {
        if (isTyped) {
            var baggage = encoder.begin(message, offset + PAYLOAD, ENCAPSULATION_LENGTH + size)
                    .seq(number)
                    .keyval(0)
                    .baggage();
            baggage.buffer();
            baggage.size(size - FIXED_LENGTH);
            encoder.finish();
        } else {
            message.putInt(offset + PAYLOAD, number);
        }
        message.putLong(offset, System.nanoTime());
    }

    /** Returns the sample's number. */
    int read(DirectBuffer message, int offset, int length) {
        if (!isTyped) {
            return message.getInt(offset + PAYLOAD);
        }
        if (!decoder.bind(message, offset + PAYLOAD, length - PAYLOAD)) {
            throw new IllegalStateException("The sample is malformed: " + decoder.cause());
        }
        int number = decoder.view().seq();
        decoder.unbind();
        return number;
    }
}
