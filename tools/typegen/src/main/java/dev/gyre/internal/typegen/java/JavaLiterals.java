package dev.gyre.internal.typegen.java;

import com.palantir.javapoet.CodeBlock;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Values;
import java.math.BigInteger;

/** Values as Java source, in ASCII, so that they mean the same whatever encoding the compiler assumes. */
final class JavaLiterals {
    private JavaLiterals() {}

    static CodeBlock text(String text) {
        return CodeBlock.of("$L", quote(text, '"'));
    }

    /** A value for a variable of the primitive's Java type. */
    static CodeBlock of(Object value, Primitive type) {
        if (value instanceof Double real) {
            return real(real, type == Primitive.FLOAT32);
        }
        if (!(value instanceof BigInteger integer)) {
            return CodeBlock.of("$L", value instanceof Character ? quote(value.toString(), '\'') : value);
        }
        boolean fits = integer.bitLength() < type.size() * Byte.SIZE;
        return CodeBlock.of(
                "$L",
                switch (type.size()) {
                    case Byte.BYTES -> fits ? integer : "(byte) " + integer;
                    case Short.BYTES -> fits ? integer : "(short) " + integer;
                    case Integer.BYTES -> fits ? integer : "0x" + integer.toString(16);
                    default -> (fits ? integer : "0x" + integer.toString(16)) + "L";
                });
    }

    /** A value as a schema takes it. */
    static CodeBlock forSchema(Object value) {
        if (value instanceof String text) {
            return text(text);
        }
        return value instanceof Double real ? real(real, false) : number(value);
    }

    static CodeBlock number(Object value) {
        long number = Values.number(value);
        return CodeBlock.of(number == (int) number ? "$L" : "$LL", Long.toString(number));
    }

    private static CodeBlock real(double value, boolean single) {
        if (Double.isFinite(value)) {
            return CodeBlock.of("$L", single ? (float) value + "f" : Double.toString(value));
        }
        String name = Double.isNaN(value) ? "NaN" : value > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY";
        return CodeBlock.of("$T.$L", single ? Float.class : Double.class, name);
    }

    private static String quote(String text, char quote) {
        StringBuilder quoted = new StringBuilder().append(quote);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == quote || c == '\\') {
                quoted.append('\\').append(c);
            } else if (c < ' ') { // Java reads a Unicode escape of a line break as a real one.
                quoted.append(c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\%03o".formatted((int) c));
            } else {
                quoted.append(c <= '~' ? String.valueOf(c) : "\\u%04x".formatted((int) c));
            }
        }
        return quoted.append(quote).toString();
    }
}
