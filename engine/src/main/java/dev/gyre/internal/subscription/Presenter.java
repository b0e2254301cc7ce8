package dev.gyre.internal.subscription;

import dev.gyre.Presentation;
import dev.gyre.internal.policy.QosRules;
import dev.gyre.internal.shm.link.Intake;
import dev.gyre.internal.subscription.coherent.Arrivals;
import dev.gyre.internal.subscription.coherent.WriterGroups;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A subscriber's PRESENTATION policy at work. Unless that ties readers together, each has one to itself. */
public final class Presenter {
    final Arrivals arrivals = new Arrivals();
    public final Intake intake;
    final Presentation presentation;

    /** Whether all of a subscriber's readers have this one. */
    public final boolean isShared;

    /** Null unless changes may have to wait for others before they are shown. */
    final @Nullable WriterGroups groups;

    private final List<Taker> takers = new ArrayList<>(1);
    private final Runnable collection = this::collectAll;
    private volatile boolean isAccessOpen;

    public Presenter(Intake intake, Presentation presentation) {
        this.intake = intake;
        this.presentation = presentation;
        this.isShared = isSharedFor(presentation);
        this.groups =
                QosRules.tiesChangesTogether(presentation) ? new WriterGroups(intake, presentation, arrivals) : null;
    }

    public static boolean isSharedFor(Presentation presentation) {
        return presentation.coherentAccess() || presentation.scope() == Presentation.Scope.GROUP;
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
        return groups != null;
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

    private void collectAll() {
        for (int i = 0; i < takers.size(); i++) {
            takers.get(i).collect();
        }
    }
}
