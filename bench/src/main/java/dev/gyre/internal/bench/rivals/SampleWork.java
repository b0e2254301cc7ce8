package dev.gyre.internal.bench.rivals;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.cli.perf.KeyedSeq;
import java.util.concurrent.atomic.AtomicBoolean;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Some of what a DDS writer and reader must do for a sample, for Aeron to do as well. The message keeps its length, so
 * the timestamp and the encapsulation header take the place of some of the sample's bytes.
 */
final class SampleWork {
    /** Each adds to the one before. */
    enum Level {
        /** The writer reads the clock, and stores the time. */
        STAMPED,
        /** Each write and each poll that finds a sample takes a lock, since threads may share a DDS endpoint. */
        GUARDED,
        /** The sample is built, validated and read as {@link KeyedSamples} does. Otherwise it is only its number. */
        TYPED
    }

    private static final int PAYLOAD = Long.BYTES;
    private static final int ENCAPSULATION_LENGTH = 4;
    private static final int FIXED_LENGTH = 12;

    private final SampleEncoder<KeyedSeq, KeyedSeq.Builder> encoder =
            WireType.of(KeyedSeq.TYPE).newEncoder(DataRepresentation.XCDR1);
    private final SampleDecoder<KeyedSeq.View> decoder = KeyedSeq.TYPE.newDecoder();
    private final AtomicBoolean isWriting = new AtomicBoolean();
    private final AtomicBoolean isReading = new AtomicBoolean();
    private final boolean isGuarded;
    private final boolean isTyped;

    SampleWork(Level level) {
        isGuarded = level != Level.STAMPED;
        isTyped = level == Level.TYPED;
    }

    void write(MutableDirectBuffer message, int offset, int length, int number) {
        lock(isWriting);
        if (isTyped) {
            var baggage = encoder.begin(message, offset + PAYLOAD, length - PAYLOAD)
                    .seq(number)
                    .keyval(0)
                    .baggage();
            baggage.buffer();
            baggage.size(length - PAYLOAD - ENCAPSULATION_LENGTH - FIXED_LENGTH);
            encoder.finish();
        } else {
            message.putInt(offset + PAYLOAD, number);
        }
        message.putLong(offset, System.nanoTime());
        isWriting.setRelease(false);
    }

    /** Returns the sample's number. */
    int read(DirectBuffer message, int offset, int length) {
        if (!isReading.getPlain()) {
            lock(isReading);
        }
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

    void onPolled() {
        isReading.setRelease(false);
    }

    private void lock(AtomicBoolean isLocked) {
        if (isGuarded && !isLocked.compareAndSet(false, true)) {
            throw new IllegalStateException("Two threads use one link");
        }
    }
}
