package dev.gyre.internal.dynamic;

import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A part of a type, written as in {@code poses[0].position}. */
public final class FieldPath {
    public static final FieldPath WHOLE = new FieldPath(List.of());

    private static final Pattern STEP = Pattern.compile("(?:^|\\.)(\\w+)|\\.?\\[(\\d{1,9})]");

    /** A member, by its name and position, or an element, by its position alone. */
    private record Step(@Nullable String name, int position) {}

    private final List<Step> steps;

    private FieldPath(List<Step> steps) {
        this.steps = steps;
    }

    /** Throws {@link IllegalArgumentException}, saying where the text leaves the type. */
    public static FieldPath parse(String text, KnownType type) {
        List<Step> steps = new ArrayList<>();
        Shape shape = ((CdrType<?, ?, ?>) type.type()).shape();
        Matcher step = STEP.matcher(text).useAnchoringBounds(false);
        for (int at = 0; at == 0 || at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                throw new IllegalArgumentException("'%s' is not a path such as poses[0].position".formatted(text));
            }
            String owner = at == 0 ? type.name() : text.substring(0, at);
            String name = step.group(1);
            if (name == null && shape instanceof Shape.Collection list) {
                steps.add(new Step(null, Integer.parseInt(step.group(2))));
                shape = elementOf(list).resolved();
            } else if (name != null && shape instanceof Shape.Aggregate aggregate) {
                steps.add(new Step(name, TreeWriter.positionOf(name, aggregate, owner)));
                shape = aggregate.fields().get(steps.getLast().position).shape().resolved();
            } else {
                throw new IllegalArgumentException(owner + (name == null ? " is not a list" : " has no members"));
            }
        }
        return new FieldPath(steps);
    }

    /** Null if the sample lacks the part. Lists are abbreviated after so many elements. */
    public @Nullable Object read(DynamicType.View sample, int maxElements) {
        Shape shape = sample.shape();
        ValueReader in = sample.in();
        int next = 0;
        for (; next < steps.size() && shape instanceof Shape.Aggregate aggregate; next++) {
            int member = steps.get(next).position;
            // An older definition may lack the member altogether.
            if (member >= aggregate.fields().size() || !in.has(member)) {
                return null;
            }
            shape = aggregate.fields().get(member).shape().resolved();
            in = in.member(member);
        }
        List<Step> rest = steps.subList(next, steps.size());
        int needed = rest.stream().mapToInt(step -> step.position + 1).max().orElse(0);
        Object tree = new TreeReader(Math.max(maxElements, needed), true).read(shape, in);
        for (Step step : rest) {
            tree = switch (tree) {
                case Map<?, ?> members -> members.get(step.name);
                case List<?> list when step.position < list.size() -> list.get(step.position);
                case null, default -> null;
            };
        }
        return tree;
    }

    private static Shape elementOf(Shape.Collection list) {
        List<Integer> dimensions = list.dimensions();
        return dimensions.size() < 2
                ? list.element()
                : new Shape.Collection(
                        list.element(), list.bound() / dimensions.getFirst(), dimensions.subList(1, dimensions.size()));
    }
}
