package dev.gyre.internal.discovery;

import dev.gyre.Durability;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import dev.gyre.internal.pool.Variant;
import dev.gyre.internal.rtps.ChangeSink;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.rtps.reader.RtpsReader;
import dev.gyre.internal.rtps.reader.StatelessReader;
import dev.gyre.internal.rtps.writer.RtpsWriter;
import dev.gyre.internal.xtypes.TypeLimits;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The reliable built-in writer and reader of one of discovery's topics. */
final class BuiltinChannel {
    /** What a channel carries, with its entity ids, its two bits of the built-in endpoint set, and what it keeps. */
    enum Kind {
        PUBLICATIONS(EntityId.PUBLICATIONS_WRITER, EntityId.PUBLICATIONS_READER, 2, Profile.ANNOUNCEMENTS),
        SUBSCRIPTIONS(EntityId.SUBSCRIPTIONS_WRITER, EntityId.SUBSCRIPTIONS_READER, 4, Profile.ANNOUNCEMENTS),
        TOPICS(EntityId.TOPICS_WRITER, EntityId.TOPICS_READER, 28, Profile.ANNOUNCEMENTS),
        PARTICIPANT_MESSAGES(
                EntityId.PARTICIPANT_MESSAGE_WRITER, EntityId.PARTICIPANT_MESSAGE_READER, 10, Profile.ANNOUNCEMENTS),
        TYPE_REQUESTS(
                EntityId.TYPE_LOOKUP_REQUEST_WRITER, EntityId.TYPE_LOOKUP_REQUEST_READER, 12, Profile.TYPE_LOOKUP),
        TYPE_REPLIES(EntityId.TYPE_LOOKUP_REPLY_WRITER, EntityId.TYPE_LOOKUP_REPLY_READER, 14, Profile.TYPE_LOOKUP);

        final int writerId;
        final int readerId;
        final int announcer;
        final int detector;

        @SuppressWarnings("ImmutableEnumChecker") // A Qos never changes.
        private final Profile profile;

        Kind(int writerId, int readerId, int announcerBit, Profile profile) {
            this.writerId = writerId;
            this.readerId = readerId;
            this.announcer = 1 << announcerBit;
            this.detector = announcer << 1;
            this.profile = profile;
        }

        boolean isWrittenBy(KnownParticipant participant) {
            return (participant.announcement.builtinEndpoints() & announcer) != 0;
        }

        boolean isReadBy(KnownParticipant participant) {
            return (participant.announcement.builtinEndpoints() & detector) != 0;
        }
    }

    /** A channel's QoS, and the length of the longest change that it accepts. */
    private record Profile(Qos qos, int maxLength) {
        /** Each key's last change is kept for late joiners. */
        static final Profile ANNOUNCEMENTS = new Profile(
                Qos.reliable().transientLocal().maxInstances(Qos.MAX_LIMIT).maxBytes(1 << 20),
                StatelessReader.MAX_ANNOUNCEMENT_LENGTH);

        /** The specification has keep-all, by which one stalled peer would stop the service for all the others. */
        static final Profile TYPE_LOOKUP =
                new Profile(Qos.reliable().keepLast(1024).maxBytes(8L * TypeLimits.BYTES), 2 * TypeLimits.BYTES);
    }

    private static final int KEPT_FAREWELLS = 4096;

    private final Kind kind;
    private final ProtocolCore core;
    private final SlotPool pool;
    private final RtpsWriter writer;
    private final RtpsReader reader;

    BuiltinChannel(Kind kind, ProtocolCore core, SlotPool pool, ChangeSink sink) {
        this.kind = kind;
        this.core = core;
        this.pool = pool;
        this.writer = core.newWriter(kind.writerId, kind.profile.qos, pool, null, new Counters());
        this.reader = core.newReader(
                core.newIntake(),
                kind.readerId,
                kind.profile.qos,
                kind.profile.maxLength,
                pool,
                (_, _) -> sink,
                new Counters());
    }

    /** Returns the announcement's sequence number. */
    long announce(Guid entity, byte[] payload, long timestampNs) {
        return write(Guids.announcement(pool, entity, payload, timestampNs));
    }

    /** The change holds the standard form, and then each variant that differs from it, all padded to one length. */
    long announce(Description endpoint, long timestampNs) {
        List<byte[]> forms = new ArrayList<>(List.of(endpoint.announcement.encode()));
        int variants = 0;
        int length = forms.getFirst().length;
        for (Variant variant : Variant.values()) {
            byte[] form = endpoint.announcement.encode(variant);
            if (!Arrays.equals(form, forms.getFirst())) {
                forms.add(form);
                variants |= variant.bit();
                length = Math.max(length, form.length);
            }
        }
        ByteBuffer all = ByteBuffer.allocate(forms.size() * length);
        for (byte[] form : forms) {
            all.put(ParameterListWriter.pad(form, length));
        }
        Slot change = Guids.announcement(pool, endpoint.announcement.guid(), all.array(), timestampNs);
        change.length = length;
        change.variants = variants;
        return write(change);
    }

    void withdraw(Guid entity, long timestampNs) {
        write(Guids.farewell(pool, Pid.ENDPOINT_GUID, entity, timestampNs));
    }

    /** Sends a message with no key to one participant. */
    void send(Guid participant, byte[] payload, long timestampNs) {
        Slot change = Objects.requireNonNull(pool.acquire(payload.length));
        change.buffer().putBytes(0, payload);
        change.length = payload.length;
        change.sourceTimestampNs = timestampNs;
        change.audience = Set.of(participant);
        write(change);
    }

    /** Whether a participant has had an announcement, or has no way to. */
    boolean hasReached(KnownParticipant participant, long announcementSn) {
        return !kind.isReadBy(participant)
                || writer.isAcknowledged(participant.guid().withEntityId(kind.readerId), announcementSn);
    }

    boolean isCaughtUp() {
        return reader.isCaughtUp();
    }

    void match(KnownParticipant participant) {
        // Cyclone DDS keys topics by a private parameter, and logs an error for each that comes without.
        boolean wouldReject = kind == Kind.TOPICS && participant.announcement.vendorId() == Rtps.VENDOR_CYCLONE;
        if (kind.isReadBy(participant) && !wouldReject) {
            writer.match(matchWith(participant, kind.readerId, kind.profile.qos.durability() != Durability.VOLATILE));
        }
        if (kind.isWrittenBy(participant)) {
            reader.match(matchWith(participant, kind.writerId, true));
        }
    }

    /** A participant that only went silent may still remember ours, and must hear the farewells that it misses. */
    void unmatch(KnownParticipant participant, boolean mayReturn) {
        if (mayReturn) {
            writer.keepUnregistrations(KEPT_FAREWELLS);
        }
        writer.unmatch(participant.guid().withEntityId(kind.readerId));
        reader.unmatch(participant.guid().withEntityId(kind.writerId));
    }

    void close() {
        writer.close();
        reader.close();
    }

    long write(Slot change) {
        writer.writeAndRelease(change, core.nowNs());
        return writer.flush(true, core.nowNs());
    }

    private Match matchWith(KnownParticipant participant, int entityId, boolean includesHistory) {
        return new Match(
                participant.guid().withEntityId(entityId),
                participant.peer,
                participant.metatrafficRoute,
                false,
                true,
                includesHistory,
                kind.profile.qos,
                participant.guid());
    }
}
