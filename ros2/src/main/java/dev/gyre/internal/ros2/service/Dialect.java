package dev.gyre.internal.ros2.service;

import dev.gyre.DataWriter;
import dev.gyre.Guid;
import dev.gyre.SampleInfo;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * How a request and its reply are tied together. The two dialects have the same names, so they match and then misread
 * each other: each sample goes only to readers of its own.
 */
enum Dialect {
    /** Between the encapsulation header and the body come the client's own number and the request's, of 64 bits each. */
    CYCLONE,

    /** Fast DDS's, and Gyre's own: the inline QoS has a GUID and a sequence number. */
    INLINE;

    /** The number in an inline request, whose own sequence number serves instead. */
    static final long NO_NUMBER = -1L << Integer.SIZE;

    static final int IDENTITY_LENGTH = 24;

    private static final int CYCLONE_VENDOR = 0x0110;
    private static final int GYRE_VENDOR = 0x0000;
    private static final int PID_RELATED_SAMPLE_IDENTITY = 0x0083;

    /** All that Fast DDS 2.6 knows. Later versions take it only from their own kind. */
    private static final int PID_OLD_RELATED_SAMPLE_IDENTITY = 0x800f;

    /** Gyre's own, and so read only from a GUID with Gyre's vendor id. */
    private static final int PID_FRAME_KIND = 0x8040;

    private static final int ENCAPSULATION_LENGTH = 4;
    private static final int HEADER_LENGTH = 16;

    /** A GUID begins with its vendor's id, RTPS 2.5 section 9.3.1.5, and so tells even when its participant has left. */
    static Dialect of(Guid peer) {
        return vendorOf(peer) == CYCLONE_VENDOR ? CYCLONE : INLINE;
    }

    /** The options and the scratch buffer, of {@link #IDENTITY_LENGTH} bytes, are the caller's to reuse. */
    WriteResult write(DataWriter<DirectBuffer, ?> writer, Frame frame, WriteOptions options, UnsafeBuffer scratch) {
        if (this == CYCLONE) {
            var payload =
                    ByteBuffer.allocate(frame.payload().length + HEADER_LENGTH).order(ByteOrder.LITTLE_ENDIAN);
            payload.put(frame.payload(), 0, ENCAPSULATION_LENGTH)
                    .putLong(frame.client().low())
                    .putLong(frame.number());
            payload.put(frame.payload(), ENCAPSULATION_LENGTH, frame.payload().length - ENCAPSULATION_LENGTH);
            return writer.write(new UnsafeBuffer(payload), options);
        }
        scratch.putLong(0, frame.client().high(), ByteOrder.BIG_ENDIAN);
        scratch.putLong(8, frame.client().low(), ByteOrder.BIG_ENDIAN);
        scratch.putInt(16, (int) (frame.number() >> Integer.SIZE), ByteOrder.LITTLE_ENDIAN);
        scratch.putInt(20, (int) frame.number(), ByteOrder.LITTLE_ENDIAN);
        options.addInlineQos(PID_RELATED_SAMPLE_IDENTITY, scratch, 0, IDENTITY_LENGTH);
        options.addInlineQos(PID_OLD_RELATED_SAMPLE_IDENTITY, scratch, 0, IDENTITY_LENGTH);
        if (frame.kind() != Frame.Kind.MESSAGE) {
            scratch.putInt(0, frame.kind().code, ByteOrder.LITTLE_ENDIAN);
            options.addInlineQos(PID_FRAME_KIND, scratch, 0, Integer.BYTES);
        }
        return writer.write(new UnsafeBuffer(frame.payload()), options);
    }

    /** Empty if the sample is too short, or of an unknown kind. Without inline QoS, the client is its writer. */
    Optional<Frame> read(DirectBuffer sample, SampleInfo info) {
        int headerLength = this == CYCLONE ? HEADER_LENGTH : 0;
        if (sample.capacity() < ENCAPSULATION_LENGTH + headerLength) {
            return Optional.empty();
        }
        byte[] payload = new byte[sample.capacity() - headerLength];
        sample.getBytes(0, payload, 0, ENCAPSULATION_LENGTH);
        sample.getBytes(
                ENCAPSULATION_LENGTH + headerLength,
                payload,
                ENCAPSULATION_LENGTH,
                payload.length - ENCAPSULATION_LENGTH);
        if (this == CYCLONE) {
            ByteOrder order = (payload[1] & 1) != 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
            var client = new Guid(0, sample.getLong(ENCAPSULATION_LENGTH, order));
            return Optional.of(new Frame(client, sample.getLong(ENCAPSULATION_LENGTH + Long.BYTES, order), payload));
        }
        DirectBuffer identity = info.inlineQos(PID_RELATED_SAMPLE_IDENTITY);
        identity = identity == null ? info.inlineQos(PID_OLD_RELATED_SAMPLE_IDENTITY) : identity;
        if (identity == null || identity.capacity() < IDENTITY_LENGTH) {
            return Optional.of(new Frame(info.writer(), NO_NUMBER, payload));
        }
        ByteOrder order = info.inlineQosByteOrder();
        var client = new Guid(identity.getLong(0, ByteOrder.BIG_ENDIAN), identity.getLong(8, ByteOrder.BIG_ENDIAN));
        long number =
                (long) identity.getInt(16, order) << Integer.SIZE | Integer.toUnsignedLong(identity.getInt(20, order));
        return kindOf(info).map(kind -> new Frame(kind, client, number, payload));
    }

    private static Optional<Frame.Kind> kindOf(SampleInfo info) {
        DirectBuffer kind = vendorOf(info.writer()) == GYRE_VENDOR ? info.inlineQos(PID_FRAME_KIND) : null;
        return kind == null || kind.capacity() < Integer.BYTES
                ? Optional.of(Frame.Kind.MESSAGE)
                : Frame.Kind.of(kind.getInt(0, info.inlineQosByteOrder()));
    }

    private static long vendorOf(Guid peer) {
        return peer.high() >>> (Long.SIZE - Short.SIZE);
    }
}
