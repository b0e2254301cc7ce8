package dev.gyre.internal.history;

import dev.gyre.InstanceHandle;
import dev.gyre.InstanceState;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.VarHandles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What the agent and the taker share of one instance in a reader. Each field has one writer. The object is reused for
 * another key only when {@link #isIdle()}, when the taker has nothing that leads to it.
 */
public class Instance implements Slot.Attachment {
    private static final VarHandle REMOVED = VarHandles.field(MethodHandles.lookup(), "removed", int.class);

    /** It also loads the class, which the compiler would otherwise do in mid-stream, with garbage, for a signature. */
    private static final InstanceHandle NO_KEY = new InstanceHandle(0, 0);

    /** The newest change of state that the taker has yet to collect. */
    public final AtomicReference<@Nullable Slot> stateChange = new AtomicReference<>();

    /** State changes that the taker has yet to finish with. */
    public final AtomicInteger openStateChanges = new AtomicInteger();

    /** The agent's. */
    public volatile InstanceState state = InstanceState.NOT_ALIVE_NO_WRITERS;

    /** The agent's: samples given room, less those that it took back. It may wrap. */
    public int admitted;

    /** The taker's: the {@link Slot#ordinal} and the {@link Slot#generation} last shown. */
    public long shownOrdinal;

    public int shownGeneration = -1;

    @SuppressWarnings("UnusedVariable") // Read through its VarHandle.
    private int removed;

    private InstanceHandle handle = NO_KEY;

    /** The instance of a change in a reader's history. */
    public static Instance of(Slot change) {
        return (Instance) Objects.requireNonNull(change.instance);
    }

    /** For the agent: the samples that have room now. */
    public final int held() {
        return admitted - (int) REMOVED.getAcquire(this);
    }

    /** For the taker: notes that a change has been shown, and returns how many samples were skipped before it. */
    public final long markShown(Slot change) {
        long skipped = Math.max(0, change.ordinal - shownOrdinal - 1);
        shownOrdinal = Math.max(shownOrdinal, change.ordinal);
        shownGeneration = Math.max(shownGeneration, change.generation);
        return skipped;
    }

    /** For the agent. */
    public final boolean isIdle() {
        return held() == 0 && openStateChanges.get() == 0;
    }

    /** For the taker, as the last thing that it does with the instance for a sample. */
    public final void onRemoved() {
        REMOVED.setRelease(this, (int) REMOVED.get(this) + 1);
    }

    /** The handle for a change's key, made once. Any thread may ask, even after the object is reused. */
    public final InstanceHandle handle(Slot change) {
        InstanceHandle known = handle;
        if (known.high() != change.keyHashHigh || known.low() != change.keyHashLow) {
            known = new InstanceHandle(change.keyHashHigh, change.keyHashLow);
            handle = known;
        }
        return known;
    }
}
