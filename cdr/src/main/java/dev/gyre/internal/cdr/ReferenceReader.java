package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.ValueReader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a struct or union within itself, by moving the reader that it shares with others at its {@link Nesting}. */
final class ReferenceReader extends Reader {
    private final Shape.Reference shape;
    private final Nesting nesting;
    private final boolean framed;
    private Nesting.@Nullable Shared lazyShared;
    private int position;
    private int limit;
    private int origin;

    ReferenceReader(Shape.Reference shape, Lease lease, boolean framed, Nesting nesting) {
        super(lease);
        this.shape = shape;
        this.framed = framed;
        this.nesting = nesting;
    }

    private Nesting.Shared shared() {
        if (lazyShared == null) {
            lazyShared = nesting.shared(shape, () -> Reader.of(shape.resolved(), lease, framed, nesting));
        }
        return lazyShared;
    }

    @Override
    int scan(Stream in, int position, int limit) {
        attach(in);
        if (nesting.isTooDeep()
                && !(in instanceof Output)) { // A default, which lies in an Output, has a depth of its own.
            return in.refuse(this, Flaw.TOO_DEEP);
        }
        this.position = position;
        this.limit = limit;
        this.origin = in.origin;
        Nesting.Shared shared = shared();
        shared.owner = this;
        return ((Reader) shared.node).scan(in, position, limit);
    }

    /** The shared reader, on this value. */
    Reader target() {
        Stream in = in();
        Nesting.Shared shared = shared();
        if (!shared.isOwnedBy(this)) {
            in.origin = origin;
            if (limit > in.limit || scan(in, position, limit) == MALFORMED) {
                throw new IllegalStateException("the view belongs to an earlier sample");
            }
        }
        return (Reader) shared.node;
    }

    @Override
    boolean hasValueOf(Reader other) {
        return target().hasValueOf(other);
    }

    @Override
    @Nullable
    String pathTo(Reader part) {
        String within =
                lazyShared != null && lazyShared.isOwnedBy(this) ? ((Reader) lazyShared.node).pathTo(part) : null;
        return within != null ? within : super.pathTo(part);
    }

    @Override
    public boolean has(int index) {
        return target().has(index);
    }

    @Override
    public Reader member(int index) {
        return target().member(index);
    }

    @Override
    public <V> V asView(Function<ValueReader, V> constructor) {
        return target().asView(constructor);
    }
}
