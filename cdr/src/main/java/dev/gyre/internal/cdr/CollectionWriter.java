package dev.gyre.internal.cdr;

import java.util.List;

/** Writes what comes before the elements of a sequence or array, and holds them to their bound. */
abstract class CollectionWriter extends Writer {
    final int bound;
    final boolean array;
    final List<Object> defaults;
    int count;

    private final boolean delimited;
    private int dheaderAt = Output.NOWHERE;
    int countAt;

    CollectionWriter(Place place) {
        super(place);
        Shape.Collection shape = (Shape.Collection) place.shape();
        this.bound = shape.bound();
        this.array = shape.isArray();
        this.delimited = shape.isDelimited();
        this.defaults = place.defaults();
    }

    @Override
    void onOpen() {
        dheaderAt = delimited && out.xcdr2 ? out.claim(Integer.BYTES, Integer.BYTES) : Output.NOWHERE;
        countAt = array ? Output.NOWHERE : out.claim(Integer.BYTES, Integer.BYTES);
        count = 0;
    }

    @Override
    void onClose() {
        if (array && count < bound) {
            fillTo(bound);
        }
        closeElements();
        if (!array) {
            out.storeInt(countAt, count);
        }
        out.patchLength(dheaderAt);
    }

    @Override
    public final void writeDefault() {
        open();
        fillTo(defaults.size());
        close();
    }

    /** Appends default elements until there are this many. */
    abstract void fillTo(int elements);

    abstract void closeElements();

    final void checkBound(int elements) {
        if (elements < 0 || elements > bound) {
            throw wrongSize(elements);
        }
    }

    /** Checks the size of a value that is to be the whole collection. */
    final void checkWhole(int elements) {
        if (array ? elements != bound : elements < 0 || elements > bound) {
            throw wrongSize(elements);
        }
    }

    private IllegalArgumentException wrongSize(int elements) {
        return invalid("holds " + (array ? "exactly " : "at most ") + bound + " elements, not " + elements);
    }
}
