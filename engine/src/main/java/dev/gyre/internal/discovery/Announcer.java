package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.rtps.wire.Outbox;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.transport.UdpAddress;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** SPDP's writer, section 8.5.3: it announces this participant, quickly at first and then often enough for its lease. */
final class Announcer extends Task {
    private static final long FIRST_INTERVAL_NS = 50_000_000;
    private static final long MAX_PERIOD_NS = 2_000_000_000;
    private static final int ANNOUNCEMENTS_PER_LEASE = 5;
    private static final int GREETINGS = 4;
    private static final int FAREWELLS = 3;

    private final ProtocolCore core;
    private final SlotPool pool;
    private final Clock clock;
    private final Guid self;

    private final Collection<KnownParticipant> peers;
    private final long periodNs;

    private Network network;
    private Editions editions;
    private @Nullable Recipients recipients;
    private int round;
    private long intervalNs = FIRST_INTERVAL_NS;
    private long lastSn = 1;
    private long heldUntilNs;
    private boolean hasLeft;

    /** The peers are a live view. */
    Announcer(
            ProtocolCore core,
            SlotPool pool,
            Clock clock,
            ParticipantAnnouncement self,
            Network network,
            Collection<KnownParticipant> peers) {
        this.core = core;
        this.pool = pool;
        this.clock = clock;
        this.self = self.guid();
        this.network = network;
        this.peers = peers;
        this.periodNs = Math.min(self.leaseNs() / ANNOUNCEMENTS_PER_LEASE, MAX_PERIOD_NS);
        this.editions = new Editions(pool, self, network, lastSn, clock.epochNs(clock.nowNs()));
    }

    /** Answers a newcomer at once, and a few times more unless it shows that it has heard. */
    void greet(KnownParticipant newcomer) {
        var greeting = new Task() {
            private int sent;

            @Override
            protected long run(long nowNs) {
                if (sent > 0 && newcomer.peer.hasAnswered()) {
                    return NEVER;
                }
                if (!hasLeft && nowNs >= heldUntilNs) {
                    send(editions::to, Recipients.routesTo(newcomer.metatrafficRoute.addresses()), core.outbox());
                }
                return ++sent == GREETINGS ? NEVER : nowNs + (FIRST_INTERVAL_NS << sent);
            }
        };
        core.scheduler().runBy(greeting, 0);
    }

    /** Announces something else from now on, quickly at first. */
    void change(ParticipantAnnouncement announcement) {
        var next = new Editions(pool, announcement, network, ++lastSn, clock.epochNs(core.nowNs()));
        editions.release();
        editions = next;
        intervalNs = FIRST_INTERVAL_NS;
        core.scheduler().runBy(this, core.nowNs());
    }

    void onNetworkChanged(Network changed) {
        network = changed;
        recipients = null;
    }

    /**
     * Makes some peers forget this participant, so that they meet it anew at its next {@link #change}. Other vendors go
     * on sending to the addresses that they first learnt.
     */
    void startOverWith(List<KnownParticipant> forgetters) {
        List<Route> routes = Recipients.routesTo(forgetters.stream()
                .flatMap(peer -> peer.metatrafficRoute.addresses().stream())
                .toList());
        long sequenceNumber = ++lastSn;
        heldUntilNs = core.nowNs() + (FAREWELLS + 1) * FIRST_INTERVAL_NS;
        var farewells = new Task() {
            private int sent;

            @Override
            protected long run(long nowNs) {
                if (!hasLeft) {
                    sendFarewell(sequenceNumber, routes, core.outbox());
                }
                return ++sent == FAREWELLS ? NEVER : nowNs + FIRST_INTERVAL_NS;
            }
        };
        core.scheduler().runBy(farewells, 0);
    }

    /** A peer has come, moved or gone. */
    void onPeersChanged() {
        recipients = null;
    }

    /** Tells everyone that this participant is leaving. */
    void leave(Outbox outbox) {
        hasLeft = true;
        editions.release();
        sendFarewell(++lastSn, everyone(), outbox);
    }

    @Override
    protected long run(long nowNs) {
        if (hasLeft) {
            return NEVER;
        }
        if (nowNs < heldUntilNs) {
            return heldUntilNs;
        }
        send(editions::to, everyone(), core.outbox());
        intervalNs = Math.min(2 * intervalNs, periodNs);
        return nowNs + intervalNs;
    }

    private List<Route> everyone() {
        if (recipients == null) {
            recipients = new Recipients(network, peers);
        }
        return recipients.inRound(round++);
    }

    private void sendFarewell(long sequenceNumber, List<Route> routes, Outbox outbox) {
        Slot farewell = Guids.farewell(pool, Pid.PARTICIPANT_GUID, self, clock.epochNs(core.nowNs()));
        farewell.sequenceNumber = sequenceNumber;
        try {
            send(_ -> farewell, routes, outbox);
        } finally {
            farewell.release();
        }
    }

    private static void send(Function<UdpAddress, Slot> changeFor, List<Route> routes, Outbox outbox) {
        for (int i = 0; i < routes.size(); i++) {
            Route route = routes.get(i);
            outbox.change(
                    route,
                    null,
                    EntityId.SPDP_WRITER,
                    changeFor.apply(route.addresses().getFirst()),
                    1,
                    1);
        }
        outbox.flush();
    }
}
