package dev.gyre.internal.filter;

import dev.gyre.internal.cdr.Shape;
import java.util.ArrayList;
import java.util.List;

/**
 * Compiles an expression for a type.
 *
 * <pre>
 *   any       = all { OR all }
 *   all       = factor { AND factor }
 *   factor    = NOT factor | "(" any ")" | predicate
 *   predicate = term ( operator term | [NOT] LIKE term | [NOT] BETWEEN term AND term )
 * </pre>
 */
final class Parser {
    private static final int MAX_DEPTH = 64;

    private final Tokens tokens;
    private final TermParser terms;

    private Parser(Shape.Aggregate shape, String expression, List<?> parameters) {
        this.tokens = new Tokens(expression);
        this.terms = new TermParser(tokens, shape, parameters);
    }

    static Condition parse(Shape.Aggregate shape, String expression, List<?> parameters) {
        Parser parser = new Parser(shape, expression, parameters);
        Condition condition = parser.any(0);
        parser.tokens.take(Token.Kind.END, "AND, OR or the end");
        return condition;
    }

    private Condition any(int depth) {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(all(depth));
        } while (tokens.accept("OR"));
        return Condition.any(parts);
    }

    private Condition all(int depth) {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(factor(depth));
        } while (tokens.accept("AND"));
        return Condition.all(parts);
    }

    private Condition factor(int depth) {
        if (depth > MAX_DEPTH) {
            throw tokens.peek(0).error("parentheses and NOT nest more than " + MAX_DEPTH + " deep");
        }
        if (!endsAName(tokens.peek(1)) && tokens.accept("NOT")) {
            return Condition.not(factor(depth + 1));
        }
        if (tokens.accept("(")) {
            Condition condition = any(depth + 1);
            tokens.expect(")");
            return condition;
        }
        return predicate();
    }

    /** Keywords are not reserved, so a member may be called "not". */
    private static boolean endsAName(Token token) {
        return token.kind() == Token.Kind.SYMBOL && !token.is("(");
    }

    private Condition predicate() {
        Term left = terms.next();
        boolean negated = tokens.accept("NOT");
        if (tokens.accept("LIKE")) {
            return Predicates.like(left, terms.next(), negated);
        }
        if (tokens.accept("BETWEEN")) {
            return between(left, negated);
        }
        Token symbol = tokens.take();
        Operator operator = negated ? null : Operator.of(symbol);
        if (operator == null) {
            throw symbol.unexpected(negated ? "LIKE or BETWEEN" : "a comparison, LIKE or BETWEEN");
        }
        return Predicates.compare(left, operator, terms.next());
    }

    /** NOT BETWEEN is no negation: like every comparison, it is false of an absent member. */
    private Condition between(Term term, boolean negated) {
        Condition low = Predicates.compare(term, negated ? Operator.LESS : Operator.AT_LEAST, terms.next());
        tokens.expect("AND");
        Condition high = Predicates.compare(term, negated ? Operator.GREATER : Operator.AT_MOST, terms.next());
        return negated ? Condition.any(List.of(low, high)) : Condition.all(List.of(low, high));
    }
}
