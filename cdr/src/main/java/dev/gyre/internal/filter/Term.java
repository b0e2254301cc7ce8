package dev.gyre.internal.filter;

import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import java.math.BigInteger;

/** One side of a predicate, before the other side has given it a type. */
sealed interface Term {
    /** Its first token. */
    Token token();

    /** What an error message calls it. */
    String describe();

    /** A scalar or a string of the sample. */
    record Member(Token token, Path path) implements Term {
        @Override
        public String describe() {
            return path.text() + " (" + kindOf(path.shape()) + ")";
        }

        private static String kindOf(Shape shape) {
            if (!(shape instanceof Scalar scalar)) {
                return "a string";
            }
            return switch (scalar.kind()) {
                case BOOLEAN -> "a boolean";
                case CHAR -> "a char";
                case SIGNED, UNSIGNED, OCTET, BITMASK, BITSET -> "an integer";
                case FLOAT -> "a real number";
                case ENUM -> "an enum";
            };
        }
    }

    /** A literal or a parameter: a {@link Number}, {@link String}, {@link Boolean} or {@link Enum} that cannot change. */
    record Constant(Token token, Object value) implements Term {
        @Override
        public String describe() {
            String kind = switch (value) {
                case BigInteger _ -> "an integer";
                case Number _ -> "a real number";
                case String _ -> "a string";
                case Boolean _ -> "a boolean";
                default -> "an enum";
            };
            return (token.kind() == Token.Kind.STRING ? "'" + value + "'" : token.text()) + " (" + kind + ")";
        }
    }

    /** A word that is no member of {@code owner}: an enum's literal, or a mistake. */
    record Word(Token token, Shape.Aggregate owner) implements Term {
        @Override
        public String describe() {
            return token.text();
        }
    }
}
