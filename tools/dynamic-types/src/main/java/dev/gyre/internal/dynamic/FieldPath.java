package dev.gyre.internal.dynamic;

import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.cdr.dynamic.DynamicType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A part of a type, written as in {@code poses[0].position}. It goes by names, so it serves any version of the type. */
public final class FieldPath {
    public static final FieldPath WHOLE = new FieldPath(List.of());

    private static final Pattern STEP = Pattern.compile("(?:^|\\.)(\\w+)|\\.?\\[(\\d{1,9})]");

    /** A member, by its name, or an element, by its position. */
    private record Step(@Nullable String name, int position) {}

    private final List<Step> steps;

    private FieldPath(List<Step> steps) {
        this.steps = steps;
    }

    /** Throws {@link IllegalArgumentException}, saying where the text leaves the type. */
    public static FieldPath parse(String text, KnownType known) {
        List<Step> steps = new ArrayList<>();
        DynamicType type = known.dynamicType();
        int dimension = 0;
        Matcher step = STEP.matcher(text).useAnchoringBounds(false);
        for (int at = 0; at == 0 || at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                throw new IllegalArgumentException("'%s' is not a path such as poses[0].position".formatted(text));
            }
            String owner = at == 0 ? known.name() : text.substring(0, at);
            String name = step.group(1);
            boolean isEntry = type.kind() == Kind.MAP && dimension > 0;
            if (name == null && isList(type) && !isEntry) {
                steps.add(new Step(null, Integer.parseInt(step.group(2))));
                if (++dimension >= type.dimensions().size() && type.kind() != Kind.MAP) {
                    type = type.elementType();
                    dimension = 0;
                }
            } else if (isEntry && (Trees.KEY.equals(name) || Trees.VALUE.equals(name))) {
                steps.add(new Step(name, 0));
                type = Trees.KEY.equals(name) ? type.keyType() : type.elementType();
                dimension = 0;
            } else if (name != null && !type.members().isEmpty()) {
                steps.add(new Step(name, 0));
                type = TreeParser.memberOf(type, name, owner).type();
            } else {
                throw new IllegalArgumentException(owner + (name == null ? " is not a list" : " has no members"));
            }
        }
        return new FieldPath(steps);
    }

    /** Null if the sample lacks the part. Lists are abbreviated after so many elements. */
    public @Nullable Object read(DynamicData sample, int maxElements) {
        DynamicData value = sample;
        int next = 0;
        for (; next < steps.size() && !isList(value.type()); next++) {
            String name = steps.get(next).name;
            if (name == null
                    || value.type().members().stream()
                            .noneMatch(member -> member.name().equals(name))
                    || !value.has(name)) {
                return null;
            }
            value = value.get(name);
        }
        List<Step> rest = steps.subList(next, steps.size());
        int needed = rest.stream().mapToInt(step -> step.position + 1).max().orElse(0);
        Object tree = Trees.shown(new Trees(Math.max(maxElements, needed)).read(value));
        for (Step step : rest) {
            tree = switch (tree) {
                case Map<?, ?> members -> members.get(step.name);
                case List<?> list when step.name == null && step.position < list.size() -> list.get(step.position);
                case null, default -> null;
            };
        }
        return tree;
    }

    private static boolean isList(DynamicType type) {
        return type.kind() == Kind.SEQUENCE || type.kind() == Kind.ARRAY || type.kind() == Kind.MAP;
    }
}
