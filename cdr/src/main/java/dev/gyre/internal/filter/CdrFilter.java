package dev.gyre.internal.filter;

import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.SampleFilter;
import java.util.List;
import org.agrona.DirectBuffer;

/** Validates a payload, which also locates its members, and then tests a condition on them. */
public final class CdrFilter implements SampleFilter {
    private final SampleDecoder<ValueReader> decoder;
    private final Condition condition;

    private CdrFilter(CdrType<?, ?, ?> type, String expression, List<?> parameters) {
        this.decoder = type.newInterpreter();
        this.condition = Parser.parse(type.shape(), expression, parameters);
    }

    /**
     * Compiles an expression in the SQL subset of DDS 1.4, annex B.
     *
     * @param parameters the values of {@code %0} to {@code %99}
     * @throws IllegalArgumentException if the expression or a parameter does not suit the type
     */
    public static SampleFilter of(DataType<?, ?, ?> type, String expression, List<?> parameters) {
        if (type instanceof CdrType<?, ?, ?> cdr) {
            return new CdrFilter(cdr, expression, parameters);
        }
        throw new IllegalArgumentException(type.name() + " has no members to filter by");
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
