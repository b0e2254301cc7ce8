package dev.gyre.internal.cli.watch;

import java.time.Duration;
import java.util.function.Supplier;

/** Says once what a command is waiting for, if that takes long enough for its user to wonder. */
public final class Reminder {
    private static final Duration DELAY = Duration.ofSeconds(2);

    private final Shell shell;
    private final Supplier<String> message;
    private final Wait delay;
    private boolean isSettled;

    public Reminder(Shell shell, Supplier<String> message) {
        this.shell = shell;
        this.message = message;
        this.delay = new Wait(DELAY, () -> false);
    }

    /** Returns its argument, which says whether the wait has ended. */
    public boolean unless(boolean hasCome) {
        if (!isSettled && !hasCome && delay.isOver()) {
            shell.say(message.get());
            isSettled = true;
        }
        isSettled |= hasCome;
        return hasCome;
    }
}
