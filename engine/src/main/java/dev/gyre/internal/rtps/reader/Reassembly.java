package dev.gyre.internal.rtps.reader;

import dev.gyre.internal.codec.Data;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.codec.RtpsTime;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import org.agrona.BitUtil;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Copies DATA and DATA_FRAG into a slot: the one copy that a received payload gets. A fragment goes straight to its
 * offset, and the record of which have come is kept behind the payload.
 *
 * <pre>
 *  +---------+---------------+-------------------+--------------------------+
 *  | payload | fragment size | fragments missing | a bit for each, from LSB |
 *  +---------+---------------+-------------------+--------------------------+
 *            ^ aligned to 8  +4                  +8
 * </pre>
 */
final class Reassembly {
    private static final int MISSING_OFFSET = 4;
    private static final int BITMAP_OFFSET = 8;

    private Reassembly() {}

    static int capacity(int length, int fragmentSize) {
        int bitmapLength = Math.ceilDiv(Math.ceilDiv(length, fragmentSize), Long.SIZE) * Long.BYTES;
        return BitUtil.align(length, Long.BYTES) + BITMAP_OFFSET + bitmapLength;
    }

    /** A slot for the change that a submessage is all or part of, which is no longer than the sample limit. */
    static @Nullable Slot begin(SlotPool pool, Data data) {
        int length = (int) data.sampleSize();
        int capacity = data.isFragment() ? capacity(length, data.fragmentSize()) : length;
        Slot change = pool.acquire(capacity);
        if (change != null) {
            change.sequenceNumber = data.writerSn();
            if (data.payloadKind() != PayloadKind.DATA) {
                change.payloadKind = data.payloadKind();
            }
            change.length = length;
            if (data.isFragment()) {
                int record = record(change);
                change.buffer().setMemory(record, capacity - record, (byte) 0);
                change.buffer().putInt(record, data.fragmentSize());
                change.buffer().putInt(record + MISSING_OFFSET, fragments(change));
            }
        }
        return change;
    }

    /** Whether a submessage continues a partial change: it must be cut up in the same way. */
    static boolean continues(Slot partial, Data data) {
        return data.isFragment()
                && data.writerSn() == partial.sequenceNumber
                && data.sampleSize() == partial.length
                && data.fragmentSize() == partial.buffer().getInt(record(partial));
    }

    /** Returns whether the change is now complete. */
    static boolean add(Slot change, Receiver receiver, Data data) {
        if (receiver.timestampNs() != RtpsTime.NONE) {
            change.sourceTimestampNs = receiver.timestampNs();
        }
        if (data.inlineQos().length() > 0) {
            copyInlineQos(change, data);
        }
        int first = data.isFragment() ? (int) data.fragmentStartingNum() - 1 : 0;
        change.buffer()
                .putBytes(first * data.fragmentSize(), data.buffer(), data.payloadOffset(), data.payloadLength());
        return !data.isFragment() || markReceived(change, first, data.fragmentsInSubmessage());
    }

    /**
     * Fills a set with the next missing fragments from one number to another, and returns whether there are any.
     *
     * @param partial null if no fragment has come
     */
    static boolean findMissing(@Nullable Slot partial, long from, long to, NumberSet missing) {
        long last = partial == null ? to : Math.min(to, fragments(partial));
        long first = from;
        while (partial != null && first <= last && isReceived(partial, first)) {
            first += word(partial, first) == -1 ? Long.SIZE - (first - 1) % Long.SIZE : 1;
        }
        missing.reset(first);
        for (long fragment = first; fragment <= last && fragment < first + NumberSet.MAX_BITS; fragment++) {
            if (partial == null || !isReceived(partial, fragment)) {
                missing.add(fragment);
            }
        }
        return first <= last;
    }

    private static void copyInlineQos(Slot change, Data data) {
        InlineQos inlineQos = data.inlineQos();
        change.inlineQos(data.buffer(), inlineQos.offset(), inlineQos.length(), inlineQos.order());
        change.statusInfo = inlineQos.statusInfo();
        if (inlineQos.hasKeyHash()) {
            change.hasKeyHash = true;
            change.keyHashHigh = inlineQos.keyHashHigh();
            change.keyHashLow = inlineQos.keyHashLow();
        }
    }

    private static boolean markReceived(Slot change, int firstBit, int count) {
        UnsafeBuffer buffer = change.buffer();
        int record = record(change);
        int missing = buffer.getInt(record + MISSING_OFFSET);
        for (int bit = firstBit; bit < firstBit + count; bit++) {
            int offset = record + BITMAP_OFFSET + bit / Long.SIZE * Long.BYTES;
            long word = buffer.getLong(offset);
            missing -= (int) (~word >>> bit) & 1;
            buffer.putLong(offset, word | 1L << bit);
        }
        buffer.putInt(record + MISSING_OFFSET, missing);
        return missing == 0;
    }

    private static boolean isReceived(Slot partial, long fragment) {
        return (word(partial, fragment) >>> (fragment - 1) & 1) != 0;
    }

    private static long word(Slot partial, long fragment) {
        return partial.buffer()
                .getLong(record(partial) + BITMAP_OFFSET + (int) ((fragment - 1) / Long.SIZE) * Long.BYTES);
    }

    private static int fragments(Slot partial) {
        return Math.ceilDiv(partial.length, partial.buffer().getInt(record(partial)));
    }

    private static int record(Slot change) {
        return BitUtil.align(change.length, Long.BYTES);
    }
}
