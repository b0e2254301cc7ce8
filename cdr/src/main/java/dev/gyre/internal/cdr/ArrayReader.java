package dev.gyre.internal.cdr;

import dev.gyre.cdr.ArrayView;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Objects;
import org.agrona.DirectBuffer;

/** Reads a collection of primitives or bitmasks. Scanning it touches no element. */
public abstract class ArrayReader extends CollectionReader implements ArrayView {
    private final int elementSize;
    private final Lease.Window window;
    private int first;

    ArrayReader(Shape.Collection shape, Lease lease) {
        super(shape, lease);
        this.elementSize = ((Scalar) shape.element()).size();
        this.window = lease.new Window();
    }

    @Override
    final int scanElements(Stream in, int position, int limit, int elements) {
        first = elements == 0 ? position : in.align(position, elementSize);
        long end = first + (long) elements * elementSize;
        return end <= limit ? (int) end : in.refuse(this, Flaw.CUT_SHORT);
    }

    @Override
    final boolean hasValueOf(Reader other) {
        ArrayReader array = (ArrayReader) other;
        // A default lies in an Output of its own, and not in the payload.
        boolean isSamePlace = first == array.first && !(in() instanceof Output) && !(array.in() instanceof Output);
        return size() == array.size() && (isSamePlace || hasElementsOf(array));
    }

    private boolean hasElementsOf(ArrayReader other) {
        for (int i = 0; i < size(); i++) {
            if (bits(i) != other.bits(i)) {
                return false;
            }
        }
        return true;
    }

    public final long bits(int index) {
        return in().load(first + Objects.checkIndex(index, size()) * elementSize, elementSize);
    }

    /** Fills and returns an array of {@link #size} elements. */
    final <A> A fill(BulkCopy kind, A array) {
        kind.read(in(), first, array, size());
        return array;
    }

    @Override
    public final DirectBuffer buffer() {
        return window.onto(in().buffer, first, size() * elementSize);
    }

    @Override
    public final MemorySegment segment() {
        return lease.segmentOf(buffer()).asReadOnly();
    }

    @Override
    public final ByteOrder order() {
        return in().order;
    }
}
