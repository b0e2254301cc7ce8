package dev.gyre.internal.subscription;

import dev.gyre.Counter;
import dev.gyre.Guid;

/** Is told which writer's samples a reader went without. Whoever has the intake calls it, so it must not block. */
@FunctionalInterface
public interface DropListener {
    /** A reader that can tell of its drops. */
    interface Source {
        void watchDrops(DropListener listener);
    }

    DropListener NONE = (_, _, _) -> {};

    /** The cause is the counter that they count in. Samples that are filtered, or leave the history, are not told. */
    void onDropped(Guid writer, Counter cause, long samples);
}
