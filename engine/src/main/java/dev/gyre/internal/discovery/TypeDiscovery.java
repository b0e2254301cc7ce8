package dev.gyre.internal.discovery;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.Reliability;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.xtypes.Assignability;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.internal.xtypes.MatchRules;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeGraph;
import dev.gyre.internal.xtypes.TypeIdentifier;
import dev.gyre.internal.xtypes.TypeInformation;
import dev.gyre.internal.xtypes.TypeLookup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The discovery of types, DDS-XTypes 1.3 section 7.6.3: it serves this participant's, looks up its peers', and judges
 * pairs by them. Endpoints that announce the same type need none of that.
 */
final class TypeDiscovery {
    /** The rest of discovery. */
    interface Peers {
        @Nullable
        KnownParticipant ownerOf(Guid entity);

        /** A verdict may have been waiting for this endpoint's type. */
        void onTypeChanged(EndpointAnnouncement endpoint);
    }

    /** A type as far as it is known. With neither a graph nor a failure, it has been asked for. */
    record Known(@Nullable TypeGraph graph, @Nullable String failure) {}

    private record Comparison(TypeIdentifier reader, TypeIdentifier writer, MatchRules rules) {}

    private static final int KEPT_VERDICTS = 1024;

    final ObservedTypes observed = new ObservedTypes();

    private final ProtocolCore core;
    private final Clock clock;
    private final Counters counters;
    private final KnownParticipant self;
    private final Peers peers;
    private final TypeLookupChannel requests;
    private final TypeLookupChannel replies;
    private final Map<Comparison, Optional<String>> refusals = new HashMap<>();
    private @Nullable TypeServer lazyServer;
    private @Nullable TypeClient lazyClient;

    TypeDiscovery(
            ProtocolCore core, SlotPool pool, Clock clock, Counters counters, KnownParticipant self, Peers peers) {
        this.core = core;
        this.clock = clock;
        this.counters = counters;
        this.self = self;
        this.peers = peers;
        requests = new TypeLookupChannel(TypeLookupChannel.Kind.REQUESTS, core, pool, this::onRequest);
        replies = new TypeLookupChannel(TypeLookupChannel.Kind.REPLIES, core, pool, this::onReply);
    }

    void match(KnownParticipant participant) {
        requests.match(participant);
        replies.match(participant);
    }

    void unmatch(KnownParticipant participant) {
        requests.unmatch(participant);
        replies.unmatch(participant);
    }

    void onRemoved(Guid endpoint) {
        observed.onRemoved(endpoint);
        if (lazyClient != null) {
            lazyClient.onRemoved(endpoint);
        }
    }

    void close() {
        requests.close();
        replies.close();
    }

    TypeVerdict judge(EndpointAnnouncement writer, EndpointAnnouncement reader) {
        if (awaitsTypeToObserve(writer, reader)) {
            return TypeVerdict.PENDING;
        }
        var pair = new TypePair(writer, reader);
        TypePair.Judge judge = pair.judge();
        if (judge == TypePair.Judge.NOBODY || (judge == TypePair.Judge.READER && pair.isValidationForced())) {
            return unvalidated(pair, "they do not both show their types to each other");
        }
        TypeVerdict accepted = judge == TypePair.Judge.BOTH ? TypeVerdict.ASSIGNABLE : TypeVerdict.BY_NAME;
        if (writer.type().information().equals(reader.type().information())) {
            return accepted;
        }
        Optional<TypeInformation> offered = writer.type().identifiers(pair.dialect());
        Optional<TypeInformation> requested = reader.type().identifiers(pair.dialect());
        if (offered.isEmpty() || requested.isEmpty()) {
            return unvalidated(pair, "the type information cannot be read");
        }
        if (offered.get().isSameTypeAs(requested.get())) {
            return accepted;
        }
        Known written = typeOf(writer, pair.dialect());
        Known read = typeOf(reader, pair.dialect());
        if (written.graph != null && read.graph != null) {
            return refusal(read.graph, written.graph, pair.rules())
                    .map(TypeVerdict::refused)
                    .orElse(accepted);
        }
        String failure = written.failure != null ? written.failure : read.failure;
        return failure == null ? TypeVerdict.PENDING : unvalidated(pair, "a type is unknown, because " + failure);
    }

    /** An endpoint's type. Only this participant's own can be had in the dialect that is {@code wanted}. */
    Known typeOf(EndpointAnnouncement endpoint, TypeDialect wanted) {
        TypeDescriptor own = endpoint.type().descriptor();
        if (own != null) {
            try {
                return new Known(own.graph(wanted), null);
            } catch (InvalidTypeException e) {
                return new Known(null, String.valueOf(e.getMessage()));
            }
        }
        Optional<TypeInformation> information = endpoint.type().identifiers(wanted);
        if (information.isEmpty()) {
            return new Known(null, "it announces no type information that Gyre can read");
        }
        KnownParticipant owner = peers.ownerOf(endpoint.guid());
        if (owner == null || !owner.endpoints.containsKey(endpoint.guid())) {
            return new Known(null, "it has gone");
        }
        PeerType type = client().typeOf(owner, endpoint.guid(), information.get());
        if (type.endpoints.isEmpty()) { // It was refused without a lookup, so nothing else will tell.
            warnOfFailure(endpoint, type);
        }
        return new Known(type.graph(), type.failure());
    }

    /**
     * A tool's reader needs each writer's type to show its samples. It matches a reliable writer only once it has that,
     * so the writer keeps its samples and stays for them to be acknowledged. Other vendors may not answer at all.
     */
    private boolean awaitsTypeToObserve(EndpointAnnouncement writer, EndpointAnnouncement reader) {
        if (!writer.type().isPresent()
                || writer.type().sender() == TypeAnnouncement.Sender.OTHER
                || !reader.guid().participant().equals(self.guid())
                || !AdaptiveReaders.includes(reader)) {
            return false;
        }
        Known known = typeOf(writer, TypeDialect.STANDARD);
        if (known.graph != null) {
            observed.add(writer, known.graph);
        }
        return known.graph == null && known.failure == null && reader.qos().reliability() == Reliability.RELIABLE;
    }

    private static TypeVerdict unvalidated(TypePair pair, String reason) {
        return pair.isValidationForced()
                ? TypeVerdict.refused("the reader forces type validation, but " + reason)
                : TypeVerdict.BY_NAME;
    }

    /** Many endpoints may have one type, and each is judged again whenever it changes its QoS. */
    private Optional<String> refusal(TypeGraph reader, TypeGraph writer, MatchRules rules) {
        if (refusals.size() == KEPT_VERDICTS) {
            refusals.clear();
        }
        return refusals.computeIfAbsent(
                new Comparison(reader.identifier(), writer.identifier(), rules),
                _ -> Assignability.refusal(reader, writer, rules));
    }

    private TypeClient client() {
        if (lazyClient == null) {
            lazyClient = new TypeClient(
                    core,
                    self.guid().withEntityId(EntityId.TYPE_LOOKUP_REQUEST_WRITER),
                    (server, request) -> requests.send(server, request, clock.epochNs(core.nowNs())),
                    this::onChanged);
        }
        return lazyClient;
    }

    private void onChanged(PeerType type) {
        for (Guid guid : List.copyOf(type.endpoints)) {
            EndpointAnnouncement endpoint = type.owner.endpoints.get(guid);
            if (endpoint != null) {
                warnOfFailure(endpoint, type);
                peers.onTypeChanged(endpoint);
            }
        }
    }

    private void warnOfFailure(EndpointAnnouncement endpoint, PeerType type) {
        if (type.failure() != null) {
            warn("The type of %s on topic \"%s\" is known only by its name, because %s"
                    .formatted(endpoint.guid(), endpoint.topicName(), type.failure()));
        }
    }

    private void onRequest(Guid sender, byte[] payload) {
        if (lazyServer == null) {
            lazyServer = new TypeServer(self);
        }
        KnownParticipant asker = peers.ownerOf(sender);
        try {
            lazyServer
                    .answer(TypeLookup.readRequest(payload), asker != null && asker.peer.isGyre())
                    .ifPresent(reply -> replies.send(sender.participant(), reply, clock.epochNs(core.nowNs())));
        } catch (InvalidTypeException e) {
            Log.debug("Ignored a request for types from %s: %s".formatted(sender, e.getMessage()));
        }
    }

    /** Cyclone DDS sends everyone its replies, so one is read only while some answer is due. */
    private void onReply(Guid sender, byte[] payload) {
        KnownParticipant owner = peers.ownerOf(sender);
        if (owner != null && lazyClient != null && lazyClient.isAsking()) {
            try {
                lazyClient.onReply(owner, TypeLookup.readReply(payload));
            } catch (InvalidTypeException e) {
                warn("Ignored the types that %s sent: %s".formatted(sender, e.getMessage()));
            }
        }
    }

    private void warn(String message) {
        Log.warning(counters, Counter.ANNOUNCEMENTS_REJECTED, message);
    }
}
