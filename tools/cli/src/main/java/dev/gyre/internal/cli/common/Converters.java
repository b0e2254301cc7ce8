package dev.gyre.internal.cli.common;

import dev.gyre.UdpTransport;
import java.time.Duration;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** How options write their values. */
public final class Converters {
    private static final Pattern DECIMAL = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    private static final double MIN_DECIMAL = 1e-6;
    private static final double MAX_DECIMAL = 1e9;

    private Converters() {}

    /** Seconds, with a fraction if need be. */
    public static final class Seconds implements ITypeConverter<Duration> {
        Seconds() {}

        @Override
        public Duration convert(String text) {
            return Duration.ofNanos(Math.round(positive(text, "seconds") * 1e9));
        }
    }

    /** Seconds that may be none. */
    public static final class Offset implements ITypeConverter<Duration> {
        Offset() {}

        @Override
        public Duration convert(String text) {
            return text.matches("0+(\\.0*)?") ? Duration.ZERO : new Seconds().convert(text);
        }
    }

    /** Events a second. */
    public static final class Hertz implements ITypeConverter<Double> {
        Hertz() {}

        @Override
        public Double convert(String text) {
            return positive(text, "hertz");
        }
    }

    /** How many times as much. */
    public static final class Factor implements ITypeConverter<Double> {
        Factor() {}

        @Override
        public Double convert(String text) {
            return positive(text, "times");
        }
    }

    /** Bytes, or with {@code k}, {@code M} or {@code G} multiples of 1024. */
    public static final class Size implements ITypeConverter<Long> {
        private static final Pattern SIZE = Pattern.compile("(\\d{1,12}(?!G)|\\d{1,9})([kKMG]?)");

        Size() {}

        @Override
        public Long convert(String text) {
            Matcher size = SIZE.matcher(text);
            if (!size.matches()) {
                throw new TypeConversionException("'%s' is not a size such as 64, 20k or 1M".formatted(text));
            }
            long number = Long.parseLong(size.group(1));
            return switch (size.group(2)) {
                case "" -> number;
                case "M" -> number << 20;
                case "G" -> number << 30;
                default -> number << 10;
            };
        }
    }

    /** A regular expression, whose mistake is told in one line. */
    public static final class Regex implements ITypeConverter<Pattern> {
        Regex() {}

        @Override
        public Pattern convert(String text) {
            try {
                return Pattern.compile(text);
            } catch (PatternSyntaxException e) {
                throw new TypeConversionException(
                        "'%s' is not a regular expression: %s".formatted(text, e.getDescription()));
            }
        }
    }

    static final class Transport implements ITypeConverter<UdpTransport> {
        @Override
        public UdpTransport convert(String text) {
            return Arrays.stream(UdpTransport.values())
                    .filter(transport -> DomainOptions.nameOf(transport).equals(text))
                    .findFirst()
                    .orElseThrow(() ->
                            new TypeConversionException("'%s' is not auto, io-uring, socket or nio".formatted(text)));
        }
    }

    private static double positive(String text, String unit) {
        double value = DECIMAL.matcher(text).matches() ? Double.parseDouble(text) : 0;
        if (value < MIN_DECIMAL || value > MAX_DECIMAL) {
            throw new TypeConversionException("'%s' is not a number of %s from 1e-6 to 1e9".formatted(text, unit));
        }
        return value;
    }
}
