package dev.gyre.internal.cli.watch;

import dev.gyre.Qos;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The whole numbers that options take. */
public final class Counts {
    private Counts() {}

    public static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return between(text, 1, Integer.MAX_VALUE);
        }
    }

    static final class NotNegative implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return between(text, 0, Integer.MAX_VALUE);
        }
    }

    static final class Depth implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return between(text, 1, Qos.MAX_LIMIT);
        }
    }

    private static int between(String text, int min, int max) {
        long value = text.matches("\\d{1,10}") ? Long.parseLong(text) : -1;
        if (value < min || value > max) {
            throw new TypeConversionException("'%s' is not a whole number from %d to %d".formatted(text, min, max));
        }
        return (int) value;
    }
}
