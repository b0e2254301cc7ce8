package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.PrimaryContext;
import dev.gyre.internal.typegen.idl.IdlParser.UnaryContext;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.model.Values;
import java.math.BigInteger;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Evaluates a constant expression. Integers are exact, and only the result must fit its type. */
final class Evaluator {
    private static final int MAX_BITS = 128;

    private final Scope scope;
    private final Type target;

    private Evaluator(Scope scope, Type target) {
        this.scope = scope;
        this.target = target instanceof Enumeration flags && flags.isBitmask() ? flags.holder() : target;
    }

    static Object evaluate(ParserRuleContext expression, Type type, Scope scope) {
        return Values.convert(new Evaluator(scope, type).valueOf(expression), type, Syntax.at(expression));
    }

    static int integer(ParserRuleContext expression, long min, long max, String what, Scope scope) {
        BigInteger value = (BigInteger) evaluate(expression, Primitive.INT64, scope);
        return Values.checkRange(value, BigInteger.valueOf(min), BigInteger.valueOf(max), what, Syntax.at(expression))
                .intValue();
    }

    static int size(ParserRuleContext expression, Scope scope) {
        return Values.size((BigInteger) evaluate(expression, Primitive.INT64, scope), Syntax.at(expression));
    }

    /** Every rule above {@code unary} is a list of operands with operators between them. */
    private Object valueOf(ParseTree node) {
        if (node instanceof UnaryContext unary) {
            return unary(unary);
        }
        Object value = valueOf(node.getChild(0));
        for (int i = 2; i < node.getChildCount(); i++) {
            if (!(node.getChild(i) instanceof TerminalNode) && node.getChild(i - 1) instanceof TerminalNode operator) {
                value = apply(operator.getSymbol(), value, valueOf(node.getChild(i)));
            }
        }
        return value;
    }

    private Object unary(UnaryContext unary) {
        Object value = primary(unary.primary());
        if (unary.operator == null) {
            return value;
        }
        String operator = unary.operator.getText();
        if (value instanceof BigInteger integer) {
            boolean unsigned = target instanceof Primitive primitive && primitive.isInteger() && !primitive.isSigned();
            return switch (operator) {
                case "-" -> integer.negate();
                case "~" -> unsigned ? ((Primitive) target).max().andNot(integer) : integer.not();
                default -> integer;
            };
        }
        if (value instanceof Double real && !operator.equals("~")) {
            return operator.equals("-") ? -real : real;
        }
        throw Syntax.at(unary).error("'" + operator + "' does not apply to " + Values.describe(value));
    }

    private Object primary(PrimaryContext primary) {
        if (primary.expression() != null) {
            return valueOf(primary.expression());
        }
        if (primary.scopedName() != null) {
            return named(primary);
        }
        Token token = primary.getStart();
        return switch (token.getType()) {
            case IdlLexer.INTEGER -> Literals.integer(token);
            case IdlLexer.REAL -> finite(Double.parseDouble(token.getText()), Location.of(token));
            case IdlLexer.CHARACTER -> Character.valueOf(Literals.character(token));
            default ->
                primary.STRING().stream()
                        .map(part -> Literals.text(part.getSymbol()))
                        .collect(Collectors.joining());
        };
    }

    private Object named(PrimaryContext primary) {
        String text = primary.getText();
        if (text.equalsIgnoreCase("TRUE") || text.equalsIgnoreCase("FALSE")) {
            return Boolean.valueOf(text);
        }
        if (target instanceof Primitive real
                && real.isReal()
                && text.matches("inf|nan")
                && !scope.declares(primary.scopedName())) {
            return text.equals("inf") ? Double.POSITIVE_INFINITY : Double.NaN; // ROS writes them as Python prints them.
        }
        if (target instanceof Enumeration enumeration) { // Its own literals need no module name.
            for (Enumeration.Literal literal : enumeration.literals()) {
                if (literal.name().equals(text)) {
                    return literal;
                }
            }
        }
        Object meaning = scope.resolve(primary.scopedName());
        if (meaning instanceof Type) {
            throw Syntax.at(primary).error("'" + text + "' is a type, not a value");
        }
        // As in C and in RTI's IDL, a literal stands for its number where an integer is wanted.
        return target instanceof Primitive wanted
                        && wanted.isInteger()
                        && meaning instanceof Enumeration.Literal literal
                ? BigInteger.valueOf(literal.value())
                : meaning;
    }

    private static Object apply(Token operator, Object left, Object right) {
        Location at = Location.of(operator);
        String symbol = operator.getText();
        if (left instanceof Number a && right instanceof Number b) {
            if ("/%".contains(symbol) && b.doubleValue() == 0) {
                throw at.error("division by zero");
            }
            if (a instanceof BigInteger x && b instanceof BigInteger y) {
                return integers(symbol, x, y, at);
            }
            if ("+-*/".contains(symbol)) {
                return finite(reals(symbol, a.doubleValue(), b.doubleValue()), at);
            }
        }
        throw at.error("the operator does not apply to " + Values.describe(left) + " and " + Values.describe(right));
    }

    private static BigInteger integers(String operator, BigInteger left, BigInteger right, Location at) {
        BigInteger result = switch (operator) {
            case "|" -> left.or(right);
            case "^" -> left.xor(right);
            case "&" -> left.and(right);
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> left.multiply(right);
            case "/" -> left.divide(right);
            case "%" -> left.remainder(right);
            default -> {
                int distance = Values.checkRange(right, BigInteger.ZERO, BigInteger.valueOf(63), "a shift", at)
                        .intValue();
                yield operator.equals("<<") ? left.shiftLeft(distance) : left.shiftRight(distance);
            }
        };
        if (result.bitLength() > MAX_BITS) {
            throw at.error("the result is too large");
        }
        return result;
    }

    private static double reals(String operator, double left, double right) {
        return switch (operator) {
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            default -> left / right;
        };
    }

    private static Double finite(double value, Location at) {
        if (!Double.isFinite(value)) {
            throw at.error("the number is too large for a double");
        }
        return value;
    }
}
