package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.ValueWriter;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a struct or union within itself, with the writer that it shares with others at its {@link Nesting}. */
final class ReferenceWriter extends Writer {
    private final Shape.Reference shape;
    private Nesting.@Nullable Shared lazyShared;

    ReferenceWriter(Place place, Shape.Reference shape) {
        super(place);
        this.shape = shape;
    }

    private Nesting.Shared shared() {
        if (lazyShared == null) {
            lazyShared = place.nesting().shared(shape, () -> Writer.of(place.target(shape)));
        }
        return lazyShared;
    }

    private Writer target() {
        Nesting.Shared shared = shared();
        if (!shared.isOwnedBy(this)) {
            throw out.refuse(
                    new IllegalStateException(path() + " is complete, since a later value of its depth was begun"));
        }
        return (Writer) shared.node;
    }

    @Override
    void onOpen() {
        if (place.nesting().isTooDeep()) {
            throw invalid(Flaw.TOO_DEEP.description);
        }
        shared().owner = this;
        target().open();
    }

    @Override
    void onClose() {
        target().close();
    }

    @Override
    void copy(Reader value) {
        target().copy(((ReferenceReader) value).target());
    }

    @Override
    public Writer member(int index) {
        return target().member(index);
    }

    @Override
    public <B> B asBuilder(Function<ValueWriter, B> constructor) {
        return target().asBuilder(constructor);
    }
}
