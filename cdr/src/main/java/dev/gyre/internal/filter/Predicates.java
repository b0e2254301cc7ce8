package dev.gyre.internal.filter;

import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Scalar.Kind;
import java.util.Set;

/** Checks that the two sides of a predicate suit each other, and compiles it. */
final class Predicates {
    private Predicates() {}

    static Condition compare(Term left, Operator operator, Term right) {
        Term.Member member = memberOf(left, right);
        if (isText(member.path())) {
            checkChar(member, left);
            checkChar(member, right);
            return compare(text(left, member), operator, text(right, member));
        }
        NumberOperand first = number(left, member);
        NumberOperand second = number(right, member);
        return sample -> first.load(sample) && second.load(sample) && first.is(operator, second);
    }

    private static Condition compare(TextOperand left, Operator operator, TextOperand right) {
        return sample -> {
            CodePoints first = left.load(sample);
            CodePoints second = right.load(sample);
            return first != null && second != null && operator.holds(first.compare(second), 0);
        };
    }

    static Condition like(Term text, Term pattern, boolean negated) {
        Term.Member member = memberOf(text, pattern);
        if (!isText(member.path())) {
            throw member.token().error("LIKE needs text, not " + member.describe());
        }
        if (pattern instanceof Term.Constant(Token token, String value) && length(value) > Like.MAX_PATTERN_LENGTH) {
            throw token.error("the pattern is longer than " + Like.MAX_PATTERN_LENGTH + " characters");
        }
        return new Like(text(text, member), text(pattern, member), negated);
    }

    /** The side that gives the predicate its type. */
    private static Term.Member memberOf(Term left, Term right) {
        if (left instanceof Term.Member member) {
            return member;
        }
        if (right instanceof Term.Member member) {
            return member;
        }
        if ((left instanceof Term.Word ? left : right) instanceof Term.Word word) {
            throw Path.unknownMember(word.token(), word.owner());
        }
        throw left.token().error("one side of a comparison must be a member");
    }

    private static boolean isText(Path path) {
        return !(path.shape() instanceof Scalar) || path.is(Kind.CHAR);
    }

    private static void checkChar(Term.Member member, Term term) {
        if (member.path().is(Kind.CHAR) && term instanceof Term.Constant(Token _, String value) && length(value) != 1) {
            throw mismatch(member, term);
        }
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    private static TextOperand text(Term term, Term.Member member) {
        return switch (term) {
            case Term.Member(Token _, Path path) when isText(path) -> TextOperand.of(path);
            case Term.Constant(Token _, String value) -> TextOperand.of(value);
            default -> throw mismatch(member, term);
        };
    }

    private static NumberOperand number(Term term, Term.Member member) {
        Scalar type = (Scalar) member.path().shape();
        NumberOperand operand = term instanceof Term.Member(Token _, Path path)
                ? path.shape() instanceof Scalar other && areComparable(type, other) ? NumberOperand.of(path) : null
                : Constants.convert(term, type);
        if (operand == null) {
            throw mismatch(member, term);
        }
        return operand;
    }

    private static boolean areComparable(Scalar left, Scalar right) {
        return switch (left.kind()) {
            case BOOLEAN, CHAR -> right.kind() == left.kind();
            case FLOAT -> right.kind() == Kind.FLOAT || isInteger(right);
            case ENUM -> isInteger(right) || Set.copyOf(left.literals()).equals(Set.copyOf(right.literals()));
            case SIGNED, UNSIGNED, OCTET, BITMASK, BITSET -> right.kind() != Kind.BOOLEAN && right.kind() != Kind.CHAR;
        };
    }

    private static boolean isInteger(Scalar type) {
        return type.isInteger() || type.kind() == Kind.BITMASK || type.kind() == Kind.BITSET;
    }

    private static IllegalArgumentException mismatch(Term.Member member, Term term) {
        return term instanceof Term.Word word
                ? Path.unknownMember(word.token(), word.owner())
                : term.token().error("cannot compare " + member.describe() + " with " + term.describe());
    }
}
