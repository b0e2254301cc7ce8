package dev.gyre.internal.cdr;

import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One depth in a tree of readers or writers. A recursive type's tree grows as deeper samples come. All the values at one
 * depth that belong to one member share a node, so the tree's size depends on their depth and not on their number.
 */
final class Nesting {
    /** It bounds the stack, and the tree. */
    static final int MAX_DEPTH = 256;

    private final int depth;
    private @Nullable Nesting lazyDeeper;
    private @Nullable IdentityHashMap<Shape.Reference, Shared> lazyShared;

    /** A reader or writer, and the place in the tree whose value it has at present. */
    static final class Shared {
        final Object node;

        @Nullable
        Object owner;

        private Shared(Object node) {
            this.node = node;
        }

        @SuppressWarnings("ReferenceEquality")
        boolean isOwnedBy(Object place) {
            return owner == place;
        }
    }

    /** That of the outermost value. */
    Nesting() {
        this(0);
    }

    private Nesting(int depth) {
        this.depth = depth;
    }

    Nesting deeper() {
        if (lazyDeeper == null) {
            lazyDeeper = new Nesting(depth + 1);
        }
        return lazyDeeper;
    }

    boolean isTooDeep() {
        return depth > MAX_DEPTH;
    }

    Shared shared(Shape.Reference member, Supplier<Object> newNode) {
        if (lazyShared == null) {
            lazyShared = new IdentityHashMap<>(2);
        }
        return lazyShared.computeIfAbsent(member, _ -> new Shared(newNode.get()));
    }
}
