package dev.gyre.internal.filter;

import dev.gyre.internal.cdr.Field;
import dev.gyre.internal.cdr.Shape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;

/** Reads members, literals and parameters. A parameter becomes a constant, and its text is never looked into. */
final class TermParser {
    private final Tokens tokens;
    private final Shape.Aggregate root;
    private final List<?> parameters;

    TermParser(Tokens tokens, Shape.Aggregate root, List<?> parameters) {
        this.tokens = tokens;
        this.root = root;
        this.parameters = parameters;
    }

    Term next() {
        Token token = tokens.take();
        return switch (token.kind()) {
            case WORD -> word(token);
            case INTEGER -> new Term.Constant(token, integer(token));
            case REAL -> new Term.Constant(token, real(token));
            case STRING -> new Term.Constant(token, token.text());
            case PARAMETER -> new Term.Constant(token, parameter(token));
            case SYMBOL, END -> throw token.unexpected("a member or a value");
        };
    }

    private Term word(Token token) {
        boolean continues = tokens.peek(0).is(".") || tokens.peek(0).is("[");
        if (continues || root.fields().stream().map(Field::name).anyMatch(token.text()::equals)) {
            return new Term.Member(token, path(token));
        }
        boolean truth = token.is("TRUE");
        return truth || token.is("FALSE") ? new Term.Constant(token, truth) : new Term.Word(token, root);
    }

    private Path path(Token first) {
        Path path = Path.of(root).member(first);
        while (true) {
            if (path.shape() instanceof Shape.Collection collection) {
                path = path.element(collection, indices(path, collection));
            } else if (tokens.accept(".")) {
                path = path.member(tokens.take(Token.Kind.WORD, "a member's name"));
            } else if (tokens.peek(0).is("[")) {
                throw tokens.peek(0).error(path.text() + " is not an array or a sequence");
            } else if (path.shape() instanceof Shape.Aggregate aggregate) {
                throw first.error(path.text() + " cannot be compared as a whole; it has " + Path.names(aggregate));
            } else {
                return path;
            }
        }
    }

    private int[] indices(Path path, Shape.Collection collection) {
        int[] indices = new int[Math.max(1, collection.dimensions().size())];
        for (int i = 0; i < indices.length; i++) {
            if (!tokens.accept("[")) {
                String needed = indices.length == 1 ? "an index" : indices.length + " indices";
                throw tokens.peek(0).error(path.text() + " needs " + needed);
            }
            Token token = tokens.take(Token.Kind.INTEGER, "an index");
            BigInteger index = integer(token);
            if (index.signum() < 0 || index.bitLength() >= Integer.SIZE) {
                throw token.error("an index is from 0 to " + Integer.MAX_VALUE);
            }
            indices[i] = index.intValue();
            tokens.expect("]");
        }
        return indices;
    }

    private static BigInteger integer(Token token) {
        String text = token.text().toLowerCase(Locale.ROOT);
        return text.contains("0x") ? new BigInteger(text.replace("0x", ""), 16) : new BigInteger(text);
    }

    private static BigDecimal real(Token token) {
        try {
            return new BigDecimal(token.text());
        } catch (NumberFormatException hugeExponent) {
            throw token.error(token.text() + " is out of range");
        }
    }

    private Object parameter(Token token) {
        int index = Integer.parseInt(token.text().substring(1));
        if (index >= parameters.size()) {
            throw token.error(token.text() + " has no value: the number of parameters is " + parameters.size());
        }
        Object value = parameters.get(index);
        return switch (value) {
            case null -> throw token.error(token.text() + " is null");
            case BigInteger _, BigDecimal _, Double _, Float _, Boolean _, Enum<?> _ -> value;
            case Number whole
            when whole.doubleValue() == (double) whole.longValue() -> BigInteger.valueOf(whole.longValue());
            case Number other -> other.doubleValue();
            case CharSequence _, Character _ -> value.toString();
            default ->
                throw token.error(token.text() + " has the type "
                        + value.getClass().getTypeName() + ", not Number, CharSequence, Character, Boolean or Enum");
        };
    }
}
