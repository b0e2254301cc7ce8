package dev.gyre.interop.types;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Bitset;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Reference;
import dev.gyre.internal.typegen.model.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The sample that a seed stands for. The peers draw the same values in the same order from {@code seeded.h}. */
final class SeededTrees {
    static final int SAMPLES = 24;

    private static final int MAX_ELEMENTS = 3;
    private static final int MAX_LETTERS = 9;

    private final int seed;
    private long state;

    private SeededTrees(int seed) {
        this.seed = seed;
        this.state = seed;
    }

    static Map<String, Object> sample(Aggregate type, int seed) {
        return new SeededTrees(seed).members(type);
    }

    private Map<String, Object> members(Aggregate type) {
        Map<String, Object> members = new LinkedHashMap<>();
        List<Member> visited = type.members();
        if (type.isUnion()) {
            List<Object> labels =
                    visited.stream().flatMap(branch -> branch.labels().stream()).toList();
            Object label = labels.get(nextBelow(labels.size()));
            members.put("discriminator", label instanceof Number ? label : label.toString());
            visited = visited.stream()
                    .filter(branch -> branch.labels().contains(label))
                    .toList();
        }
        for (Member member : visited) {
            if (member.name().equals("seed")) {
                members.put("seed", seed);
            } else if (!member.is(Member.Trait.OPTIONAL) || nextBelow(2) == 1) {
                members.put(member.name(), value(member.type()));
            }
        }
        return members;
    }

    private Object value(Type type) {
        return switch (type) {
            case Primitive.BOOLEAN -> nextBelow(2) == 1;
            case Primitive.CHAR -> letters(1);

            case Primitive real when real.isReal() -> (short) next() / 8.0;
            case Primitive integer ->
                BigInteger.valueOf(next())
                        .subtract(integer.min())
                        .mod(BigInteger.TWO.pow(integer.size() * 8))
                        .add(integer.min());
            case Enumeration flags
            when flags.isBitmask() ->
                next()
                        & flags.literals().stream()
                                .mapToLong(Enumeration.Literal::value)
                                .sum();
            case Enumeration enumeration ->
                enumeration
                        .literals()
                        .get(nextBelow(enumeration.literals().size()))
                        .name();
            case Type.Text text -> {
                String letters = letters(nextBelow(Math.min(text.bound(), MAX_LETTERS) + 1));
                yield letters
                        + (text.wide() ? "漢" : text.bound() == Type.UNBOUNDED && letters.length() % 2 == 1 ? "é" : "");
            }
            case Type.Collection array when array.isArray() -> elements(array.element(), array.dimensions());
            case Type.Collection sequence ->
                elements(sequence.element(), List.of(nextBelow(Math.min(sequence.bound(), MAX_ELEMENTS) + 1)));
            case Aggregate aggregate -> members(aggregate);
            case Reference reference -> members(reference.target());
            case Bitset _ -> throw new IllegalArgumentException("no peer has XTypes' bitsets");
        };
    }

    private List<Object> elements(Type element, List<Integer> dimensions) {
        List<Object> elements = new ArrayList<>();
        List<Integer> inner = dimensions.subList(1, dimensions.size());
        for (int i = 0; i < dimensions.getFirst(); i++) {
            elements.add(inner.isEmpty() ? value(element) : elements(element, inner));
        }
        return elements;
    }

    private String letters(int count) {
        StringBuilder letters = new StringBuilder();
        while (letters.length() < count) {
            letters.append((char) ('a' + nextBelow(26)));
        }
        return letters.toString();
    }

    private int nextBelow(int count) {
        return (int) ((next() >>> 33) % count);
    }

    private long next() {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return state ^ (state >>> 29);
    }
}
