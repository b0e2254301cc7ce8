package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.Schema;
import org.agrona.BitUtil;

/** Finds the capacity of a loan that is asked for without one: room for the type's largest sample. */
final class LoanSize {
    /** What a string without a bound is taken to hold. Fast DDS and Connext give such a string the same. */
    private static final int TYPICAL_TEXT = 255;

    /** A bound beyond this says little about the samples, unless the type has no smaller ones. */
    private static final int MAX_SPARE_BYTES = 64 * 1024;

    private static final int MAX_MEMBER_HEADER = 12;

    private final boolean xcdr2;
    private final boolean largest;

    private LoanSize(boolean xcdr2, boolean largest) {
        this.xcdr2 = xcdr2;
        this.largest = largest;
    }

    /** The capacity, or {@link SampleEncoder#NO_LOAN_SIZE}. */
    static int of(Shape.Aggregate shape, boolean xcdr2) {
        long most = new LoanSize(xcdr2, true).end(shape, 0);
        long least = new LoanSize(xcdr2, false).end(shape, 0);
        return most - least > MAX_SPARE_BYTES || most > Output.MAX_BODY_LENGTH
                ? SampleEncoder.NO_LOAN_SIZE
                : Encapsulation.LENGTH + BitUtil.align((int) most, Integer.BYTES);
    }

    /** Where a value that starts here ends at the latest, with its strings and sequences full or else empty. */
    private long end(Shape shape, long start) {
        long end = switch (shape) {
            case Scalar scalar -> after(start, scalar.size());
            case Shape.Text text -> {
                long length = !largest ? 0 : text.bound() == Schema.UNBOUNDED ? TYPICAL_TEXT : text.bound();
                yield after(start, Integer.BYTES) + (text.wide() ? length * (xcdr2 ? 2 : 4) : length + 1);
            }
            case Shape.Collection collection -> endOfCollection(collection, start);
            case Shape.Reference _ -> largest ? Integer.MAX_VALUE : start;
            case Shape.Aggregate aggregate -> endOfAggregate(aggregate, start);
        };
        return Math.min(end, Integer.MAX_VALUE);
    }

    private long endOfCollection(Shape.Collection collection, long start) {
        long next = xcdr2 && collection.isDelimited() ? after(start, Integer.BYTES) : start;
        next = collection.isArray() ? next : after(next, Integer.BYTES);
        int count = largest || collection.isArray() ? collection.bound() : 0;
        if (count == 0) {
            return next;
        }
        // Only the first element's padding depends on what came before it.
        long second = end(collection.element(), next);
        return second + (count - 1) * (end(collection.element(), second) - second);
    }

    private long endOfAggregate(Shape.Aggregate aggregate, long start) {
        boolean mutable = aggregate.extensibility() == Extensibility.MUTABLE;
        long next = xcdr2 && aggregate.extensibility() != Extensibility.FINAL ? after(start, Integer.BYTES) : start;
        long end = next;
        for (int i = 0; i < aggregate.fields().size(); i++) {
            Field field = aggregate.fields().get(i);
            // A member behind a header is aligned from its own start, or needs no more room than if it were.
            long memberEnd = mutable || field.isOptional()
                    ? align(next, Integer.BYTES) + MAX_MEMBER_HEADER + end(field.shape(), 0)
                    : end(field.shape(), next);
            end = Math.max(end, memberEnd);
            next = aggregate.isUnion() && i > 0 ? next : end;
        }
        return mutable && !xcdr2 ? after(end, Integer.BYTES) : end;
    }

    private long after(long position, int size) {
        return align(position, Math.min(size, xcdr2 ? Integer.BYTES : Long.BYTES)) + size;
    }

    private static long align(long position, int alignment) {
        return position + (-position & (alignment - 1));
    }
}
