package dev.gyre.internal.observer;

import dev.gyre.Condition;
import dev.gyre.WaitSet;

/** The conditions that an observer's thread waits for: a wait set, or a member of a {@link ReadySet}. */
public interface Conditions {
    static Conditions of(WaitSet waitSet) {
        return new Conditions() {
            @Override
            public void attach(Condition condition) {
                waitSet.attach(condition);
            }

            @Override
            public void detach(Condition condition) {
                waitSet.detach(condition);
            }
        };
    }

    void attach(Condition condition);

    void detach(Condition condition);
}
