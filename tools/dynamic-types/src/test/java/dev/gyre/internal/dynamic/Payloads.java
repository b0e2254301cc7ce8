package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;

/** Shorthands for encoding and decoding. Buffers start out dirty, as the engine's do. */
final class Payloads {
    private Payloads() {}

    static <T> byte[] encode(DataType<T, ?, ?> type, T sample, DataRepresentation representation) {
        return encode(type, sample, representation, ByteOrder.LITTLE_ENDIAN);
    }

    static <T> byte[] encode(DataType<T, ?, ?> type, T sample, DataRepresentation representation, ByteOrder order) {
        SampleEncoder<T, ?> encoder = ((CdrType<T, ?, ?>) type).newEncoder(representation, order);
        int size = encoder.sizeOf(sample);
        UnsafeBuffer memory = dirty(size + 4);
        assertThat(encoder.encode(sample, memory, 4, size)).isEqualTo(size);
        return bytes(memory, 4, size);
    }

    static <B> byte[] build(DataType<?, ?, B> type, DataRepresentation representation, Consumer<B> steps) {
        SampleEncoder<?, B> encoder = WireType.of(type).newEncoder(representation);
        UnsafeBuffer memory = dirty(1 << 18);
        steps.accept(encoder.begin(memory, 0, memory.capacity()));
        return bytes(memory, 0, encoder.finish());
    }

    static <V> V view(DataType<?, V, ?> type, byte[] payload) {
        SampleDecoder<V> decoder = type.newDecoder();
        assertThat(decoder.bind(offHeap(payload), 0, payload.length))
                .as("valid")
                .isTrue();
        return decoder.view();
    }

    static <T, V, B> CdrType<T, V, B> interpreted(CdrType<T, V, B> type) {
        return new CdrType<>(type.shape(), type.newView(), type.newBuilder(), type.copy(), type::copyOf, null);
    }

    static boolean isValid(DataType<?, ?, ?> type, byte[] payload) {
        return type.newDecoder().bind(offHeap(payload), 0, payload.length);
    }

    /** A copy where compiled code reads it. The interpreter reads what is on the heap. */
    static UnsafeBuffer offHeap(byte[] bytes) {
        return new UnsafeBuffer(ByteBuffer.allocateDirect(bytes.length).put(bytes));
    }

    static UnsafeBuffer dirty(int capacity) {
        byte[] bytes = new byte[capacity];
        Arrays.fill(bytes, (byte) 0xa5);
        return offHeap(bytes);
    }

    static byte[] bytes(UnsafeBuffer memory, int offset, int length) {
        byte[] bytes = new byte[length];
        memory.getBytes(offset, bytes);
        return bytes;
    }

    static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replaceAll("\\s", ""));
    }
}
