package dev.gyre.internal.dynamic;

import dev.gyre.internal.cdr.Field;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Makes samples of any type, with many of the values that encoders and notations get wrong. */
final class RandomTrees {
    private static final List<String> PIECES = List.of(
            "a",
            "no",
            "null",
            "~",
            "1.10",
            "0x1f",
            " ",
            ": ",
            "#",
            "\"",
            "'",
            "\\",
            "\n",
            "\t",
            "\0",
            "\u0085",
            "é",
            "漢",
            "\uD83D\uDE00",
            "- ",
            "{",
            "x".repeat(61));
    private static final long[] EDGES = {0, 1, -1, 127, 128, 0x8000, Integer.MIN_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
    private static final double[] REALS = {0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, 0.1, 1e30};

    private final Random random;
    private int depth;

    RandomTrees(long seed) {
        this.random = new Random(seed);
    }

    Map<String, Object> members(Shape.Aggregate shape) {
        Map<String, Object> members = new LinkedHashMap<>();
        List<Field> fields = shape.fields();
        if (shape.isUnion()) {
            Field branch = fields.get(isDeep() ? 1 : 1 + random.nextInt(fields.size() - 1));
            members.put(fields.getFirst().name(), ScalarTrees.of(pick(branch.labels()), (Scalar)
                    fields.getFirst().shape()));
            fields = List.of(branch);
        }
        for (Field field : fields) {
            if (!field.isOptional() || (!isDeep() && random.nextBoolean())) {
                members.put(field.name(), value(field.shape()));
            }
        }
        return members;
    }

    /** From here on a recursive type takes its shortest way. */
    private boolean isDeep() {
        return depth > 3;
    }

    private Object value(Shape shape) {
        return switch (shape) {
            case Scalar scalar -> ScalarTrees.of(bits(scalar), scalar);
            case Shape.Text text -> text(text);
            case Shape.Aggregate aggregate -> members(aggregate);
            case Shape.Reference reference -> {
                depth++;
                Object value = members(reference.resolved());
                depth--;
                yield value;
            }
            case Shape.Collection array when array.isArray() -> elements(array.element(), array.dimensions());
            case Shape.Collection sequence -> {
                int size = random.nextInt(30) == 0 ? 60 + random.nextInt(100) : random.nextInt(4);
                List<Object> elements =
                        elements(sequence.element(), List.of(isDeep() ? 0 : Math.min(size, sequence.bound())));
                Set<Object> keys = new HashSet<>();
                elements.removeIf(entry -> sequence.isMap() && !keys.add(((Map<?, ?>) entry).get("key")));
                yield elements;
            }
        };
    }

    private List<Object> elements(Shape element, List<Integer> dimensions) {
        List<Object> elements = new ArrayList<>();
        while (elements.size() < dimensions.getFirst()) {
            elements.add(
                    dimensions.size() == 1
                            ? value(element)
                            : elements(element, dimensions.subList(1, dimensions.size())));
        }
        return elements;
    }

    private long bits(Scalar type) {
        return switch (type.kind()) {
            case BOOLEAN -> random.nextInt(2);
            case CHAR -> type.size() == 1 ? anyBits() : random.nextInt(Character.MIN_SURROGATE);
            case ENUM -> pick(type.literals()).value();
            case FLOAT -> {
                double real = random.nextBoolean() ? REALS[random.nextInt(REALS.length)] : random.nextGaussian();
                yield type.size() == Float.BYTES ? Float.floatToIntBits((float) real) : Double.doubleToLongBits(real);
            }
            default -> anyBits();
        };
    }

    private long anyBits() {
        return random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : random.nextLong();
    }

    private String text(Shape.Text type) {
        String text = "";
        for (int pieces = random.nextInt(5); pieces > 0; pieces--) {
            String longer = text + pick(PIECES);
            text = longer.getBytes(StandardCharsets.UTF_8).length <= type.bound() ? longer : text;
        }
        return text;
    }

    private <E> E pick(List<E> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
