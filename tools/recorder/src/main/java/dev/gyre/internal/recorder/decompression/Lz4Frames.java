package dev.gyre.internal.recorder.decompression;

import java.util.zip.DataFormatException;

/**
 * Decodes LZ4's frame format into one array, where a linked block finds the blocks before it at no cost. rosbag2 writes
 * linked blocks, which lz4-java and aircompressor cannot read, and commons-compress reads too slowly for a camera.
 */
final class Lz4Frames {
    private static final int MAGIC = 0x184D2204;
    private static final int SKIPPABLE_MAGIC = 0x184D2A50;

    // The bits of a frame's FLG byte.
    private static final int VERSION_MASK = 0xC0;
    private static final int VERSION_1 = 0x40;
    private static final int BLOCK_CHECKSUM = 0x10;
    private static final int CONTENT_SIZE = 0x08;
    private static final int CONTENT_CHECKSUM = 0x04;
    private static final int DICTIONARY = 0x01;

    private static final int MIN_MATCH = 4;

    /** Half a token with this value is continued in further bytes. */
    private static final int CONTINUED = 15;

    private final byte[] input;
    private final int inputEnd;
    private final byte[] output;
    private final int outputEnd;
    private int in;
    private int out;

    private Lz4Frames(byte[] input, int from, int length, byte[] output, int limit) {
        this.input = input;
        this.output = output;
        in = from;
        inputEnd = from + length;
        outputEnd = limit;
    }

    /** Returns how many bytes it wrote, which is at most {@code limit}. */
    static int decode(byte[] input, int from, int length, byte[] output, int limit) throws DataFormatException {
        var frames = new Lz4Frames(input, from, length, output, limit);
        while (frames.in < frames.inputEnd) {
            frames.frame();
        }
        return frames.out;
    }

    private void frame() throws DataFormatException {
        int magic = nextInt();
        if ((magic & ~0xF) == SKIPPABLE_MAGIC) {
            take(nextInt(), inputEnd);
            return;
        }
        check(magic == MAGIC, "a frame lacks the magic");
        int descriptor = take(2, inputEnd);
        int flags = input[descriptor];
        check((flags & VERSION_MASK) == VERSION_1, "a frame has an unknown version");
        check((flags & DICTIONARY) == 0, "a frame needs a dictionary");
        take((flags & CONTENT_SIZE) == 0 ? 0 : Long.BYTES, inputEnd);
        byte expected = (byte) (XxHash32.of(input, descriptor, in) >> 8);
        check(input[take(1, inputEnd)] == expected, "a frame's header does not match its checksum");

        int frameStart = out;
        for (int header = nextInt(); header != 0; header = nextInt()) {
            int start = take(header & Integer.MAX_VALUE, inputEnd);
            int end = in;
            in = start;
            if (header < 0) {
                copyLiterals(end - start, end);
            } else {
                block(end, frameStart);
            }
            if ((flags & BLOCK_CHECKSUM) != 0) {
                check(nextInt() == XxHash32.of(input, start, end), "a block does not match its checksum");
            }
        }
        if ((flags & CONTENT_CHECKSUM) != 0) {
            check(nextInt() == XxHash32.of(output, frameStart, out), "a frame does not match its checksum");
        }
    }

    /** Each sequence is some literals and then a match, but for the last, which has no match. */
    private void block(int end, int frameStart) throws DataFormatException {
        while (true) {
            int token = Byte.toUnsignedInt(input[take(1, end)]);
            copyLiterals(length(token >>> 4, end), end);
            if (in == end) {
                return;
            }
            int at = take(Short.BYTES, end);
            int distance = Byte.toUnsignedInt(input[at]) | (Byte.toUnsignedInt(input[at + 1]) << 8);
            check(distance > 0 && distance <= out - frameStart, "a match starts outside its frame");
            copyMatch(out - distance, length(token & CONTINUED, end) + MIN_MATCH);
        }
    }

    private int length(int inToken, int end) throws DataFormatException {
        int length = inToken;
        for (int more = inToken == CONTINUED ? 0xFF : 0; more == 0xFF; length += more) {
            checkRoom(length);
            more = Byte.toUnsignedInt(input[take(1, end)]);
        }
        return length;
    }

    private void copyLiterals(int length, int end) throws DataFormatException {
        checkRoom(length);
        System.arraycopy(input, take(length, end), output, out, length);
        out += length;
    }

    /** A match that overlaps its own output repeats, so each copy can be twice as long as the last. */
    private void copyMatch(int from, int length) throws DataFormatException {
        checkRoom(length);
        for (int end = out + length, step; out < end; out += step) {
            step = Math.min(end - out, out - from);
            System.arraycopy(output, from, output, out, step);
        }
    }

    private int nextInt() throws DataFormatException {
        return (int) XxHash32.INT.get(input, take(Integer.BYTES, inputEnd));
    }

    /** Passes over some bytes of the input, and returns where they start. */
    private int take(int length, int end) throws DataFormatException {
        check(length >= 0 && length <= end - in, "it ends too early");
        in += length;
        return in - length;
    }

    private void checkRoom(int length) throws DataFormatException {
        check(length <= outputEnd - out, "it expands to more than its stated size");
    }

    private static void check(boolean holds, String otherwise) throws DataFormatException {
        if (!holds) {
            throw new DataFormatException(otherwise);
        }
    }
}
