package dev.gyre.internal.recorder.decompression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.DataFormatException;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Lz4FramesTest {
    @ParameterizedTest
    @CsvSource({"0, false", "3, false", "1000, false", "150000, false", "150000, true"})
    void anotherEncodersFramesDecode(int length, boolean isLinked) throws Exception {
        byte[] plain = repetitive(length);

        assertThat(decode(encode(plain, isLinked), length)).isEqualTo(plain);
    }

    @Test
    void framesFollowEachOtherAndASkippableOneIsSkipped() throws Exception {
        var frames = new ByteArrayOutputStream();
        frames.write(encode(new byte[] {1, 2}, false));
        frames.write(new byte[] {0x53, 0x2A, 0x4D, 0x18, 1, 0, 0, 0, 9});
        frames.write(encode(new byte[] {3}, false));

        assertThat(decode(frames.toByteArray(), 3)).containsExactly(1, 2, 3);
    }

    @Test
    void everyCutAndEveryChangedByteIsRefused() throws IOException {
        byte[] frame = encode(repetitive(2000), true);
        for (int i = 1; i < frame.length; i++) {
            byte[] cut = Arrays.copyOf(frame, i);
            byte[] changed = frame.clone();
            changed[i] ^= 0x11;

            assertThatThrownBy(() -> decode(cut, 2000)).isInstanceOf(DataFormatException.class);
            assertThatThrownBy(() -> decode(changed, 2000)).isInstanceOf(DataFormatException.class);
        }
        assertThatThrownBy(() -> decode(frame, 1999)).hasMessageContaining("more than its stated size");
    }

    /** Noise, with matches that are near, far, and overlap themselves. */
    private static byte[] repetitive(int length) {
        var random = new Random(length);
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        for (int at = 20; at < length; at += random.nextInt(300)) {
            int distance = 1 + random.nextInt(random.nextBoolean() ? 8 : Math.min(at, 60_000));
            for (int end = Math.min(at + random.nextInt(600), length); at < end; at++) {
                bytes[at] = bytes[at - distance];
            }
        }
        return bytes;
    }

    private static byte[] encode(byte[] plain, boolean isLinked) throws IOException {
        var frame = new ByteArrayOutputStream();
        try (var out =
                new FramedLZ4CompressorOutputStream(frame, new Parameters(BlockSize.K64, true, true, isLinked))) {
            out.write(plain);
        }
        return frame.toByteArray();
    }

    private static byte[] decode(byte[] frames, int limit) throws DataFormatException {
        byte[] output = new byte[limit];
        return Arrays.copyOf(output, Lz4Frames.decode(frames, 0, frames.length, output, limit));
    }
}
