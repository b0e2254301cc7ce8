package dev.gyre.internal.dynamic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.fuzz.Target;
import dev.gyre.internal.cdr.SampleFilter;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.filter.CdrFilter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Filter expressions. An input is a byte that chooses the type, the expression, and then each parameter after a NUL: a
 * letter for its class, and its text.
 */
public final class FilterTarget implements Target {
    private static final int SAMPLES = 4;
    private static final int SEEDS_PER_TYPE = 12;

    private record Subject(DataType<?, ?, ?> type, Shape.Aggregate shape, List<Sample> samples) {}

    /** In two encodings, on which a filter must agree. */
    private record Sample(Map<String, Object> values, UnsafeBuffer xcdr1, UnsafeBuffer xcdr2) {}

    private final List<Subject> subjects = Stream.of(
                    constructs.Primitives.SCHEMA,
                    constructs.Collections.SCHEMA,
                    constructs.Derived.SCHEMA,
                    constructs.Mutable.SCHEMA,
                    constructs.Open.SCHEMA,
                    constructs.Defaults.SCHEMA)
            .map(FilterTarget::subject)
            .toList();

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (int i = 0; i < subjects.size(); i++) {
            Subject subject = subjects.get(i);
            var filters = new RandomFilters(i, subject.shape, subject.samples.getFirst().values);
            for (int n = 0; n < SEEDS_PER_TYPE; n++) {
                filters.parameters.clear();
                var text = new StringBuilder(filters.filter(n % 3).text());
                filters.parameters.forEach(value -> text.append('\0').append(spell(value)));
                seeds.add(Target.input(i, text.toString().getBytes(UTF_8)));
            }
        }
        return seeds;
    }

    @Override
    public boolean run(byte[] input) {
        if (input.length == 0) {
            return false;
        }
        Subject subject = subjects.get(Math.floorMod(input[0], subjects.size()));
        String[] parts = new String(input, 1, input.length - 1, UTF_8).split("\0", -1);
        List<Object> parameters =
                Stream.of(parts).skip(1).map(FilterTarget::parameter).toList();
        SampleFilter filter;
        try {
            filter = CdrFilter.of(subject.type, parts[0], parameters);
        } catch (IllegalArgumentException e) {
            assertThat(e).isExactlyInstanceOf(IllegalArgumentException.class).hasMessageStartingWith("filter ");
            return false;
        }
        for (Sample sample : subject.samples) {
            assertThat(filter.accepts(sample.xcdr1, 0, sample.xcdr1.capacity()))
                    .isEqualTo(filter.accepts(sample.xcdr2, 0, sample.xcdr2.capacity()));
        }
        return true;
    }

    private static Subject subject(Schema schema) {
        var type = TreeType.of(schema);
        var shape = (Shape.Aggregate) schema;
        List<Sample> samples = IntStream.range(0, SAMPLES)
                .mapToObj(seed -> new RandomTrees(seed).members(shape))
                .map(values -> new Sample(
                        values,
                        new UnsafeBuffer(Payloads.encode(type, values, DataRepresentation.XCDR1, ByteOrder.BIG_ENDIAN)),
                        new UnsafeBuffer(Payloads.encode(type, values, DataRepresentation.XCDR2))))
                .toList();
        return new Subject(type, shape, samples);
    }

    private static String spell(Object parameter) {
        return switch (parameter) {
            case Boolean value -> "b" + value;
            case Character value -> "c" + value;
            case Double value -> "d" + value;
            case Float value -> "f" + value;
            case BigDecimal value -> "D" + value;
            case BigInteger value -> "I" + value;
            case Number value -> "l" + value;
            default -> "s" + parameter.toString().replace('\0', ' ');
        };
    }

    private static Object parameter(String spelling) {
        if (spelling.length() < 2) {
            return "";
        }
        String text = spelling.substring(1);
        try {
            return switch (spelling.charAt(0)) {
                case 'b' -> Boolean.valueOf(text);
                case 'c' -> text.charAt(0);
                case 'd' -> Double.valueOf(text);
                case 'f' -> Float.valueOf(text);
                case 'D' -> new BigDecimal(text);
                case 'I' -> new BigInteger(text);
                case 'l' -> Long.valueOf(text);
                case 'e' -> constructs.Color.BLUE;
                default -> text;
            };
        } catch (NumberFormatException e) {
            return text;
        }
    }
}
