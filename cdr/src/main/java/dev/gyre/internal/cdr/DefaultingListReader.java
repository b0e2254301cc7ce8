package dev.gyre.internal.cdr;

import org.jspecify.annotations.Nullable;

/** Reads a collection whose elements have {@code @try_construct(USE_DEFAULT)}. */
final class DefaultingListReader extends ListReader {
    private final Shape elementShape;
    private @Nullable Stream lazyDefault;

    DefaultingListReader(Shape.Collection shape, Reader element) {
        super(shape, element);
        this.elementShape = shape.element();
    }

    @Override
    int scanElement(Stream in, int position, int limit) {
        int end = element.scanExcusing(in, position, limit);
        if (end != MALFORMED && element.isUnfit) {
            if (lazyDefault == null) {
                lazyDefault = Writer.encodeDefault(Field.of(0, "[]", elementShape));
            }
            in.defaulted += lazyDefault.limit;
            element.showDefault(lazyDefault);
        }
        return end;
    }
}
