package dev.gyre.internal.discovery;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.Limits;
import dev.gyre.internal.codec.MalformedException;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.discovery.KnownParticipant.State;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.transport.DatagramHandler;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** SPDP's reader: the other participants of the domain, each until it leaves or its lease runs out. */
final class Participants extends Task {
    /** Follows the participants. A call that throws is made again. */
    interface Listener {
        /** Whether there is capacity to take in another now. If not, its next announcement is tried. */
        boolean isReady();

        /** {@link #onChanged} follows. */
        void onJoined(KnownParticipant participant);

        void onChanged(KnownParticipant participant);

        /** One whose lease ran out may return; one that said farewell will not. */
        void onLeft(KnownParticipant participant, boolean mayReturn);
    }

    /** A real peer has answered by then, so one that has not makes way for the next. */
    private static final long STRANGERS_TURN_NS = 2_000_000_000;

    /** An announcement that a farewell overtook, on another socket, must not bring a participant back. */
    private static final long FAREWELL_MEMORY_NS = 1_000_000_000;

    /** If this process was held up, its peers' news is still in the sockets. They get this long to be read. */
    private static final long CATCH_UP_NS = 100_000_000;

    /** An agent that is still short of CPU needs several. A flood, which never leaves the socket empty, gets no more. */
    private static final int MAX_CATCH_UPS = 50;

    private static final long RETRY_NS = 100_000_000;

    private final Map<Guid, KnownParticipant> known = new LinkedHashMap<>();
    private final SequencedMap<Guid, Long> farewells = new LinkedHashMap<>();
    private final SequencedSet<KnownParticipant> strangers = new LinkedHashSet<>();
    private final Quota quota;
    private final ProtocolCore core;
    private final ParticipantAnnouncement self;
    private final RecentAnnouncements recent;
    private final Router router;
    private final Counters counters;
    private final Listener listener;
    private long plannedNs = NEVER;
    private long catchUpStartNs;
    private int catchUpsLeft;

    Participants(
            ProtocolCore core,
            ParticipantAnnouncement self,
            Router router,
            Quota quota,
            Counters counters,
            Listener listener) {
        this.core = core;
        this.self = self;
        this.recent = new RecentAnnouncements(self.domain());
        this.router = router;
        this.quota = quota;
        this.counters = counters;
        this.listener = listener;
    }

    Collection<KnownParticipant> all() {
        return known.values();
    }

    @Nullable
    KnownParticipant ownerOf(Guid entity) {
        KnownParticipant owner = known.get(entity.participant());
        return owner == null || owner.state == State.LEAVING ? null : owner;
    }

    void onAnnouncement(Slot change, Receiver receiver, int sourceKey) {
        if (change.statusInfo != 0) {
            onFarewell(Guids.keyOf(change, Pid.PARTICIPANT_GUID).participant());
            return;
        }
        ParticipantAnnouncement announcement = recent.read(change, receiver);
        boolean isPeer = announcement.domain() == self.domain()
                && announcement.domainTag().equals(self.domainTag())
                && !announcement.guid().equals(self.guid());
        if (isPeer && core.nowNs() >= farewells.getOrDefault(announcement.guid(), 0L)) {
            KnownParticipant participant = known.get(announcement.guid());
            // The first announcement that comes to the data socket may have no source. A stranger's next one has.
            if (sourceKey != DatagramHandler.NO_SOURCE) {
                onPeer(announcement, sourceKey);
            } else if (participant != null) {
                onPeer(announcement, participant.origin.hostKey());
            }
        }
    }

    /** A peer keeps its route until there is a new one, so a link that only drops for a moment unmatches nothing. */
    void onNetworkChanged() {
        known.values().forEach(participant -> participant.originHeardNs = KnownParticipant.FORGOTTEN);
        for (KnownParticipant participant : known.values()) {
            if (participant.state == State.SETTLED && router.dependsOnLinks(participant.origin)) {
                router.route(participant.announcement.metatraffic(), participant.origin, 0, false)
                        .ifPresent(route -> participant.metatrafficRoute = route);
                listener.onChanged(participant);
            }
        }
    }

    @Override
    protected long run(long nowNs) {
        if (nowNs - plannedNs > CATCH_UP_NS) {
            plannedNs = NEVER;
            catchUpStartNs = nowNs;
            catchUpsLeft = MAX_CATCH_UPS;
            return nowNs + CATCH_UP_NS;
        }
        if (core.drainedNs() < catchUpStartNs && --catchUpsLeft > 0) {
            return nowNs + CATCH_UP_NS;
        }
        catchUpStartNs = 0;
        plannedNs = NEVER;
        for (KnownParticipant participant : List.copyOf(known.values())) {
            long leaseEndNs = participant.leaseEndNs();
            if (participant.state == State.LEAVING) {
                forget(participant, true);
            } else if (nowNs >= leaseEndNs) {
                Log.warning(counters, Counter.LEASES_EXPIRED, "Participant " + participant.guid() + " has gone silent");
                forget(participant, true);
            } else {
                settle(participant);
                plannedNs = Math.min(plannedNs, leaseEndNs);
            }
        }
        return plannedNs;
    }

    private void onPeer(ParticipantAnnouncement announcement, int sourceKey) {
        KnownParticipant participant = known.get(announcement.guid());
        if (participant != null) {
            participant.peer.onHeard(core.nowNs());
        }
        boolean isRepeat = participant != null
                && participant.keepsRoute(sourceKey, core.nowNs())
                && participant.announcement.equals(announcement)
                && (participant.origin.isTunnelled() || !router.isTunnelled(sourceKey));
        if (isRepeat || (participant != null && participant.state == State.LEAVING) || !listener.isReady()) {
            return;
        }
        Origin origin = router.originOf(sourceKey, announcement);
        if (participant != null && participant.keepsOriginOver(origin)) {
            origin = participant.origin;
        }
        Route route = router.route(announcement.metatraffic(), origin, 0, false)
                .orElseThrow(() -> new MalformedException("it has no UDP address that an allowed interface leads to"));
        if (participant != null) {
            quota.admit(participant, announcement);
            participant.announcement = announcement;
            participant.origin = origin;
            participant.originHeardNs = core.nowNs();
            participant.metatrafficRoute = route;
            participant.state = participant.state == State.JOINING ? State.JOINING : State.CHANGING;
        } else {
            makeRoom();
            participant = new KnownParticipant(
                    announcement, origin, route, self.sharing().pathTo(announcement.sharing()), core.nowNs());
            add(participant);
        }
        try {
            settle(participant);
        } finally {
            runBy(participant.state == State.SETTLED ? participant.leaseEndNs() : core.nowNs() + RETRY_NS);
        }
    }

    private void add(KnownParticipant participant) {
        try {
            quota.admit(participant, participant.announcement);
            strangers.add(participant);
            known.put(participant.guid(), participant);
        } catch (OutOfMemoryError e) {
            remove(participant);
            throw e;
        }
    }

    /** Tells the listener what it has yet to take in. */
    private void settle(KnownParticipant participant) {
        if (participant.state == State.JOINING) {
            listener.onJoined(participant);
            participant.state = State.CHANGING;
        }
        if (participant.state == State.CHANGING) {
            listener.onChanged(participant);
            participant.state = State.SETTLED;
        }
    }

    private void runBy(long deadlineNs) {
        plannedNs = Math.min(plannedNs, deadlineNs);
        core.scheduler().runBy(this, plannedNs);
    }

    private void makeRoom() {
        Limits limits = quota.limits();
        if (strangers.size() >= limits.maxStrangers()) {
            strangers.removeIf(participant -> participant.peer.hasAnswered());
        }
        if (strangers.size() >= limits.maxStrangers()) {
            if (core.nowNs() - strangers.getFirst().metNs < STRANGERS_TURN_NS) {
                throw new MalformedException("maxStrangers, " + limits.maxStrangers() + ", has been reached");
            }
            forget(strangers.getFirst(), true);
        }
        if (known.size() >= limits.maxParticipants()) {
            throw new MalformedException("maxParticipants, " + limits.maxParticipants() + ", has been reached");
        }
    }

    private void onFarewell(Guid guid) {
        farewells.put(guid, core.nowNs() + FAREWELL_MEMORY_NS);
        if (farewells.size() > quota.limits().maxParticipants()) {
            farewells.pollFirstEntry();
        }
        KnownParticipant participant = known.get(guid);
        if (participant != null) {
            forget(participant, false);
        }
    }

    private void forget(KnownParticipant participant, boolean mayReturn) {
        participant.state = State.LEAVING;
        try {
            listener.onLeft(participant, mayReturn);
        } catch (OutOfMemoryError e) {
            runBy(core.nowNs() + RETRY_NS);
            throw e;
        }
        remove(participant);
    }

    private void remove(KnownParticipant participant) {
        known.remove(participant.guid());
        strangers.remove(participant);
        quota.release(participant, participant.guid());
    }
}
