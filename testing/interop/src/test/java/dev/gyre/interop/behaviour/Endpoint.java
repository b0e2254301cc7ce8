package dev.gyre.interop.behaviour;

import dev.gyre.Counter;
import dev.gyre.internal.testbed.Program;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * A writer or a reader in a {@link Peer}. Each command and each event is a line that starts with the endpoint's number.
 *
 * <pre>
 * Commands                             Events
 * writer|reader TOPIC TYPE QOS...      matched COUNT
 * count COUNTER (Gyre)                 count VALUE
 * write KEY VALUE SIZE                 incompatible POLICY
 * dispose|unregister KEY               deadline-missed
 * assert|assert-participant            liveliness-lost
 * delete                               liveliness ALIVE NOT_ALIVE
 * idle-reader TOPIC TYPE QOS... (Gyre) sample KEY VALUE SIZE
 * partition NAME (Gyre)                disposed|no-writers KEY
 * </pre>
 */
abstract sealed class Endpoint permits Writer, Reader {
    private final Program program;
    private final String prefix;

    Endpoint(Program program, int number) {
        this.program = program;
        this.prefix = number + " ";
    }

    final void tell(String command) {
        program.tell(prefix + command);
    }

    final List<String> events() {
        String output = program.output();
        return output.substring(0, output.lastIndexOf('\n') + 1)
                .lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }

    final int count(String event) {
        return Collections.frequency(events(), event);
    }

    /** Waits until an event has happened, which it may have already. */
    final void await(String event) {
        await(event, () -> count(event) > 0);
    }

    final void awaitMatch() {
        await("a match", () -> events().stream().anyMatch(event -> event.matches("matched [1-9].*")));
    }

    /** Asks Gyre for a counter, which it answers once it has obeyed all that came before. */
    final long count(Counter counter) {
        int asked = counts().size();
        tell("count " + counter);
        await("a count", () -> counts().size() > asked);
        return Long.parseLong(counts().getLast().split(" ", -1)[1]);
    }

    final void await(String what, BooleanSupplier condition) {
        repeatUntil(what, condition, () -> {});
    }

    /** Does something about ten times a second while it waits. */
    final void repeatUntil(String what, BooleanSupplier condition, Runnable action) {
        program.await(prefix + what, _ -> {
            if (condition.getAsBoolean()) {
                return true;
            }
            action.run();
            return false;
        });
    }

    final void repeatFor(Duration time, Runnable action) {
        long startNs = System.nanoTime();
        repeatUntil(time.toString(), () -> System.nanoTime() - startNs >= time.toNanos(), action);
    }

    private List<String> counts() {
        return events().stream().filter(event -> event.startsWith("count ")).toList();
    }
}
