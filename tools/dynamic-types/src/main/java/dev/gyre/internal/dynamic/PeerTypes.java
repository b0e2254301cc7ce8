package dev.gyre.internal.dynamic;

import dev.gyre.BuiltinTopic;
import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Ownership;
import dev.gyre.Participant;
import dev.gyre.internal.cdr.Vendor;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.ros2.entities.DelayThread;
import dev.gyre.internal.ros2.entities.Delays;
import dev.gyre.internal.ros2.lookup.DescriptionClient;
import dev.gyre.internal.rtps.Peer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells which definition each endpoint has: a local one if its announcement shows that, and else what it answers to
 * TypeLookup or to ROS's {@code get_type_description}. No call waits. Each moves its question on, so repeat it until it
 * has an answer. It is thread-safe.
 */
public final class PeerTypes implements AutoCloseable {
    /** What the definitions are for. */
    public enum Use {
        READING,

        /** This needs a ROS message's defaults, which only its node can tell, even if TypeLookup is quicker. */
        WRITING
    }

    private static final long PATIENCE_NS = TimeUnit.SECONDS.toNanos(5);

    /** Gyre answers every lookup, however slow its host or the network. */
    private static final long GYRE_PATIENCE_NS = TimeUnit.SECONDS.toNanos(30);

    private static final long POLL_INTERVAL_NS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final int MAX_ENDPOINTS = 16_384;

    /** An inquiry and its times. */
    private static final class Entry {
        final TypeInquiry inquiry;
        EndpointData lastSeen;
        Optional<PeerType> answer = Optional.empty();
        long polledNs = System.nanoTime() - POLL_INTERVAL_NS;
        OptionalLong neededNs = OptionalLong.empty();

        Entry(TypeInquiry inquiry) {
            this.inquiry = inquiry;
            this.lastSeen = inquiry.endpoint;
        }
    }

    /** In the order of their last use. */
    private final LinkedHashMap<Guid, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private final Map<String, KnownType> locals = new HashMap<>();
    private final LearntTypes learnt = new LearntTypes();
    private final Participant participant;
    private final Function<String, Optional<KnownType>> catalog;
    private final Use use;
    private final DescriptionClient client;
    private @Nullable Delays lazyDelays;
    private boolean isClosed;

    /** The {@code catalog} finds a local type by the name that an endpoint announces. */
    public PeerTypes(Participant participant, Function<String, Optional<KnownType>> catalog, Use use) {
        this.participant = participant;
        this.catalog = catalog;
        this.use = use;
        this.client = new DescriptionClient(participant, this::delays);
    }

    /** The final answer, if there is one yet. Ask early: an endpoint that has gone can tell nothing. */
    public synchronized Optional<PeerType> ask(EndpointData endpoint) {
        return poll(entryOf(endpoint));
    }

    /** As {@link #ask}, but some seconds after the first such call it has an answer in any case. */
    public synchronized Optional<PeerType> need(EndpointData endpoint) {
        Entry entry = entryOf(endpoint);
        if (poll(entry).isPresent()) {
            return entry.answer;
        }
        long nowNs = System.nanoTime();
        long neededNs = entry.neededNs.orElse(nowNs);
        entry.neededNs = OptionalLong.of(neededNs);
        long patienceNs = entry.inquiry.isSureOfAnswer() ? GYRE_PATIENCE_NS : PATIENCE_NS;
        return nowNs - neededNs < patienceNs ? Optional.empty() : Optional.of(entry.inquiry.meanwhile());
    }

    /** The answer for one who can wait no longer. */
    public synchronized PeerType now(EndpointData endpoint) {
        Entry entry = entryOf(endpoint);
        return poll(entry).orElseGet(entry.inquiry::meanwhile);
    }

    /**
     * Whether to put off subscribing to an endpoint's topic. Under exclusive ownership, a reader that lacks the keys
     * would drop the samples of every publisher but one.
     */
    public boolean awaitsKeys(EndpointData endpoint) {
        return RawType.of(endpoint).isKeyed()
                && endpoint.qos().ownership() == Ownership.EXCLUSIVE
                && need(endpoint).isEmpty();
    }

    /** What to subscribe to an endpoint's topic with. It has the keys if they are known by now. */
    public RawType rawTypeOf(EndpointData endpoint) {
        RawType keyless = RawType.of(endpoint);
        return (keyless.isKeyed() ? now(endpoint).definition() : Optional.<KnownType>empty())
                .filter(known -> known.type().isKeyed())
                .map(known -> RawType.of(known.type()))
                .orElse(keyless);
    }

    /** The built-in type, or the user's, that has this name on the wire. */
    public synchronized Optional<KnownType> local(String ddsName) {
        return Optional.ofNullable(locals.get(ddsName)).or(() -> {
            Optional<KnownType> found =
                    catalog.apply(ddsName).filter(type -> type.type().name().equals(ddsName));
            found.ifPresent(type -> locals.put(ddsName, type));
            return found;
        });
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        client.close();
        entries.values().forEach(entry -> entry.inquiry.end());
        if (lazyDelays != null) {
            lazyDelays.close();
        }
    }

    private Optional<PeerType> poll(Entry entry) {
        if (entry.answer.isEmpty() && !isClosed && System.nanoTime() - entry.polledNs >= POLL_INTERVAL_NS) {
            entry.answer = entry.inquiry.poll();
            entry.polledNs = System.nanoTime();
        }
        return entry.answer;
    }

    /** A program that restarts may have the same GUID and another type. */
    @SuppressWarnings("ReferenceEquality") // It only spares each sample the comparison.
    private Entry entryOf(EndpointData endpoint) {
        Entry known = entries.get(endpoint.guid());
        if (known != null && (known.lastSeen == endpoint || LearntTypes.areAlike(known.lastSeen, endpoint))) {
            known.lastSeen = endpoint;
            return known;
        }
        if (known != null) {
            known.inquiry.end();
        } else if (entries.size() == MAX_ENDPOINTS) {
            entries.pollFirstEntry().getValue().inquiry.end();
        }
        var entry = new Entry(new TypeInquiry(endpoint, local(endpoint.typeName()), learnt, vendorOf(endpoint)));
        try {
            entry.inquiry.start(participant, client, use == Use.WRITING);
        } catch (IllegalStateException participantClosed) {
            entry.answer = Optional.of(entry.inquiry.meanwhile());
        }
        entries.put(endpoint.guid(), entry);
        return entry;
    }

    private Vendor vendorOf(EndpointData endpoint) {
        return participant.discovered(BuiltinTopic.PARTICIPANT).stream()
                .filter(owner -> owner.guid().equals(endpoint.guid().participant()))
                .map(owner -> Peer.otherVendor(owner.vendorId()))
                .findFirst()
                .orElse(Vendor.UNKNOWN);
    }

    private Delays delays() {
        if (lazyDelays == null) {
            lazyDelays = new DelayThread();
        }
        return lazyDelays;
    }
}
