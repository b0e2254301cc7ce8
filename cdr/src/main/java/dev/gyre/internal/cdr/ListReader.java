package dev.gyre.internal.cdr;

import dev.gyre.cdr.ListView;
import dev.gyre.cdr.spi.CdrInput;
import dev.gyre.cdr.spi.ValueReader;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a collection whose elements are not primitives, by moving one reader along it. Elements of a fixed layout are
 * found by arithmetic. Others are found from the last one read, or else from the nearest of a few evenly spaced marks,
 * so that memory does not grow with the sample.
 */
sealed class ListReader extends CollectionReader permits DefaultingListReader {
    private static final int MARK_BITS = 6;

    // An element of four bytes may lack members of any size, so what a list gains in defaults is limited.
    private static final long FREE_DEFAULT_BYTES = 16 << 20;
    private static final long DEFAULT_BYTES_PER_BYTE = 64;

    final Reader element;
    private final boolean fixed;
    private final int[] marks = new int[1 << MARK_BITS];

    /** Null unless the elements have parameters, which alone can move the origin. */
    private final int @Nullable [] markOrigins;

    private int firstOrigin;
    private boolean strided;
    private int markShift;
    private int stride;
    private int limit;
    private int current;
    private int currentEnd;
    private int currentEndOrigin;
    private @Nullable ListView<?> view;

    ListReader(Shape.Collection shape, Reader element) {
        super(shape, element.lease);
        this.element = element;
        this.markOrigins = shape.isPlain() ? null : new int[marks.length];
        this.fixed = shape.element().isFixed();
    }

    @Override
    int scanElements(Stream in, int position, int limit, int elements) {
        this.limit = limit;
        element.attach(in);
        // The elements of a key gain defaults, which must be counted.
        strided = fixed && in.form == Layout.Form.SAMPLE && !Dialects.checksFixedValues(in.dialect);
        int walked = strided ? Math.min(elements, 2) : elements;
        markShift = Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(walked) - MARK_BITS);
        long maxDefaulted = in.defaulted + FREE_DEFAULT_BYTES + DEFAULT_BYTES_PER_BYTE * in.limit;
        firstOrigin = in.origin;
        int next = position;
        for (int i = 0; i < walked && next >= 0; i++) {
            if ((i & ((1 << markShift) - 1)) == 0) {
                marks[i >> markShift] = next;
                if (markOrigins != null) {
                    markOrigins[i >> markShift] = in.origin;
                }
            }
            next = scanElement(in, next, limit);
            if (in.defaulted > maxDefaulted) {
                next = in.refuse(this, Flaw.TOO_MANY_DEFAULTS);
            }
        }
        current = walked - 1;
        currentEnd = next;
        currentEndOrigin = in.origin;
        if (next == MALFORMED || walked == elements) {
            return next;
        }
        // Only the first element's padding depends on what came before it.
        stride = next - marks[1];
        long end = next + (long) (elements - walked) * stride;
        return end <= limit ? (int) end : in.refuse(this, Flaw.CUT_SHORT);
    }

    @Override
    boolean hasValueOf(Reader other) {
        ListReader list = (ListReader) other;
        boolean isEqual = size() == list.size();
        for (int i = 0; isEqual && i < size(); i++) {
            isEqual = element(i).hasValueOf(list.element(i));
        }
        return isEqual;
    }

    @Override
    @Nullable
    String pathTo(Reader part) {
        String within = element.pathTo(part);
        return within == null ? super.pathTo(part) : "[]" + within;
    }

    Reader element(int index) {
        Objects.checkIndex(index, size());
        if (index == current) {
            return element;
        }
        if (strided) {
            moveTo(index, index == 0 ? marks[0] : marks[1] + (index - 1) * stride, firstOrigin);
            return element;
        }
        int marked = index >> markShift << markShift;
        if (current > index || current < marked) {
            moveTo(
                    marked,
                    marks[index >> markShift],
                    markOrigins == null ? firstOrigin : markOrigins[index >> markShift]);
        }
        while (current < index) {
            moveTo(current + 1, currentEnd, currentEndOrigin);
        }
        return element;
    }

    /** Most lists hold strings, and this call is inlined where the other cannot be. */
    int scanElement(Stream in, int position, int limit) {
        return element instanceof TextReader text && in instanceof CdrInput compiled
                ? text.locate(compiled, position, limit)
                : element.scan(in, position, limit);
    }

    private void moveTo(int index, int position, int origin) {
        Stream in = in();
        in.origin = origin;
        // Compiled code trusts both numbers, which may be left from an earlier sample or changed by another thread.
        boolean isWithin = position >= 0 && position <= limit && limit <= in.limit;
        currentEnd = isWithin ? scanElement(in, position, limit) : MALFORMED;
        currentEndOrigin = in.origin;
        current = index;
        if (currentEnd == MALFORMED) {
            throw new IllegalStateException("the list belongs to an earlier sample");
        }
    }

    @Override
    @SuppressWarnings("unchecked") // A node has one generated accessor, which always passes the same function.
    public <E> ListView<E> asList(Function<ValueReader, E> elementView) {
        if (view == null) {
            boolean isValue = element instanceof ScalarReader
                    || element instanceof Float128Reader
                    || element instanceof WideTextReader
                    || element instanceof ReferenceReader;
            view = new Elements<>(this, elementView, isValue ? null : elementView.apply(element));
        }
        return (ListView<E>) view;
    }

    /** {@code reused} is the one view of all elements, unless they are values such as enums, or share their view. */
    private record Elements<E>(
            ListReader list,
            Function<ValueReader, E> view,
            @Nullable E reused) implements ListView<E> {
        @Override
        public int size() {
            return list.size();
        }

        @Override
        public E get(int index) {
            Reader element = list.element(index);
            return reused != null ? reused : view.apply(element);
        }

        @Override
        public String toString() {
            return list.describe(this::get);
        }
    }
}
