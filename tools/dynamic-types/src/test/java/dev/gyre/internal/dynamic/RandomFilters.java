package dev.gyre.internal.dynamic;

import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.cdr.Field;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Makes expressions, each with its meaning on a tree: in BigDecimal, String and regular expressions. */
final class RandomFilters {
    private static final List<String> OPERATORS = List.of("=", "<>", "!=", "<", "<=", ">", ">=");

    final List<Object> parameters = new ArrayList<>();

    private final Random random;
    private final Shape.Aggregate root;
    private final Map<String, Object> example;

    record Filter(String text, Predicate<Object> meaning) {}

    /** Its value in a sample is null if it is absent. */
    private record Side(String text, Shape shape, Function<Object, Object> value) {}

    /** Constants lie on or near the values of {@code example}, where comparisons are hardest. */
    RandomFilters(long seed, Shape.Aggregate root, Map<String, Object> example) {
        this.random = new Random(seed);
        this.root = root;
        this.example = example;
    }

    Filter filter(int depth) {
        if (depth == 0) {
            return predicate();
        }
        Filter left = filter(depth - 1);
        Filter right = filter(random.nextInt(depth));
        return switch (random.nextInt(3)) {
            case 0 -> new Filter("not (" + left.text + ")", left.meaning.negate());
            case 1 -> new Filter("(" + left.text + ") And (" + right.text + ")", left.meaning.and(right.meaning));
            default -> new Filter(left.text + " OR " + right.text, left.meaning.or(right.meaning));
        };
    }

    private Filter predicate() {
        Side member = member();
        Side other = other(member);
        int form = random.nextInt(4);
        if (form == 0 && member.shape instanceof Shape.Text) {
            return like(member);
        }
        if (form == 1) {
            Side high = other(member);
            String range = " BETWEEN " + other.text + " AND " + high.text;
            return random.nextBoolean()
                    ? new Filter(member.text + range, holds(member, ">=", other).and(holds(member, "<=", high)))
                    : new Filter(
                            member.text + " NOT" + range,
                            holds(member, "<", other).or(holds(member, ">", high)));
        }
        String operator = pick(OPERATORS);
        return form == 2
                ? new Filter(other.text + operator + member.text, holds(other, operator, member))
                : new Filter(member.text + " " + operator + " " + other.text, holds(member, operator, other));
    }

    private Filter like(Side member) {
        StringBuilder pattern = new StringBuilder();
        StringBuilder regex = new StringBuilder();
        String model = member.value.apply(example) instanceof String text ? text : "a";
        int wildcards = 0;
        for (int c : model.codePoints().limit(70).toArray()) {
            String same = Character.toString(c);
            String piece = random.nextInt(3) > 0 ? same : pick(List.of("%", "%", "%" + same, "_", "_", "", "a"));
            piece = piece.startsWith("%") && ++wildcards > 3 ? same : piece; // The regex does backtrack.
            pattern.append(piece);
            piece.codePoints().forEach(p -> regex.append(p == '%' ? ".*" : p == '_' ? "." : "\\x{%x}".formatted(p)));
        }
        Pattern compiled = Pattern.compile(regex.toString(), Pattern.DOTALL);
        boolean negated = random.nextInt(4) == 0;
        return new Filter(
                member.text + (negated ? " NOT LIKE " : " LIKE ") + spell(pattern.toString()),
                sample -> member.value.apply(sample) instanceof String text
                        && compiled.matcher(text).matches() != negated);
    }

    private Side member() {
        Side side = new Side("", root, sample -> sample);
        while (true) {
            if (side.shape instanceof Shape.Aggregate aggregate) {
                if (aggregate.fields().isEmpty()) {
                    return member();
                }
                Field field = pick(aggregate.fields());
                side = new Side(
                        side.text + "." + field.name(),
                        field.shape(),
                        side.value.andThen(owner -> owner instanceof Map<?, ?> map ? map.get(field.name()) : null));
            } else if (side.shape instanceof Shape.Collection collection) {
                for (int i = 0; i < Math.max(1, collection.dimensions().size()); i++) {
                    int index = random.nextInt(1 + random.nextInt(4));
                    side = new Side(
                            side.text + "[" + index + "]",
                            collection.element(),
                            side.value.andThen(owner ->
                                    owner instanceof List<?> list && index < list.size() ? list.get(index) : null));
                }
            } else {
                return new Side(side.text.substring(1), side.shape, side.value);
            }
        }
    }

    private Side other(Side member) {
        Side other = member();
        if (family(other.shape).equals(family(member.shape)) && random.nextBoolean()) {
            return other;
        }
        Object constant = near(member.value.apply(example), member.shape);
        return new Side(spell(constant), member.shape, sample -> constant);
    }

    private static Object family(Shape shape) {
        if (!(shape instanceof Scalar scalar)) {
            return "text";
        }
        return switch (scalar.kind()) {
            case CHAR -> "text";
            case BOOLEAN, ENUM -> scalar;
            default -> "number";
        };
    }

    private Object near(Object value, Shape shape) {
        if (!(shape instanceof Scalar scalar)) {
            return (value == null ? "" : value) + pick(List.of("", "", "a", "\uffee"));
        }
        return switch (scalar.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case CHAR -> value == null || random.nextBoolean() ? "m" : value;
            case ENUM -> pick(scalar.literals()).name();
            case FLOAT ->
                value == null || random.nextBoolean()
                        ? Float.valueOf(random.nextFloat()).doubleValue()
                        : value;
            default -> {
                BigInteger integer = new BigInteger(value == null ? "0" : value.toString())
                        .add(BigInteger.valueOf(random.nextInt(3) - 1));
                yield pick(List.of(integer, integer, integer.doubleValue(), new BigDecimal(integer + ".5")));
            }
        };
    }

    private String spell(Object constant) {
        if (constant instanceof Double || constant instanceof Float || random.nextBoolean()) {
            parameters.add(constant);
            return "%" + (parameters.size() - 1);
        }
        return switch (constant) {
            case String text -> "'" + text.replace("'", "''") + "'";
            case BigInteger integer
            when integer.testBit(1) ->
                (integer.signum() < 0 ? "-0x" : "0x") + integer.abs().toString(16);
            default -> constant.toString();
        };
    }

    private static Predicate<Object> holds(Side left, String operator, Side right) {
        return sample -> {
            Object first = comparable(left, sample);
            Object second = comparable(right, sample);
            if (first == null || second == null) {
                return false;
            }
            if (first.equals(Double.NaN) || second.equals(Double.NaN)) {
                return operator.equals("<>") || operator.equals("!=");
            }
            int order = first instanceof String text
                    ? Arrays.compare(
                            text.codePoints().toArray(),
                            second.toString().codePoints().toArray())
                    : ((BigDecimal) first).compareTo((BigDecimal) second);
            return operator.equals("!=") ? order != 0 : operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        };
    }

    /** Null, a String, a BigDecimal or NaN. */
    private static Object comparable(Side side, Object sample) {
        return switch (side.value.apply(sample)) {
            case null -> null;
            case Boolean truth -> truth ? BigDecimal.ONE : BigDecimal.ZERO;
            case String name
            when side.shape instanceof Scalar scalar && scalar.kind() == Scalar.Kind.ENUM ->
                scalar.literals().stream()
                        .filter(literal -> literal.name().equals(name))
                        .map(Schema.Literal::value)
                        .map(BigDecimal::new)
                        .findFirst()
                        .orElseThrow();
            case String text -> text;
            case Float real -> exact(real);
            case Double real -> exact(real);
            case Object number -> new BigDecimal(number.toString());
        };
    }

    private static Object exact(double real) {
        if (Double.isNaN(real)) {
            return Double.NaN;
        }
        return Double.isInfinite(real) ? new BigDecimal(real > 0 ? "1e400" : "-1e400") : new BigDecimal(real);
    }

    private <E> E pick(List<E> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
