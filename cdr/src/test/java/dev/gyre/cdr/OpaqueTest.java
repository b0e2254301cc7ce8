package dev.gyre.cdr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import java.nio.ByteBuffer;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpaqueTest {
    private final DataType<DirectBuffer, DirectBuffer, Opaque.Builder> type = Opaque.named("Bytes");
    private final SampleEncoder<DirectBuffer, Opaque.Builder> encoder =
            WireType.of(type).newEncoder(DataRepresentation.XCDR1);
    private final SampleDecoder<DirectBuffer> decoder = type.newDecoder();
    private final UnsafeBuffer memory = new UnsafeBuffer(ByteBuffer.allocateDirect(64));

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void theViewHoldsExactlyTheBytesWritten(int length) {
        DirectBuffer sample = new UnsafeBuffer(new byte[] {1, 2, 3, 4, 5}, 0, length);

        int written = encoder.encode(sample, memory, 8, encoder.sizeOf(sample));

        assertThat(written % 4).isZero();
        assertThat(decoder.bind(memory, 8, written)).isTrue();
        assertThat(decoder.view()).isEqualByComparingTo(sample);
    }

    @Test
    void buffersThrowOnceUnbound() {
        Opaque.Builder builder = encoder.begin(memory, 0, 16);
        MutableDirectBuffer lent = builder.buffer();
        lent.putByte(0, (byte) 7);
        builder.length(1);
        decoder.bind(memory, 0, encoder.finish());
        assertThat(decoder.view().getByte(0)).isEqualTo((byte) 7);

        decoder.unbind();

        assertThatThrownBy(() -> lent.putByte(0, (byte) 1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(builder::buffer).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> decoder.view().getByte(0)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void refusesWhatDoesNotFit() {
        assertThatThrownBy(() -> encoder.begin(memory, 0, 16).length(13)).isInstanceOf(IndexOutOfBoundsException.class);
        memory.putByte(3, (byte) 3);
        assertThat(decoder.bind(memory, 0, 6)).isFalse();
    }
}
