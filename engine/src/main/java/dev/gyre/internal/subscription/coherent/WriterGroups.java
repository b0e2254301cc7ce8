package dev.gyre.internal.subscription.coherent;

import dev.gyre.Guid;
import dev.gyre.Presentation;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.shm.link.Intake;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The publishers whose changes a subscriber holds back. It belongs to whoever has the subscriber's intake. */
public final class WriterGroups {
    final Intake intake;
    final Presentation presentation;
    final Arrivals arrivals;

    private final Map<Guid, WriterGroup> byPublisher = new HashMap<>();

    public WriterGroups(Intake intake, Presentation presentation, Arrivals arrivals) {
        this.intake = intake;
        this.presentation = presentation;
        this.arrivals = arrivals;
    }

    /**
     * Makes the buffer for one writer's changes to one reader.
     *
     * @param apply shows a prepared change
     * @param askForHeartbeat prompts the writer to say how far it has got
     */
    public CoherentSetBuffer join(Match writer, SetReader reader, Consumer<Slot> apply, Runnable askForHeartbeat) {
        WriterGroup group = byPublisher.computeIfAbsent(writer.group(), guid -> new WriterGroup(this, guid));
        var setBuffer = new CoherentSetBuffer(group, reader, apply, writer.isReliable(), askForHeartbeat);
        group.add(setBuffer);
        return setBuffer;
    }

    /** Drops what is waiting to enter a reader that has closed. */
    public void forget(SetReader reader) {
        List.copyOf(byPublisher.values()).forEach(group -> group.forget(reader));
    }

    void remove(Guid publisher) {
        byPublisher.remove(publisher);
    }
}
