package dev.gyre.internal.cdr;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.xtypes.TypeDescriptor;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The engine's side of every {@link DataType}. The coders that it makes serve one thread at a time and allocate nothing
 * once warm. Every serialized payload starts with its four-byte encapsulation header.
 */
public interface WireType<T, V, B> extends DataType<T, V, B> {
    static <T, V, B> WireType<T, V, B> of(DataType<T, V, B> type) {
        if (type instanceof WireType<T, V, B> wire) {
            return wire;
        }
        throw new IllegalArgumentException(
                type.name() + " is not one of Gyre's types: use a generated class's TYPE, or Opaque.named");
    }

    SampleEncoder<T, B> newEncoder(DataRepresentation representation);

    @Override
    default int sizeOf(T sample, DataRepresentation representation) {
        return newEncoder(representation).sizeOf(sample);
    }

    @Override
    default V viewOf(T sample) {
        SampleEncoder<T, B> encoder = newEncoder(representations().getFirst());
        UnsafeBuffer payload = new UnsafeBuffer(new byte[encoder.sizeOf(sample)]);
        SampleDecoder<V> decoder = newDecoder();
        if (!decoder.bind(payload, 0, encoder.encode(sample, payload, 0, payload.capacity()))) {
            throw new IllegalArgumentException(decoder.cause());
        }
        return decoder.view();
    }

    /** Whether received samples need {@link Encapsulation#markVendor}. */
    default boolean dependsOnVendor() {
        return false;
    }

    /** What the type announces about itself. Without it, endpoints match by name. */
    default @Nullable TypeDescriptor descriptor() {
        return null;
    }

    /** Called only on keyed types. */
    KeyHasher newKeyHasher();
}
