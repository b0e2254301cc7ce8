package dev.gyre.internal.participant;

import dev.gyre.CoherentSet;
import dev.gyre.DataWriter;
import dev.gyre.GroupQos;
import dev.gyre.Guid;
import dev.gyre.Presentation;
import dev.gyre.Publisher;
import dev.gyre.Qos;
import dev.gyre.Topic;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.policy.QosRules;
import dev.gyre.internal.publication.ChangeSets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes writers, and brackets their coherent sets. */
final class LocalPublisher extends AbstractGroup implements Publisher {
    /** Null if the presentation asks nothing of the writers. */
    final @Nullable ChangeSets sets;

    private final Reusables<SetScope> scopes = new Reusables<>(1, Integer.MAX_VALUE, SetScope::new);

    LocalPublisher(LocalParticipant participant, Guid guid, GroupQos qos) {
        super(participant, guid, qos);
        Presentation presentation = qos.presentation();
        sets = QosRules.tiesChangesTogether(presentation)
                ? new ChangeSets(presentation, participant.host().clock())
                : null;
    }

    @Override
    public <T, B> DataWriter<T, B> writer(Topic<T, ?, B> topic, Qos qos) {
        return participant.add(this, topic, EntityId::writer, guid -> new LocalWriter<>(this, guid, topic, qos));
    }

    @Override
    public CoherentSet coherentSet() {
        beginCoherentChanges();
        return Objects.requireNonNull(scopes.claim()).open();
    }

    @Override
    public void beginCoherentChanges() {
        coherentSets().begin();
    }

    @Override
    public void endCoherentChanges() {
        coherentSets().end(true);
    }

    private ChangeSets coherentSets() {
        if (sets == null || !qos().presentation().coherentAccess()) {
            throw new IllegalStateException("This publisher's presentation has no coherent access");
        }
        return sets;
    }

    private final class SetScope extends Reusables.Reusable implements CoherentSet {
        private boolean isOpen;
        private boolean isEnded;

        CoherentSet open() {
            isOpen = true;
            isEnded = false;
            return this;
        }

        @Override
        public boolean commit() {
            if (!isOpen || isEnded) {
                throw new IllegalStateException("The coherent set has been committed or closed");
            }
            isEnded = true;
            return coherentSets().end(true);
        }

        @Override
        public void close() {
            if (!isOpen) {
                throw new IllegalStateException("The coherent set is closed already");
            }
            isOpen = false;
            try {
                if (!isEnded) {
                    coherentSets().end(false);
                }
            } finally {
                giveBack();
            }
        }
    }
}
