package dev.gyre.internal.bench.rivals;

import static dev.gyre.internal.bench.rivals.ImuValues.COVARIANCE;
import static dev.gyre.internal.bench.rivals.ImuValues.COVARIANCE_LENGTH;
import static dev.gyre.internal.bench.rivals.ImuValues.FRAME_ID;
import static dev.gyre.internal.bench.rivals.ImuValues.NANOSEC;
import static dev.gyre.internal.bench.rivals.ImuValues.W;
import static dev.gyre.internal.bench.rivals.ImuValues.X;
import static dev.gyre.internal.bench.rivals.ImuValues.Y;
import static dev.gyre.internal.bench.rivals.ImuValues.Z;
import static dev.gyre.internal.bench.rivals.ImuValues.bits;

import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.IntConsumer;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.MessageHandler;
import org.agrona.concurrent.UnsafeBuffer;
import org.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;

/** The floor for a spinning {@code Imu}: a bare Agrona ring each way, with the CDR stored and loaded in place by hand. */
final class AgronaLink implements Link {
    private static final int CAPACITY = 64 << 10;
    private static final int MESSAGE_TYPE = 1;
    private static final int CDR_LITTLE_ENDIAN = 0x0001_0000;
    /** The frame id has eight characters. */
    private static final long FRAME_ID_BYTES =
            new UnsafeBuffer(FRAME_ID.getBytes(StandardCharsets.US_ASCII)).getLong(0);

    private static final int SEC_OFFSET = 4;
    private static final int NANOSEC_OFFSET = 8;
    private static final int FRAME_ID_LENGTH_OFFSET = 12;
    private static final int FRAME_ID_OFFSET = 16;
    private static final int TERMINATOR_OFFSET = 24;
    private static final int DOUBLES_OFFSET = 28;

    private final IntConsumer receiver;
    private final OneToOneRingBuffer outgoing;
    private final OneToOneRingBuffer incoming;
    private final MessageHandler handler = this::onMessage;

    AgronaLink(Path directory, End end, IntConsumer receiver) {
        this.receiver = receiver;
        outgoing = ring(directory.resolve(end == End.MEASURER ? "ping" : "pong"));
        incoming = ring(directory.resolve(end == End.MEASURER ? "pong" : "ping"));
    }

    @Override
    public void prepare(Workload workload) {
        if (workload.isStream() || workload.size() != ImuValues.LENGTH) {
            throw new IllegalArgumentException("The Agrona ring carries only round trips of Imu samples");
        }
    }

    @Override
    public boolean isConnected() {
        return true;
    }

    @Override
    public boolean send(int number) {
        int index = outgoing.tryClaim(MESSAGE_TYPE, ImuValues.LENGTH);
        if (index < 0) {
            return false;
        }
        store(outgoing.buffer(), index, number);
        outgoing.commit(index);
        return true;
    }

    @Override
    public int poll() {
        return incoming.read(handler, 1);
    }

    @Override
    public void close() {}

    static void store(MutableDirectBuffer buffer, int start, int number) {
        buffer.putInt(start, CDR_LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN);
        buffer.putInt(start + SEC_OFFSET, number);
        buffer.putInt(start + NANOSEC_OFFSET, NANOSEC);
        buffer.putInt(start + FRAME_ID_LENGTH_OFFSET, Long.BYTES + 1);
        buffer.putLong(start + FRAME_ID_OFFSET, FRAME_ID_BYTES);
        buffer.putInt(start + TERMINATOR_OFFSET, 0);
        int index = storeVector(buffer, start + DOUBLES_OFFSET);
        buffer.putDouble(index, W);
        index = storeCovariance(buffer, index + Double.BYTES);
        index = storeCovariance(buffer, storeVector(buffer, index));
        storeCovariance(buffer, storeVector(buffer, index));
    }

    /** Returns the sample's number. */
    static int load(DirectBuffer buffer, int start) {
        long sum = buffer.getInt(start + NANOSEC_OFFSET);
        for (int offset = DOUBLES_OFFSET; offset < ImuValues.LENGTH; offset += Double.BYTES) {
            sum += bits(buffer.getDouble(start + offset));
        }
        ImuValues.check(buffer.getLong(start + FRAME_ID_OFFSET) == FRAME_ID_BYTES, sum);
        return buffer.getInt(start + SEC_OFFSET);
    }

    private void onMessage(int type, DirectBuffer buffer, int index, int length) {
        receiver.accept(load(buffer, index));
    }

    private static int storeVector(MutableDirectBuffer buffer, int index) {
        buffer.putDouble(index, X);
        buffer.putDouble(index + Double.BYTES, Y);
        buffer.putDouble(index + 2 * Double.BYTES, Z);
        return index + 3 * Double.BYTES;
    }

    private static int storeCovariance(MutableDirectBuffer buffer, int index) {
        for (int i = 0; i < COVARIANCE_LENGTH; i++) {
            buffer.putDouble(index + i * Double.BYTES, COVARIANCE[i]);
        }
        return index + COVARIANCE_LENGTH * Double.BYTES;
    }

    private static OneToOneRingBuffer ring(Path file) {
        return new OneToOneRingBuffer(Rendezvous.map(file, CAPACITY + RingBufferDescriptor.TRAILER_LENGTH));
    }
}
