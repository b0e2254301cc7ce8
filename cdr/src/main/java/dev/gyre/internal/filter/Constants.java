package dev.gyre.internal.filter;

import static java.util.stream.Collectors.joining;

import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.cdr.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Gives a literal or a parameter its meaning beside a number, a boolean or an enum. */
final class Constants {
    private Constants() {}

    /** Returns null if the term does not suit the type. */
    static @Nullable NumberOperand convert(Term term, Scalar type) {
        Token token = term.token();
        Object value = term instanceof Term.Constant constant ? constant.value() : null;
        return switch (type.kind()) {
            case BOOLEAN -> value instanceof Boolean truth ? NumberOperand.of(truth ? 1 : 0) : null;
            case ENUM ->
                switch (value) {
                    case null -> literal(token, token.text(), type);
                    case String name -> literal(token, name, type);
                    case Enum<?> constant -> literal(token, declaredName(constant, type), type);
                    case BigInteger number -> number(token, number, type);
                    default -> null;
                };
            default -> value instanceof Number number ? number(token, number, type) : null;
        };
    }

    private static NumberOperand number(Token token, Number value, Scalar type) {
        BigDecimal exact = switch (value) {
            case BigInteger integer -> new BigDecimal(integer);
            case BigDecimal decimal -> decimal;
            default -> null;
        };
        double nearest = value.doubleValue();
        if (exact != null && (Double.isInfinite(nearest) || (nearest == 0 && exact.signum() != 0))) {
            throw token.error(token.text() + " is out of range");
        }
        if (type.kind() != Scalar.Kind.FLOAT || value instanceof BigInteger) {
            return exact == null ? NumberOperand.of(nearest) : NumberOperand.exactly(exact);
        }
        // A real takes its member's precision, or else no float would ever equal 0.1.
        float single = value.floatValue();
        boolean fitsSingle = type.size() == Float.BYTES && Float.isFinite(single) && single != 0;
        return NumberOperand.of(fitsSingle ? single : nearest);
    }

    private static NumberOperand literal(Token token, String name, Scalar type) {
        for (Schema.Literal literal : type.literals()) {
            if (literal.name().equals(name)) {
                return NumberOperand.of(literal.value());
            }
        }
        String names = type.literals().stream().map(Schema.Literal::name).collect(joining(", "));
        throw token.error("the enum has no literal '" + name + "'; it has " + names);
    }

    /** In generated code, a name that Java reserves or that is taken has gained underscores. */
    private static String declaredName(Enum<?> constant, Scalar type) {
        String name = constant.name();
        while (name.endsWith("_")
                && type.literals().stream().map(Schema.Literal::name).noneMatch(name::equals)) {
            name = name.substring(0, name.length() - 1);
        }
        return name;
    }
}
