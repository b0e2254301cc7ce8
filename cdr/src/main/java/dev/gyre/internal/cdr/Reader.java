package dev.gyre.internal.cdr;

import dev.gyre.cdr.Float128;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.spi.CdrInput;
import dev.gyre.cdr.spi.TryConstruct;
import dev.gyre.cdr.spi.ValueReader;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A node in a tree that mirrors a type. One pass over a payload both validates it and leaves each node knowing where
 * its value lies.
 */
abstract class Reader implements ValueReader {
    static final int MALFORMED = -1;

    private static final Stream UNBOUND = new Stream();

    final Lease lease;

    /** Whether a value over its bound is cut to it. */
    boolean trims;

    /** Whether {@link #scanExcusing} last met a value that is to be replaced by its default. */
    boolean isUnfit;

    private Stream in = UNBOUND;

    Reader(Lease lease) {
        this.lease = lease;
    }

    /** Makes a tree. A value is {@code framed} if the limit that it is scanned with is where it ends. */
    static Reader of(Shape shape, Lease lease, boolean framed, Nesting nesting) {
        return switch (shape) {
            case Scalar scalar when scalar.isFloat128() -> new Float128Reader(lease);
            case Scalar scalar ->
                scalar.deviation() == 0 ? new ScalarReader(scalar, lease) : new VaryingScalarReader(scalar, lease);
            case Shape.Reference reference -> new ReferenceReader(reference, lease, framed, nesting);
            case Shape.Text text -> text.wide() ? new WideTextReader(text, lease) : new TextReader(text, lease);
            case Shape.Aggregate aggregate ->
                new AggregateReader(
                        aggregate,
                        lease,
                        framed ? AggregateReader.Position.FRAMED : AggregateReader.Position.INLINE,
                        nesting);
            case Shape.Collection map
            when map.isMap() ->
                new ListReader(
                        map,
                        new AggregateReader(
                                (Shape.Aggregate) map.element(),
                                lease,
                                AggregateReader.Position.ENTRY,
                                nesting.deeper()));
            case Shape.Collection collection
            when collection.element() instanceof Scalar element && element.isArrayElement() ->
                ArrayReaders.of(collection, element, lease);
            case Shape.Collection collection -> {
                Reader element = of(collection.element(), lease, false, nesting.deeper());
                element.trims = collection.onUnfitElement() == TryConstruct.TRIM;
                yield collection.onUnfitElement() == TryConstruct.USE_DEFAULT
                        ? new DefaultingListReader(collection, element)
                        : new ListReader(collection, element);
            }
        };
    }

    /** Validates and locates the value at a position. Returns where it ends, or {@link #MALFORMED}. */
    abstract int scan(Stream stream, int position, int limit);

    /** As {@link #scan}, but a value that does not fit its type is scanned to its end, and is then {@link #isUnfit}. */
    final int scanExcusing(Stream stream, int position, int limit) {
        boolean wasUnfit = stream.hasUnfitValue;
        stream.hasUnfitValue = false;
        stream.excusingMembers++;
        int end = scan(stream, position, limit);
        stream.excusingMembers--;
        isUnfit = stream.hasUnfitValue;
        stream.hasUnfitValue = wasUnfit;
        return end;
    }

    /** Whether another reader of the same shape, over the same payload, shows an equal value. */
    abstract boolean hasValueOf(Reader other);

    /** The way from this value to one within it, such as {@code .header.frame_id}, or null if it is not within. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    String pathTo(Reader part) {
        return part == this ? "" : null;
    }

    /** Remembers the stream. It seldom changes, and comparing is cheaper than a store with its write barrier. */
    final void attach(Stream stream) {
        if (!isOn(stream)) {
            in = stream;
        }
    }

    /** Whether the last scan was of this stream. */
    @SuppressWarnings("ReferenceEquality")
    final boolean isOn(Stream stream) {
        return in == stream;
    }

    /** Shows a value from {@link Writer#encodeDefault}. Its bytes never change, so a repeat costs nothing. */
    final void showDefault(Stream encoded) {
        if (!isOn(encoded)) {
            encoded.origin = 0;
            scan(encoded, 0, encoded.limit);
        }
    }

    /** For code that learns from the stream's address whether it is bound. */
    final Stream uncheckedIn() {
        return in;
    }

    final Stream in() {
        lease.check();
        return in;
    }

    @Override
    public int locate(CdrInput stream, int position, int limit) {
        ((Stream) stream).origin = 0; // A list of optional members moves it when it is read.
        return scan(stream, position, limit);
    }

    @Override
    public int locateSequence(CdrInput stream, int position, int limit, int size, int maxElements) {
        throw notA("sequence of primitives");
    }

    @Override
    public final boolean isBound() {
        return lease.isActive();
    }

    @Override
    public final <V> V as(Class<V> view) {
        return view.cast(this);
    }

    @Override
    public boolean has(int index) {
        throw notA("struct or union");
    }

    @Override
    public Reader member(int index) {
        throw notA("struct or union");
    }

    @Override
    public <V> V asView(Function<ValueReader, V> constructor) {
        throw notA("struct or union");
    }

    @Override
    public <E> ListView<E> asList(Function<ValueReader, E> element) {
        throw notA("collection");
    }

    @Override
    public String asWideString() {
        throw notA("wide string");
    }

    @Override
    public Float128 asFloat128() {
        throw notA("long double");
    }

    @Override
    public long asLong() {
        throw notA("scalar");
    }

    private static UnsupportedOperationException notA(String kind) {
        return new UnsupportedOperationException("the value is not a " + kind);
    }
}
