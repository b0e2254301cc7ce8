package dev.gyre.interop.sharedmemory;

import interop.Frame;
import java.util.zip.CRC32C;
import org.agrona.DirectBuffer;

/** Computes and verifies the checksum that {@code frame.idl} defines, for one thread at a time. */
final class Checksum {
    private final CRC32C crc = new CRC32C();
    private final byte[] chunk = new byte[16 << 10];

    int of(long number, byte[] bytes, int offset, int length) {
        begin(number);
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }

    /** Fails unless the view shows the whole of the frame with this number. */
    void verify(Frame.View frame, long number) {
        DirectBuffer payload = frame.payload().buffer();
        int size = frame.payload().size();
        begin(number);
        for (int offset = 0; offset < size; offset += chunk.length) {
            int length = Math.min(chunk.length, size - offset);
            payload.getBytes(offset, chunk, 0, length);
            crc.update(chunk, 0, length);
        }
        if (frame.number() != number || frame.checksum() != (int) crc.getValue()) {
            throw new AssertionError(
                    "Frame %d is torn: it shows number %d and %d bytes".formatted(number, frame.number(), size));
        }
    }

    private void begin(long number) {
        crc.reset();
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            crc.update((int) (number >>> shift));
        }
    }
}
