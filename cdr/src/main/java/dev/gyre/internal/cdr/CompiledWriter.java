package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.StructCodec;
import dev.gyre.cdr.spi.ValueWriter;
import java.util.function.Function;

/** A compiled builder, as the element of a {@link ListWriter}. */
final class CompiledWriter<B> extends Writer {
    private final StructCodec<?, ?, B> codec;
    private final B builder;

    CompiledWriter(StructCodec<?, ?, B> codec, Place place) {
        super(place);
        this.codec = codec;
        this.builder = codec.newBuilder(place);
    }

    @Override
    void onOpen() {
        codec.open(builder);
    }

    @Override
    void onClose() {
        codec.close(builder);
    }

    @Override
    void copy(Reader value) {
        throw new UnsupportedOperationException("a compiled builder copies views itself");
    }

    @Override
    @SuppressWarnings("unchecked") // The constructor is that of the codec's builder.
    public <C> C asBuilder(Function<ValueWriter, C> constructor) {
        return (C) builder;
    }
}
