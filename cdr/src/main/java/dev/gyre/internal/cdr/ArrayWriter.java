package dev.gyre.internal.cdr;

import dev.gyre.cdr.ArrayBuilder;
import dev.gyre.cdr.spi.ValueWriter;
import java.lang.foreign.MemorySegment;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Writes a collection of primitives or bitmasks. Its elements can be overwritten after it is closed. */
public abstract class ArrayWriter extends CollectionWriter implements ArrayBuilder {
    private static final int NOT_LENT = -1;

    private final Scalar element;
    private final int elementSize;
    private final int shift;
    private Lease.@Nullable Window window;

    /** Where the collection ends while it is empty: padding comes only with a first element. */
    private int emptyEnd;

    private int first;

    /** The element that {@code add} writes. Unlike the count, it does not move when an array is completed. */
    private int next;

    /**
     * Whether it is a sequence that compiled code opened, and whose count in the output is up to date. Its memory is then
     * little-endian and off the heap, and the quick paths apply.
     */
    private boolean direct;

    /** The elements that the buffer has room for, or {@link #NOT_LENT}. */
    private int lentRoom;

    private boolean awaitsSize;

    ArrayWriter(Place place) {
        super(place);
        this.element = (Scalar) ((Shape.Collection) place.shape()).element();
        this.elementSize = element.size();
        this.shift = Integer.numberOfTrailingZeros(elementSize);
    }

    @Override
    final void onOpen() {
        super.onOpen();
        emptyEnd = out.position;
        first = emptyEnd + out.padding(emptyEnd, elementSize);
        next = 0;
        direct = false;
        lentRoom = NOT_LENT;
        awaitsSize = false;
    }

    @Override
    public final ValueWriter place(int position, boolean isUnset) {
        if (isUnset || !isCurrent() || first != position) {
            markOpen();
            first = position;
            count = bound;
            next = isUnset ? 0 : bound;
            lentRoom = NOT_LENT;
        }
        return this;
    }

    @Override
    public final int appendSequence(int elements, int size) {
        if (elements > 0) {
            checkBound(elements);
        }
        int at = out.append(Integer.BYTES, Integer.BYTES);
        OffHeap.putInt(out.base() + at, elements);
        int afterCount = at + Integer.BYTES;
        int start = size < Long.BYTES ? afterCount : afterCount + (-afterCount & out.alignmentMask(size));
        if (elements > 0) {
            out.append(size, (long) elements * size);
        }
        markOpen();
        countAt = at;
        emptyEnd = afterCount;
        first = start;
        count = elements;
        lentRoom = NOT_LENT;
        direct = true;
        awaitsSize = false;
        return start;
    }

    @Override
    final void onClose() {
        if (direct) {
            closeElements();
        } else {
            super.onClose();
        }
    }

    @Override
    final void closeElements() {
        if (awaitsSize) {
            throw out.refuse(new IllegalStateException(path() + " was lent as a buffer, but its size was never set"));
        }
        if (lentRoom > count && window != null) { // The room after the elements now belongs to the next member.
            window.truncate(count << shift);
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
        direct = false;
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
        if (direct && elements > 0 && elements <= lentRoom && first == emptyEnd && isOpen()) {
            OffHeap.putInt(out.base() + countAt, elements);
            out.position = first + (elements << shift);
            count = elements;
            awaitsSize = false;
            return;
        }
        if (lentRoom == NOT_LENT && elements > next()) {
            throw invalid("has no elements to count: fill its buffer() or segment() first");
        }
        resize(elements);
    }

    @Override
    public final MutableDirectBuffer buffer() {
        if (window == null) {
            window = out.lease.newWindow();
        }
        int start = first;
        int elements = count;
        if (array) {
            resize(bound);
            elements = bound;
        } else if (isOpen()) {
            int room = out.limit - start;
            elements = room < 0 ? 0 : Math.min(room >> shift, bound);
            awaitsSize |= lentRoom == NOT_LENT && count == 0;
        }
        lentRoom = elements;
        return direct ? window.onto(out.base() + start, elements << shift) : window.onto(out, start, elements << shift);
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
