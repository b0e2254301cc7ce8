package dev.gyre.internal.filter;

import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.internal.cdr.SampleFilter;
import dev.gyre.internal.cdr.Shape;
import java.util.List;
import org.agrona.DirectBuffer;

/** Validates a payload, which also locates its members, and then tests a condition on them. */
public final class CdrFilter implements SampleFilter {
    private final SampleDecoder<ValueReader> decoder;
    private final Condition condition;

    /** The decoder is one of {@code shape}, and becomes the filter's own. */
    public CdrFilter(Shape.Aggregate shape, SampleDecoder<ValueReader> decoder, String expression, List<?> parameters) {
        this.decoder = decoder;
        this.condition = Parser.parse(shape, expression, parameters);
    }

    @Override
    public boolean accepts(DirectBuffer buffer, int offset, int length) {
        try {
            return !decoder.bind(buffer, offset, length) || condition.test(decoder.view());
        } finally {
            decoder.unbind();
        }
    }
}
