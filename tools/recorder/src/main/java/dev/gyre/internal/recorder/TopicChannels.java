package dev.gyre.internal.recorder;

import dev.gyre.BuiltinTopic;
import dev.gyre.Durability;
import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.discovery.Vendors;
import dev.gyre.internal.dynamic.PeerType;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.internal.recorder.mcap.Schema;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Gives each publisher of a topic a channel that has its own QoS and definition. Volatile publishers that are alike
 * share one. A durable publisher has one to itself, so that it is played with a history of its own. When it has left,
 * the next publisher like it takes that over, and so replaces its history as a restarted node does.
 */
final class TopicChannels {
    /** What the publishers of one channel have in common. */
    private record Kind(Map<String, String> metadata, String offer, Schema schema) {}

    /** A publisher's place in the file. */
    static final class Assignment {
        final int channel;
        private final EndpointData publisher;
        private final Kind kind;
        final PeerType type;
        private long lastLogTimeNs;

        private Assignment(int channel, EndpointData publisher, Kind kind, PeerType type) {
            this.type = type;
            this.channel = channel;
            this.publisher = publisher;
            this.kind = kind;
        }

        /** Messages play in the order of log time, and a repaired sample arrives after those that follow it. */
        long logTimeNs(long receptionNs) {
            lastLogTimeNs = Math.max(lastLogTimeNs, receptionNs);
            return lastLogTimeNs;
        }
    }

    /** The last samples of a publisher may be written after it has left. */
    private static final int MAX_DEPARTED = 1024;

    private final Map<Guid, Assignment> assignments = new LinkedHashMap<>();
    private final Map<Kind, Integer> shared = new HashMap<>();

    /** The latest publisher of each channel that is for one publisher. */
    private final Map<Integer, Assignment> holders = new LinkedHashMap<>();

    private final Participant participant;
    private final MessageSink sink;
    private final PeerTypes types;
    private final Schemas schemas = new Schemas();

    private List<EndpointData> present = List.of();

    /** Those of the present publishers that have yet to tell their definitions. */
    private final List<EndpointData> asked = new ArrayList<>();

    TopicChannels(Participant participant, MessageSink sink, PeerTypes types) {
        this.participant = participant;
        this.sink = sink;
        this.types = types;
    }

    /** Gives each publisher a channel at once where it can, so that the file has its QoS even if it stays silent. */
    void follow(List<EndpointData> publishers) {
        present = publishers;
        Set<Guid> presentGuids = publishers.stream().map(EndpointData::guid).collect(Collectors.toSet());
        for (EndpointData publisher : publishers) {
            Assignment known = assignments.get(publisher.guid());
            if (known != null && !(known.publisher.equals(publisher) && isStillHeld(known))) {
                assignments.remove(publisher.guid());
            }
        }
        asked.clear();
        asked.addAll(publishers);
        takeAnswers();
        assignments.keySet().stream()
                .filter(guid -> !presentGuids.contains(guid))
                .limit(Math.max(0, assignments.size() - publishers.size() - MAX_DEPARTED))
                .toList()
                .forEach(assignments::remove);
    }

    /** Gives channels to the publishers that have now told their definitions, even if they had one without. */
    void takeAnswers() {
        if (!asked.isEmpty()) {
            asked.removeIf(publisher -> {
                Optional<PeerType> answer = types.ask(publisher);
                answer.ifPresent(type -> onAnswer(publisher, type));
                return answer.isPresent();
            });
        }
    }

    boolean awaitsAnswers() {
        return !asked.isEmpty();
    }

    /** Null while it is worth waiting for the publisher's definition. */
    @Nullable
    Assignment of(EndpointData publisher, DirectBuffer payload) {
        Assignment known = assignments.get(publisher.guid());
        return known != null
                ? known
                : types.need(publisher)
                        .map(type -> assign(publisher, type, payload))
                        .orElse(null);
    }

    /** As {@link #of}, for a sample that can wait no longer. */
    Assignment now(EndpointData publisher, DirectBuffer payload) {
        Assignment known = assignments.get(publisher.guid());
        return known != null ? known : assign(publisher, types.now(publisher), payload);
    }

    /** Adds the channels that still wait for a definition or a first sample. */
    void finish() {
        present.stream()
                .filter(publisher -> !assignments.containsKey(publisher.guid()))
                .forEach(publisher -> assign(publisher, types.now(publisher), null));
    }

    private void onAnswer(EndpointData publisher, PeerType type) {
        Assignment known = assignments.get(publisher.guid());
        boolean isNews =
                known == null || (!known.type.isFinal() && type.definition().isPresent());
        if (isNews && !Schemas.needSample(publisher, type)) {
            assign(publisher, type, null).lastLogTimeNs = known == null ? 0 : known.lastLogTimeNs;
        }
    }

    private boolean isStillHeld(Assignment assignment) {
        return holders.getOrDefault(assignment.channel, assignment).equals(assignment);
    }

    private Assignment assign(EndpointData publisher, PeerType type, @Nullable DirectBuffer payload) {
        Optional<String> hash = TypeDescriptions.hashOf(publisher);
        Schema schema = schemas.of(publisher, type, payload);
        Map<String, String> metadata = new TreeMap<>(DdsMetadata.of(publisher));
        metadata.put(TypeHashes.KEY, hash.orElse(""));
        if (!Naming.ddsType(schema.name()).equals(publisher.typeName())) {
            metadata.put(DdsMetadata.TYPE, publisher.typeName());
        }
        Qos qos = publisher.qos();
        boolean isDurable = qos.durability() != Durability.VOLATILE;
        String offer = profileOf(publisher, isDurable ? qos : qos.keepAll());
        var kind = new Kind(metadata, offer, schema);

        int channel = isDurable
                ? channelForOne(publisher, kind)
                : shared.computeIfAbsent(kind, _ -> add(publisher, kind, false));
        var assignment = new Assignment(channel, publisher, kind, type);
        assignments.put(publisher.guid(), assignment);
        if (isDurable) {
            holders.put(channel, assignment);
        }
        return assignment;
    }

    /** The publisher's own from before, or else a vacant one, or else a new one. */
    private int channelForOne(EndpointData publisher, Kind kind) {
        List<Assignment> alike = holders.values().stream()
                .filter(holder -> holder.kind.equals(kind))
                .toList();
        Set<Guid> live = participant.discovered(BuiltinTopic.PUBLICATION).stream()
                .map(EndpointData::guid)
                .collect(Collectors.toSet());
        // One that has left itself may have overlapped with any holder, so it replaces none.
        boolean mayTakeOver = live.contains(publisher.guid()) || holders.size() >= MAX_DEPARTED;
        return alike.stream()
                .filter(holder -> holder.publisher.guid().equals(publisher.guid()))
                .findFirst()
                .or(() -> alike.stream()
                        .filter(holder -> mayTakeOver && !live.contains(holder.publisher.guid()))
                        .findFirst())
                .map(holder -> holder.channel)
                .orElseGet(() -> add(publisher, kind, true));
    }

    private int add(EndpointData publisher, Kind kind, boolean isForOne) {
        Map<String, String> metadata = new TreeMap<>(kind.metadata);
        metadata.put(OfferedQos.KEY, profileOf(publisher, publisher.qos()));
        if (isForOne) {
            metadata.put(DdsMetadata.PUBLISHER, publisher.guid().toString());
        }
        return sink.add(new Channel(Naming.bagTopic(publisher.topicName()), Track.ENCODING, kind.schema, metadata));
    }

    private String profileOf(EndpointData publisher, Qos qos) {
        boolean isHistoryKnown = participant.discovered(BuiltinTopic.PARTICIPANT).stream()
                .anyMatch(owner -> owner.guid().equals(publisher.guid().participant())
                        && (Vendors.isGyre(owner) || owner.vendorId() == Rtps.VENDOR_CYCLONE));
        // A history that is not announced looks like the default.
        boolean isDefault = !qos.isKeepAll() && qos.depth() == 1;
        return OfferedQos.write(
                qos, isHistoryKnown || !isDefault, !DdsMetadata.of(publisher).containsKey(DdsMetadata.TOPIC));
    }
}
