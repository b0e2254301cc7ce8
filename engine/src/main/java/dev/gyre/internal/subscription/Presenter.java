package dev.gyre.internal.subscription;

import dev.gyre.Guid;
import dev.gyre.Presentation;
import dev.gyre.internal.policy.QosRules;
import dev.gyre.internal.protocol.Intake;
import dev.gyre.internal.protocol.Match;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A subscriber's PRESENTATION policy at work. A reader that has no subscriber has one to itself. */
public final class Presenter {
    final Arrivals arrivals = new Arrivals();
    public final Intake intake;
    final Presentation presentation;

    private final Map<Guid, WriterGroup> groups = new HashMap<>();
    private final List<Taker> takers = new ArrayList<>();
    private final Runnable collection = this::collectAll;
    private final boolean isGated;
    private volatile boolean isAccessOpen;

    public Presenter(Intake intake, Presentation presentation) {
        this.intake = intake;
        this.presentation = presentation;
        this.isGated = QosRules.tiesChangesTogether(presentation);
    }

    /** Those of the subscriber's readers, for the holder of its lock to keep. */
    public List<Taker> takers() {
        return takers;
    }

    /** Fixes what the readers show, all at one moment, until {@link #closeAccess()}. The takers must have begun. */
    public void openAccess() {
        arrivals.betweenCommits(collection);
        isAccessOpen = true;
    }

    public void closeAccess() {
        isAccessOpen = false;
    }

    boolean isAccessOpen() {
        return isAccessOpen;
    }

    /** Whether changes may have to wait for others before they are shown. */
    boolean isGated() {
        return isGated;
    }

    boolean spansWriters() {
        return presentation.scope() == Presentation.Scope.GROUP;
    }

    /** DDS 1.4 section 2.2.2.5.3.8 gives these two. */
    boolean showsByInstance() {
        return !presentation.orderedAccess() || presentation.scope() == Presentation.Scope.INSTANCE;
    }

    boolean showsOneAtATime() {
        return isAccessOpen && spansWriters() && presentation.orderedAccess();
    }

    /** For the agent. */
    CoherentSetBuffer join(Match match, MatchedWriter writer, Runnable askForHeartbeat) {
        WriterGroup group = groups.computeIfAbsent(match.group(), guid -> new WriterGroup(this, guid));
        var setBuffer = new CoherentSetBuffer(group, writer, match.isReliable(), askForHeartbeat);
        group.add(setBuffer);
        return setBuffer;
    }

    /** For the agent. */
    void remove(Guid group) {
        groups.remove(group);
    }

    /** For the agent: drops what is waiting to enter a reader that has closed. */
    void forget(Admission reader) {
        List.copyOf(groups.values()).forEach(group -> group.forget(reader));
    }

    private void collectAll() {
        for (int i = 0; i < takers.size(); i++) {
            takers.get(i).collect();
        }
    }
}
