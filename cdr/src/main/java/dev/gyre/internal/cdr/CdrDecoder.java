package dev.gyre.internal.cdr;

import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.spi.StructCodec;
import dev.gyre.cdr.spi.ValueReader;
import java.util.Objects;
import java.util.function.Function;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Shows a payload through compiled code if it can, and else through the interpreter, which it makes when first needed. */
final class CdrDecoder<V> implements SampleDecoder<V> {
    private final CdrType<?, ?, ?> type;
    private final V view;
    private final @Nullable StructCodec<?, V, ?> codec;
    private final @Nullable CompiledReading<V> compiled;
    private @Nullable PayloadReader lazyInterpreter;

    /** Whether the view reads from the interpreter. */
    private boolean interpreting;

    CdrDecoder(CdrType<?, ?, ?> type, StructCodec<?, V, ?> codec) {
        this.type = type;
        this.codec = codec;
        this.compiled = new CompiledReading<>(codec, type);
        this.view = compiled.view;
    }

    CdrDecoder(CdrType<?, ?, ?> type, Function<ValueReader, V> newView) {
        this.type = type;
        this.codec = null;
        this.compiled = null;
        this.lazyInterpreter = new PayloadReader(type.shape(), type.dialects());
        this.interpreting = true;
        this.view = newView.apply(lazyInterpreter.root);
    }

    @Override
    public V view() {
        return view;
    }

    @Override
    public boolean bind(DirectBuffer buffer, int offset, int length) {
        if (compiled == null || !compiled.bind(buffer, offset, length)) {
            return startInterpreting().bind(buffer, offset, length);
        }
        if (interpreting) {
            stopInterpreting();
        }
        return true;
    }

    @Override
    public boolean bindKey(DirectBuffer buffer, int offset, int length) {
        unbind();
        return startInterpreting().bindKey(buffer, offset, length);
    }

    @Override
    public String cause() {
        return interpreter().cause();
    }

    @Override
    public void unbind() {
        if (interpreting) {
            interpreter().unbind();
        } else {
            Objects.requireNonNull(compiled).unbind();
        }
    }

    private PayloadReader startInterpreting() {
        interpreting = true;
        return interpreter();
    }

    private void stopInterpreting() {
        interpreting = false;
        interpreter().unbind();
    }

    private PayloadReader interpreter() {
        if (lazyInterpreter == null) {
            lazyInterpreter = new PayloadReader(type.shape(), type.dialects());
            Objects.requireNonNull(codec).fallBackOn(view, lazyInterpreter.root);
        }
        return lazyInterpreter;
    }
}
