package dev.gyre;

/** A condition that the application sets, from any thread, to end a wait. */
public interface GuardCondition extends Condition {
    void set(boolean isTriggered);
}
