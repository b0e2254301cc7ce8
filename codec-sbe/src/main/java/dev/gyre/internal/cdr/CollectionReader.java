package dev.gyre.internal.cdr;

/** Reads what comes before the elements of a sequence or array: perhaps a DHEADER, perhaps a count. */
abstract class CollectionReader extends Reader {
    private final int bound;
    private final boolean array;
    private final boolean delimited;
    private int count;

    CollectionReader(Shape.Collection shape, Lease lease) {
        super(lease);
        this.bound = shape.bound();
        this.array = shape.isArray();
        this.delimited = shape.isDelimited();
    }

    @Override
    final int scan(Stream in, int position, int limit) {
        attach(in);
        if (!delimited || !in.xcdr2) {
            return scanContents(in, position, limit);
        }
        int at = in.align(position, Integer.BYTES);
        int length = in.length(at, limit);
        int end = at + Integer.BYTES + length;
        return length < 0 || scanContents(in, at + Integer.BYTES, end) == MALFORMED ? MALFORMED : end;
    }

    private int scanContents(Stream in, int position, int limit) {
        int first = position;
        int elements = bound;
        if (!array) {
            int at = in.align(position, Integer.BYTES);
            elements = in.length(at, limit); // No element is empty, so there are no more of them than bytes.
            first = at + Integer.BYTES;
        }
        int end = elements < 0 || elements > bound ? MALFORMED : scanElements(in, first, limit, elements);
        count = end == MALFORMED ? 0 : elements;
        return end;
    }

    abstract int scanElements(Stream in, int position, int limit, int elements);

    public final int size() {
        lease.check();
        return count;
    }
}
