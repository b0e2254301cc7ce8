package dev.gyre.internal.cdr;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads what comes before the elements of a sequence or array: perhaps a DHEADER, perhaps a count. */
abstract class CollectionReader extends Reader {
    private final int bound;
    private final boolean array;
    private final boolean delimited;
    private final boolean mayLackDheader;
    int count;

    CollectionReader(Shape.Collection shape, Lease lease) {
        super(lease);
        this.bound = shape.bound();
        this.array = shape.isArray();
        this.delimited = shape.isDelimited();
        this.mayLackDheader = shape.lacksDheaderInFastCdr2();
        this.count = array ? bound : 0;
    }

    @Override
    final int scan(Stream in, int position, int limit) {
        attach(in);
        if (!delimited || !in.xcdr2 || (mayLackDheader && Deviation.ENUMS_LACK_DHEADER.isIn(in.dialect))) {
            return scanContents(in, position, limit);
        }
        int at = in.align(position, Integer.BYTES);
        int length = in.length(at, limit);
        if (length < 0) {
            return in.refuse(this, Flaw.CUT_SHORT);
        }
        int end = at + Integer.BYTES + length;
        int contentsEnd = scanContents(in, at + Integer.BYTES, end);
        if (contentsEnd == MALFORMED) {
            return MALFORMED;
        }
        if (mayLackDheader && contentsEnd != end) {
            return in.refuse(this, Flaw.WRONG_LENGTH);
        }
        in.noteEnd(contentsEnd, end);
        return end;
    }

    private int scanContents(Stream in, int position, int limit) {
        int first = position;
        int elements = bound;
        if (!array) {
            int at = in.align(position, Integer.BYTES);
            elements = in.length(at, limit); // No element is empty, so there are no more of them than bytes.
            first = at + Integer.BYTES;
        }
        int end = elements < 0 || (elements > bound && !in.excusesExcess(trims))
                ? in.refuse(this, elements < 0 ? Flaw.CUT_SHORT : Flaw.OVER_BOUND)
                : scanElements(in, first, limit, elements);
        count = end == MALFORMED ? 0 : Math.min(elements, bound);
        return end;
    }

    abstract int scanElements(Stream in, int position, int limit, int elements);

    public final int size() {
        lease.check();
        return count;
    }

    final String describe(IntFunction<@Nullable Object> element) {
        return isBound()
                ? IntStream.range(0, count)
                        .mapToObj(i -> String.valueOf(element.apply(i)))
                        .collect(Collectors.joining(", ", "[", "]"))
                : "[unbound]";
    }
}
