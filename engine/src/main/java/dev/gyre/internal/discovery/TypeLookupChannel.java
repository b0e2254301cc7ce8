package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.rtps.reader.RtpsReader;
import dev.gyre.internal.rtps.writer.RtpsWriter;
import dev.gyre.internal.xtypes.TypeLimits;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/** The built-in writer and reader of TypeLookup's requests, or of its replies: reliable, volatile, and with no key. */
final class TypeLookupChannel {
    /** What a channel carries, with its entity ids and its two bits of the built-in endpoint set. */
    enum Kind {
        REQUESTS(EntityId.TYPE_LOOKUP_REQUEST_WRITER, EntityId.TYPE_LOOKUP_REQUEST_READER, 12),
        REPLIES(EntityId.TYPE_LOOKUP_REPLY_WRITER, EntityId.TYPE_LOOKUP_REPLY_READER, 14);

        private final int writerId;
        private final int readerId;
        private final int announcer;
        private final int detector;

        Kind(int writerId, int readerId, int announcerBit) {
            this.writerId = writerId;
            this.readerId = readerId;
            this.announcer = 1 << announcerBit;
            this.detector = announcer << 1;
        }
    }

    /** The bits of all four endpoints. */
    static final int ENDPOINTS = 0xf << 12;

    /** The specification has keep-all, by which one stalled peer would stop the service for all the others. */
    private static final Qos QOS = Qos.reliable().keepLast(1024).maxBytes(8L * TypeLimits.BYTES);

    private static final int MAX_LENGTH = 2 * TypeLimits.BYTES;

    private final Kind kind;
    private final ProtocolCore core;
    private final SlotPool pool;
    private final BiConsumer<Guid, byte[]> receiver;
    private final RtpsWriter writer;
    private final RtpsReader reader;

    /** The receiver is given each message's writer and payload. */
    TypeLookupChannel(Kind kind, ProtocolCore core, SlotPool pool, BiConsumer<Guid, byte[]> receiver) {
        this.kind = kind;
        this.core = core;
        this.pool = pool;
        this.receiver = receiver;
        this.writer = core.newWriter(kind.writerId, QOS, pool, null, new Counters());
        this.reader = core.newReader(
                core.newIntake(), kind.readerId, QOS, MAX_LENGTH, pool, (_, _) -> this::onChange, new Counters());
    }

    /** Whether a participant takes requests and sends replies. */
    static boolean isServer(KnownParticipant participant) {
        return has(participant, Kind.REQUESTS.detector) && has(participant, Kind.REPLIES.announcer);
    }

    void send(Guid participant, byte[] payload, long timestampNs) {
        Slot change = Objects.requireNonNull(pool.acquire(payload.length));
        change.buffer().putBytes(0, payload);
        change.length = payload.length;
        change.sourceTimestampNs = timestampNs;
        change.audience = Set.of(participant);
        writer.writeAndRelease(change, core.nowNs());
        writer.flush(true, core.nowNs());
    }

    void match(KnownParticipant participant) {
        if (has(participant, kind.detector)) {
            writer.match(matchWith(participant, kind.readerId, false));
        }
        if (has(participant, kind.announcer)) {
            reader.match(matchWith(participant, kind.writerId, true));
        }
    }

    void unmatch(KnownParticipant participant) {
        writer.unmatch(participant.guid().withEntityId(kind.readerId));
        reader.unmatch(participant.guid().withEntityId(kind.writerId));
    }

    void close() {
        writer.close();
        reader.close();
    }

    /** Cyclone DDS never asks twice, so a message that finds no heap has to wait. */
    private boolean onChange(Slot change) {
        try {
            if (change.statusInfo == 0) {
                byte[] payload = new byte[change.length];
                change.buffer().getBytes(0, payload);
                receiver.accept(Objects.requireNonNull(change.writer), payload);
            }
        } catch (OutOfMemoryError e) {
            return false;
        }
        change.release();
        return true;
    }

    private static boolean has(KnownParticipant participant, int builtinEndpoint) {
        return (participant.announcement.builtinEndpoints() & builtinEndpoint) != 0;
    }

    private static Match matchWith(KnownParticipant participant, int entityId, boolean includesHistory) {
        return new Match(
                participant.guid().withEntityId(entityId),
                participant.peer,
                participant.metatrafficRoute,
                false,
                true,
                includesHistory,
                QOS,
                participant.guid());
    }
}
