package dev.gyre.internal.cdr;

import dev.gyre.cdr.ArrayView;
import dev.gyre.cdr.spi.CdrInput;
import dev.gyre.cdr.spi.CdrRun;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Reads a collection of primitives or bitmasks. Scanning it touches no element. */
public abstract class ArrayReader extends CollectionReader implements ArrayView {
    private final int elementSize;
    private final @Nullable ConvertedElements conversion;
    private Lease.@Nullable Window window;

    /** What {@link #first} counts from, if the array lies in a compiled view's run. */
    private @Nullable CdrRun run;

    private int first;

    ArrayReader(Shape.Collection shape, Lease lease) {
        super(shape, lease);
        Scalar element = (Scalar) shape.element();
        this.elementSize = element.size();
        this.conversion = element.deviation() == 0 ? null : new ConvertedElements(element, lease);
    }

    @Override
    final int scanElements(Stream in, int position, int limit, int elements) {
        if (conversion != null && conversion.areNeededFor(in)) {
            attach(conversion.converted);
            first = 0;
            return conversion.convert(this, in, position, limit, elements);
        }
        first = elements == 0 ? position : in.align(position, elementSize);
        long end = first + (long) elements * elementSize;
        return end <= limit ? (int) end : in.refuse(this, Flaw.CUT_SHORT);
    }

    @Override
    public final int locateSequence(CdrInput input, int position, int limit, int size, int maxElements) {
        Stream in = input;
        int afterCount = position + (-position & (Integer.BYTES - 1)) + Integer.BYTES;
        if (limit - afterCount < 0) {
            return MALFORMED;
        }
        int elements = OffHeap.getInt(in.base() + afterCount - Integer.BYTES);
        boolean isAligned = size < Long.BYTES || elements == 0;
        int start = isAligned ? afterCount : afterCount + (-afterCount & in.alignmentMask(size));
        if (elements < 0 || elements > maxElements || (long) elements * size > limit - start) {
            return MALFORMED;
        }
        first = start;
        count = elements;
        return start + elements * size;
    }

    final void placeIn(CdrRun within, int offset) {
        run = within;
        first = offset;
    }

    private int first() {
        if (run != null && !run.isBound()) {
            throw Memory.unbound();
        }
        return run == null ? first : (int) (run.address() - uncheckedIn().address) + first;
    }

    @Override
    final boolean hasValueOf(Reader other) {
        ArrayReader array = (ArrayReader) other;
        // Defaults and converted elements lie in an Output of their own, and not in the payload.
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
        return in().load(first() + Objects.checkIndex(index, size()) * elementSize, elementSize);
    }

    /**
     * The address of an element that is little-endian and off the heap, or else 0. Subclasses pass a constant size, and
     * leave all other cases to {@link #bits}.
     */
    final long addressOf(int index, int size) {
        Stream in = uncheckedIn();
        int elements = count;
        if (run != null) {
            long start = run.address();
            return start != 0 && index >= 0 && index < elements ? start + first + (long) index * size : 0;
        }
        long start = in.tryAddress(first, elements * size);
        return start != 0 && index >= 0 && index < elements && !in.bigEndian ? start + (long) index * size : 0;
    }

    /** Copies the elements' bytes as they are. */
    final void copyTo(Output out, int position, int count) {
        out.copyFrom(position, in(), first(), count * elementSize);
    }

    /** Fills and returns an array of {@link #size} elements. */
    final <A> A fill(BulkCopy kind, A array) {
        kind.read(in(), first(), array);
        return array;
    }

    @Override
    public final DirectBuffer buffer() {
        if (window == null) {
            window = lease.newWindow();
        }
        return window.onto(in(), first(), size() * elementSize);
    }

    @Override
    public final MemorySegment segment() {
        return lease.segmentOf(buffer()).asReadOnly();
    }

    @Override
    public final ByteOrder order() {
        return in().order();
    }
}
