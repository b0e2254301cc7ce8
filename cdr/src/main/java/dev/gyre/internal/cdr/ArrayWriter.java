package dev.gyre.internal.cdr;

import dev.gyre.cdr.ArrayBuilder;
import dev.gyre.cdr.spi.ValueWriter;
import java.lang.foreign.MemorySegment;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Writes a collection of primitives or bitmasks. Its elements can be overwritten after it is closed. */
public abstract class ArrayWriter extends CollectionWriter implements ArrayBuilder {
    private final Scalar element;
    private final int elementSize;
    private Lease.@Nullable Window window;

    /** Where the collection ends while it is empty: padding comes only with a first element. */
    private int emptyEnd;

    private int first;

    /** The element that {@code add} writes. Unlike the count, it does not move when an array is completed. */
    private int next;

    /** Whether the output is as closing would leave it. */
    private boolean complete;

    private boolean lent;
    private boolean awaitsSize;

    ArrayWriter(Place place) {
        super(place);
        this.element = (Scalar) ((Shape.Collection) place.shape()).element();
        this.elementSize = element.size();
    }

    @Override
    final void onOpen() {
        super.onOpen();
        emptyEnd = out.position;
        first = emptyEnd + out.padding(emptyEnd, elementSize);
        next = 0;
        complete = false;
        lent = false;
        awaitsSize = false;
    }

    @Override
    public final ValueWriter place(int position, boolean isUnset) {
        if (isUnset || !isCurrent() || first != position) {
            markOpen();
            first = position;
            count = bound;
            next = isUnset ? 0 : bound;
            lent = false;
        }
        return this;
    }

    @Override
    public final int appendSequence(int elements, int size) {
        checkBound(elements);
        int at = out.append(Integer.BYTES, Integer.BYTES);
        OffHeap.putInt(out.base() + at, elements);
        int afterCount = at + Integer.BYTES;
        int start = afterCount + (-afterCount & out.alignmentMask(size));
        if (elements > 0) {
            out.append(size, (long) elements * size);
        }
        markOpen();
        countAt = at;
        emptyEnd = afterCount;
        first = start;
        count = elements;
        complete = true;
        lent = false;
        awaitsSize = false;
        return start;
    }

    @Override
    final void onClose() {
        if (!complete) {
            super.onClose();
        }
    }

    @Override
    final void closeElements() {
        if (awaitsSize) {
            throw out.refuse(new IllegalStateException(path() + " was lent as a buffer, but its size was never set"));
        }
        if (lent && window != null) { // The room after the elements now belongs to the next member.
            window.truncate(count * elementSize);
        }
    }

    @Override
    final void fillTo(int elements) {
        int from = count;
        if (elements <= from) {
            return;
        }
        setCount(elements);
        int declared = Math.clamp(defaults.size(), from, elements);
        for (int i = from; i < declared; i++) {
            store(i, element.defaultBits(defaults, i));
        }
        out.zero(first + declared * elementSize, (elements - declared) * elementSize);
    }

    private void setCount(int elements) {
        checkOpen();
        complete = false;
        out.position = emptyEnd;
        if (elements > 0) {
            out.claim(elementSize, (long) elements * elementSize);
        }
        count = elements;
    }

    final int next() {
        return array ? next : count;
    }

    /** The position of the elements. Without any there is no padding, which might not fit the loan. */
    private int first() {
        return count == 0 ? emptyEnd : first;
    }

    final void copyFrom(BulkCopy kind, Object values, int length) {
        if (resize(length)) {
            kind.write(values, out, first());
        }
    }

    public final void setBits(int index, long bits) {
        checkCurrent();
        if (index < 0) {
            throw invalid("has no element " + index);
        }
        if (index >= count) {
            checkBound(index + 1);
            fillTo(index);
            setCount(index + 1);
        }
        store(index, bits);
        next = Math.max(next, index + 1);
    }

    final void store(int index, long bits) {
        out.store(first + index * elementSize, elementSize, bits);
    }

    /** Gives the collection its whole size, and says whether there is memory to store its elements in. */
    final boolean resize(int elements) {
        checkCurrent();
        checkWhole(elements);
        if (elements != count) {
            setCount(elements);
        }
        next = elements;
        awaitsSize = false;
        return !out.measuring;
    }

    @Override
    public final void size(int elements) {
        if (!lent && elements > next()) {
            throw invalid("has no elements to count: fill its buffer() or segment() first");
        }
        resize(elements);
    }

    @Override
    public final MutableDirectBuffer buffer() {
        int elements = count;
        if (array) {
            resize(bound);
            elements = bound;
        } else if (isOpen()) {
            elements = Math.clamp((out.limit - first) >> Integer.numberOfTrailingZeros(elementSize), 0, bound);
            awaitsSize |= !lent && count == 0;
        }
        lent = true;
        complete = false;
        if (window == null) {
            window = out.lease.newWindow();
        }
        return window.onto(out, first, elements * elementSize);
    }

    @Override
    public final MemorySegment segment() {
        return out.lease.segmentOf(buffer());
    }

    @Override
    final void copy(Reader value) {
        ArrayReader source = (ArrayReader) value;
        if (!resize(source.size())) {
            return;
        }
        if (element.kind() != Scalar.Kind.BOOLEAN
                && (elementSize == 1 || source.order().equals(out.order()))) {
            source.copyTo(out, first(), count);
            return;
        }
        for (int i = 0; i < count; i++) {
            store(i, element.widen(source.bits(i)));
        }
    }
}
