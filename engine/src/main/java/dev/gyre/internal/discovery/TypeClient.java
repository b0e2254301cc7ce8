package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.internal.discovery.BuiltinChannel.Kind;
import dev.gyre.internal.pool.Variant;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.xtypes.TypeIdentifier;
import dev.gyre.internal.xtypes.TypeInformation;
import dev.gyre.internal.xtypes.TypeLimits;
import dev.gyre.internal.xtypes.TypeLookup;
import dev.gyre.internal.xtypes.TypeObject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Asks peers for their types, when something needs one, and keeps each for as long as an endpoint has it. */
final class TypeClient extends Task {
    static final int MAX_TYPES_PER_PEER = 256;
    static final long MAX_BYTES_PER_PEER = 4L * TypeLimits.BYTES;
    static final long MAX_BYTES = 16L * TypeLimits.BYTES;

    /** Each wait is twice the last, so another vendor's peer is overdue after 3.1 s, and given up after 51 s. */
    private static final long FIRST_WAIT_NS = 200_000_000;

    private static final int REQUESTS_UNTIL_OVERDUE = 4;
    private static final int MAX_REQUESTS = 8;

    private final ProtocolCore core;
    private final Guid requestWriter;
    private final BiConsumer<Guid, byte[]> send;
    private final Consumer<PeerType> onChanged;
    private final Map<Guid, Map<TypeIdentifier, PeerType>> byPeer = new HashMap<>();
    private final Set<PeerType> open = new LinkedHashSet<>();
    private final Set<PeerType> changed = new LinkedHashSet<>();
    private long lastRequest;

    /** {@code onChanged} hears of a type that has become whole, refused or overdue. */
    TypeClient(ProtocolCore core, Guid requestWriter, BiConsumer<Guid, byte[]> send, Consumer<PeerType> onChanged) {
        this.core = core;
        this.requestWriter = requestWriter;
        this.send = send;
        this.onChanged = onChanged;
    }

    /** The type of one of a peer's endpoints, as far as it is known. The first call begins the lookup. */
    PeerType typeOf(KnownParticipant owner, Guid endpoint, TypeInformation information) {
        TypeIdentifier identifier = information.best();
        Map<TypeIdentifier, PeerType> types = byPeer.computeIfAbsent(owner.guid(), _ -> new LinkedHashMap<>());
        PeerType type = types.get(identifier);
        if (type == null) {
            type = new PeerType(owner, information);
            if (!Kind.TYPE_REQUESTS.isReadBy(owner) || !Kind.TYPE_REPLIES.isWrittenBy(owner)) {
                type.fail("its participant has no TypeLookup service");
                return type;
            }
            if (types.size() == MAX_TYPES_PER_PEER) {
                type.fail(MAX_TYPES_PER_PEER + " of its participant's types have been looked up already");
                return type;
            }
            open.add(type);
            core.scheduler().runBy(this, core.nowNs());
            types.put(identifier, type);
        }
        type.endpoints.add(endpoint);
        return type;
    }

    void onRemoved(Guid endpoint) {
        Map<TypeIdentifier, PeerType> types = byPeer.get(endpoint.participant());
        if (types == null) {
            return;
        }
        types.values().removeIf(type -> {
            type.endpoints.remove(endpoint);
            if (type.endpoints.isEmpty()) {
                open.remove(type);
                changed.remove(type);
            }
            return type.endpoints.isEmpty();
        });
        if (types.isEmpty()) {
            byPeer.remove(endpoint.participant());
        }
    }

    /** Cyclone DDS answers for all the participants of a process from one of them. */
    void onReply(KnownParticipant sender, List<TypeObject> objects) {
        boolean mayRehash = sender.peer.variant() == Variant.CYCLONE_0_10;
        Map<TypeIdentifier, TypeObject> claimed = TypeObject.byIdentifier(objects);
        Map<TypeIdentifier, TypeObject> offered = mayRehash
                ? TypeObject.byIdentifier(
                        objects.stream().map(TypeObject::rehashed).toList())
                : claimed;
        for (PeerType type : open) {
            if (!type.owner.equals(sender) && !areCyclone(type.owner, sender)) {
                continue;
            }
            if (mayRehash) {
                type.followRehashing(claimed);
            }
            if (type.offer(offered)) {
                refuseIfOverBudget(type);
                type.requests = 0;
                type.nextRequestNs = 0;
                core.scheduler().runBy(this, core.nowNs());
            }
        }
    }

    boolean isAsking() {
        return !open.isEmpty();
    }

    @Override
    protected long run(long nowNs) {
        for (PeerType type : List.copyOf(open)) {
            if (type.isOpen() && nowNs >= type.nextRequestNs) {
                ask(type, nowNs);
            }
            if (!type.isOpen()) {
                changed.add(type);
                open.remove(type);
            }
        }
        for (PeerType type : List.copyOf(changed)) {
            onChanged.accept(type);
            changed.remove(type);
        }
        return open.stream().mapToLong(type -> type.nextRequestNs).min().orElse(NEVER);
    }

    /** Gyre always answers, so two of its participants never come to different verdicts for a slow network. */
    private void ask(PeerType type, long nowNs) {
        if (!type.owner.peer.isGyre()) {
            if (type.requests == MAX_REQUESTS) {
                type.fail("its participant has not answered");
                return;
            }
            if (type.requests == REQUESTS_UNTIL_OVERDUE && !type.isOverdue) {
                changed.add(type);
                type.isOverdue = true;
            }
        }
        var id = new TypeLookup.RequestId(Guids.hex(requestWriter), ++lastRequest);
        Guid server = type.owner.guid();
        send.accept(server, new TypeLookup.Request(id, Guids.hex(server), false, type.missing()).encode());
        type.nextRequestNs = nowNs + (FIRST_WAIT_NS << Math.min(type.requests, MAX_REQUESTS - 1));
        type.requests++;
    }

    private void refuseIfOverBudget(PeerType type) {
        long total = byPeer.values().stream().mapToLong(TypeClient::bytesOf).sum();
        if (total > MAX_BYTES || bytesOf(byPeer.getOrDefault(type.owner.guid(), Map.of())) > MAX_BYTES_PER_PEER) {
            type.fail("peers' types already take all the memory that they may");
        }
    }

    private static long bytesOf(Map<TypeIdentifier, PeerType> types) {
        return types.values().stream().mapToLong(PeerType::bytes).sum();
    }

    private static boolean areCyclone(KnownParticipant one, KnownParticipant other) {
        Variant variant = one.peer.variant();
        return variant == other.peer.variant() && (variant == Variant.CYCLONE || variant == Variant.CYCLONE_0_10);
    }
}
