package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrOutput;

/** Copies elements that a dialect gives another size into Gyre's form, so that they can be shown as an array. */
final class ConvertedElements {
    final Output converted = new CdrOutput(true, false);

    private final VaryingScalarReader element;
    private final int size;
    private byte[] bytes = {};

    ConvertedElements(Scalar shape, Lease lease) {
        this.element = new VaryingScalarReader(shape, lease);
        this.size = shape.size();
    }

    boolean areNeededFor(Stream in) {
        return element.deviatesIn(in);
    }

    /** Returns where the elements end in the payload, or else refuses the array. */
    int convert(Reader array, Stream in, int position, int limit, int elements) {
        long length = (long) elements * size;
        if (elements > limit - position || length > Output.MAX_BODY_LENGTH) {
            return in.refuse(array, Flaw.CUT_SHORT);
        }
        if (bytes.length < length) {
            bytes = new byte[(int) length];
        }
        converted.begin(bytes);
        int next = position;
        for (int i = 0; i < elements; i++) {
            next = element.scan(in, next, limit);
            if (next == Reader.MALFORMED) {
                return in.refuse(array, in.flaw);
            }
            converted.put(size, element.asLong());
        }
        return next;
    }
}
