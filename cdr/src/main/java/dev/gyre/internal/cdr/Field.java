package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.Schema;
import dev.gyre.cdr.spi.TryConstruct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A {@link Schema.Member} as the runtime sees it. */
public record Field(int id, String name, Shape shape, int flags, List<Object> defaults, List<Long> labels)
        implements Schema.Member {
    private static final int KEY = 1;
    private static final int OPTIONAL = 1 << 1;
    private static final int MUST_UNDERSTAND = 1 << 2;
    private static final int DEFAULT_BRANCH = 1 << 3;
    private static final int USE_DEFAULT = 1 << 8;
    private static final int TRIM = 1 << 9;

    public static Field of(int id, String name, Shape shape) {
        return new Field(id, name, shape, 0, List.of(), List.of());
    }

    @Override
    public Field key() {
        return with(KEY);
    }

    @Override
    public Field optional() {
        return with(OPTIONAL);
    }

    @Override
    public Field mustUnderstand() {
        return with(MUST_UNDERSTAND);
    }

    @Override
    public Field orDefault() {
        return with(TryConstruct.USE_DEFAULT, USE_DEFAULT);
    }

    @Override
    public Field trimmed() {
        return with(TryConstruct.TRIM, TRIM);
    }

    @Override
    public Field withDefault(Object... values) {
        return new Field(id, name, shape, flags, List.of(values), labels);
    }

    @Override
    public Field when(long... more) {
        List<Long> all = new ArrayList<>(labels);
        Arrays.stream(more).forEach(all::add);
        return new Field(id, name, shape, flags, defaults, List.copyOf(all));
    }

    @Override
    public Field otherwise(long unusedLabel) {
        return when(unusedLabel).with(DEFAULT_BRANCH);
    }

    Field withShape(Shape other) {
        return new Field(id, name, other, flags, defaults, labels);
    }

    /** This member as a key if a path begins with it, and else as none. */
    Field keyedBy(List<String> paths) {
        List<String> within = paths.stream()
                .filter(path -> path.startsWith(name + "."))
                .map(path -> path.substring(name.length() + 1))
                .toList();
        if (!within.isEmpty()) {
            return withShape(((Shape.Aggregate) shape).keyedBy(within)).key();
        }
        return paths.contains(name) ? key() : new Field(id, name, shape, flags & ~KEY, defaults, labels);
    }

    boolean isKey() {
        return (flags & KEY) != 0;
    }

    public boolean isOptional() {
        return (flags & OPTIONAL) != 0;
    }

    /** Whether it is annotated so. A key must be understood too. */
    boolean isMustUnderstand() {
        return (flags & MUST_UNDERSTAND) != 0;
    }

    Field withoutTryConstruct() {
        return new Field(id, name, shape, flags & ~(USE_DEFAULT | TRIM), defaults, labels);
    }

    boolean usesDefault() {
        return (flags & USE_DEFAULT) != 0;
    }

    boolean isTrimmed() {
        return (flags & TRIM) != 0;
    }

    boolean isDefaultBranch() {
        return (flags & DEFAULT_BRANCH) != 0;
    }

    /** IDL has no place for an annotation on an array's elements, so they take their member's. */
    private Field with(TryConstruct action, int flag) {
        return shape instanceof Shape.Collection array && array.isArray() ? withShape(array.with(action)) : with(flag);
    }

    private Field with(int flag) {
        return new Field(id, name, shape, flags | flag, defaults, labels);
    }
}
