package dev.gyre.internal.typegen.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A struct or union that is used before its definition ends, which is how a type comes to hold itself. */
public final class Reference implements Type {
    private static final Extent UNEXPANDED = new Extent(0, 1, 1, true);

    private final Name name;
    private @Nullable Aggregate target;

    public Reference(Name name) {
        this.name = name;
    }

    public Name name() {
        return name;
    }

    public void define(Aggregate definition) {
        target = definition;
    }

    public boolean isDefined() {
        return target != null;
    }

    /** Every reference in a finished model has one. */
    public Aggregate target() {
        return Objects.requireNonNull(target);
    }

    @Override
    public Extent extent() {
        return UNEXPANDED;
    }

    @Override
    public String toString() {
        return name.toString();
    }
}
