package dev.gyre;

/** Something that a {@link WaitSet} can wait for. */
public interface Condition {
    boolean isTriggered();
}
