package dev.gyre.internal.cdr;

import java.lang.foreign.Arena;

/** A channel or a native call still uses a sample's segment, so its memory must stay until {@link #tryClose} succeeds. */
public final class SegmentInUseException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    private final transient Arena arena;

    SegmentInUseException(Arena arena) {
        super("A channel or a native call is still using the sample's segment: let it finish first");
        this.arena = arena;
    }

    /** Returns whether the segment is free, in which case nothing can use it again. */
    public boolean tryClose() {
        return tryClose(arena);
    }

    static boolean tryClose(Arena arena) {
        try {
            arena.close();
            return true;
        } catch (IllegalStateException _) {
            return false;
        }
    }
}
