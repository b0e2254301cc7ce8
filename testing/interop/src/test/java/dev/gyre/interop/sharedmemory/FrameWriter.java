package dev.gyre.interop.sharedmemory;

import dev.gyre.DataWriter;
import dev.gyre.Loan;
import dev.gyre.WriteResult;
import interop.Frame;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Writes frames of noise, numbered as the writer numbers them, by loan or from an object at random. */
final class FrameWriter {
    static final int MAX_SIZE = 3 << 20;

    private static final int CAMERAS = 3;
    private static final int FIXED_FIELDS_LENGTH = 64;
    private static final int OFFSETS = 1 << 16;
    private static final byte[] NOISE = noise();

    final DataWriter<Frame, Frame.Builder> endpoint;

    private final SplittableRandom random;
    private final Checksum checksum = new Checksum();
    private final Frame frame = new Frame();
    private volatile long written;

    FrameWriter(DataWriter<Frame, Frame.Builder> endpoint, SplittableRandom random) {
        this.endpoint = endpoint;
        this.random = random;
    }

    long written() {
        return written;
    }

    /** Returns false if the writer was held back. */
    synchronized boolean offer(int size) {
        int offset = random.nextInt(OFFSETS);
        frame.camera = random.nextInt(CAMERAS);
        frame.number = written + 1;
        frame.checksum = checksum.of(frame.number, NOISE, offset, size);
        WriteResult result = random.nextBoolean() ? lend(offset, size) : serialize(offset, size);
        if (result == WriteResult.WRITTEN) {
            written = frame.number;
        }
        return result == WriteResult.WRITTEN;
    }

    /** Waits for as long as the writer is held back. */
    void write(int count, int size) {
        for (int left = count; left > 0; ) {
            left -= offer(size) ? 1 : 0;
        }
    }

    private WriteResult lend(int offset, int size) {
        try (Loan<Frame.Builder> loan = endpoint.loan(FIXED_FIELDS_LENGTH + size)) {
            var payload = loan.builder()
                    .camera(frame.camera)
                    .number(frame.number)
                    .checksum(frame.checksum)
                    .payload();
            payload.buffer().putBytes(0, NOISE, offset, size);
            payload.size(size);
            return loan.publish();
        }
    }

    private WriteResult serialize(int offset, int size) {
        frame.payload = Arrays.copyOfRange(NOISE, offset, offset + size);
        return endpoint.write(frame);
    }

    /** A prime number of random bytes, repeated, because a JVM that has just started makes them slowly. */
    private static byte[] noise() {
        byte[] period = new byte[65_537];
        new SplittableRandom(0).nextBytes(period);
        byte[] noise = new byte[OFFSETS + MAX_SIZE];
        for (int offset = 0; offset < noise.length; offset += period.length) {
            System.arraycopy(period, 0, noise, offset, Math.min(period.length, noise.length - offset));
        }
        return noise;
    }
}
