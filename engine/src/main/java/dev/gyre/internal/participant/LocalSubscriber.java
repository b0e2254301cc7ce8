package dev.gyre.internal.participant;

import dev.gyre.Access;
import dev.gyre.DataReader;
import dev.gyre.GroupQos;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.Subscriber;
import dev.gyre.TopicDescription;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.subscription.Presenter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes readers, and gives the application one view of them all. */
final class LocalSubscriber extends AbstractGroup implements Subscriber {
    /** Null if each reader has its own. */
    private final @Nullable Presenter shared;

    private final List<LocalReader<?>> readers = new ArrayList<>(1);
    private final List<Presenter> presenters = new ArrayList<>(1);
    private final Reusables<AccessScope> scopes = new Reusables<>(1, Integer.MAX_VALUE, AccessScope::new);
    private int nesting;

    LocalSubscriber(LocalParticipant participant, Guid guid, GroupQos qos) {
        super(participant, guid, qos);
        shared = Presenter.isSharedFor(qos.presentation()) ? newPresenter() : null;
    }

    @Override
    public <V> DataReader<V> reader(TopicDescription<V> topic, Qos qos) {
        return participant.add(this, topic, EntityId::reader, guid -> new LocalReader<>(this, guid, topic, qos));
    }

    @Override
    public Access access() {
        beginAccess();
        return Objects.requireNonNull(scopes.claim()).open();
    }

    @Override
    public synchronized void beginAccess() {
        if (nesting == 0) {
            for (int i = 0; i < readers.size(); i++) {
                readers.get(i).catchUp();
            }
            for (int i = 0; i < presenters.size(); i++) {
                presenters.get(i).intake.poll(participant.host().clock());
            }
            beginTakers();
            try {
                for (int i = 0; i < presenters.size(); i++) {
                    presenters.get(i).openAccess();
                }
            } finally {
                endTakers(readers.size());
            }
        }
        nesting++;
    }

    @Override
    public synchronized @Nullable DataReader<?> nextReader() {
        checkAccessOpen();
        beginTakers();
        LocalReader<?> earliest = null;
        long earliestOrder = Long.MAX_VALUE;
        for (int i = 0; i < readers.size(); i++) {
            long order = readers.get(i).taker.firstUnreadOrder();
            if (order < earliestOrder) {
                earliest = readers.get(i);
                earliestOrder = order;
            }
        }
        endTakers(readers.size());
        return earliest;
    }

    @Override
    public synchronized void endAccess() {
        checkAccessOpen();
        if (--nesting == 0) {
            for (int i = 0; i < presenters.size(); i++) {
                presenters.get(i).closeAccess();
            }
        }
    }

    Presenter presenterForReader() {
        return shared == null ? newPresenter() : shared;
    }

    /** A reader that is made during an access shows nothing until the next. */
    synchronized void add(LocalReader<?> reader) {
        if (reader.presenter.takers().isEmpty()) {
            presenters.add(reader.presenter);
            if (nesting > 0) {
                reader.presenter.openAccess();
            }
        }
        readers.add(reader);
        reader.presenter.takers().add(reader.taker);
    }

    synchronized void remove(LocalReader<?> reader) {
        readers.remove(reader);
        reader.presenter.takers().remove(reader.taker);
        if (reader.presenter.takers().isEmpty()) {
            presenters.remove(reader.presenter);
            reader.presenter.closeAccess();
        }
    }

    private Presenter newPresenter() {
        return new Presenter(participant.dataCore().newIntake(), qos().presentation());
    }

    private void checkAccessOpen() {
        if (nesting == 0) {
            throw new IllegalStateException("No access has been begun");
        }
    }

    private void beginTakers() {
        for (int i = 0; i < readers.size(); i++) {
            if (!readers.get(i).taker.begin()) {
                endTakers(i);
                throw new IllegalStateException("One of the subscriber's readers is being read");
            }
        }
    }

    private void endTakers(int count) {
        for (int i = 0; i < count; i++) {
            readers.get(i).endTaking();
        }
    }

    private final class AccessScope extends Reusables.Reusable implements Access {
        private boolean isOpen;

        Access open() {
            isOpen = true;
            return this;
        }

        @Override
        public void close() {
            if (!isOpen) {
                throw new IllegalStateException("The access is closed already");
            }
            isOpen = false;
            giveBack();
            endAccess();
        }
    }
}
