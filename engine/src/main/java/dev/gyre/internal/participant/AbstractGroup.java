package dev.gyre.internal.participant;

import dev.gyre.Group;
import dev.gyre.GroupQos;
import dev.gyre.Guid;
import dev.gyre.Publisher;

/** What a publisher and a subscriber do alike. An endpoint that the participant makes has a group to itself. */
abstract sealed class AbstractGroup implements Group permits LocalPublisher, LocalSubscriber {
    final LocalParticipant participant;

    /** The participant's, if the application does not know of the group. */
    final Guid guid;

    private volatile GroupQos qos;
    private volatile boolean isClosed;

    AbstractGroup(LocalParticipant participant, Guid guid, GroupQos qos) {
        this.participant = participant;
        this.guid = guid;
        this.qos = qos;
    }

    @Override
    public final GroupQos qos() {
        return qos;
    }

    @Override
    public final void qos(GroupQos changed) {
        if (!changed.presentation().equals(qos.presentation())) {
            throw new IllegalArgumentException("The presentation policy cannot change once a group is made");
        }
        synchronized (participant) {
            checkOpen();
            GroupQos before = qos;
            participant.reannounce(endpoint -> endpoint.group == this, () -> qos = changed, () -> qos = before);
        }
    }

    @Override
    public final void close() {
        isClosed = true;
        participant.closeEndpoints(endpoint -> endpoint.group == this);
    }

    final void checkOpen() {
        if (isClosed) {
            throw new IllegalStateException(
                    "The " + (this instanceof Publisher ? "publisher" : "subscriber") + " is closed");
        }
    }
}
