package dev.gyre.internal.ros2.graph;

import dev.gyre.BuiltinTopic;
import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.DiscoveryListener;
import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantData;
import dev.gyre.Qos;
import dev.gyre.SampleInfo;
import dev.gyre.Status;
import dev.gyre.WriteOptions;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.ros2.graph.GraphLayout.Entities;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.ros2.wire.Codec;
import dev.gyre.internal.ros2.wire.UserData;
import dev.gyre.ros2.rmw_dds_common.msg.ParticipantEntitiesInfo;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Tells peers of this participant's nodes, each in the layout that it reads, and keeps what they tell of theirs. */
public final class GraphTopic {
    static final String NAME = "ros_discovery_info";
    private static final RawType TYPE = new RawType(GraphLayout.TYPE_NAME, false, null);

    /** What a peer has said may come before or after the news that it is there, so only so much is kept for others. */
    private static final int MAX_PARTICIPANTS = 4096;

    private final Map<GraphLayout, Codec<Entities>> codecs = new EnumMap<>(GraphLayout.class);
    private final Map<Guid, List<NodeEntities>> nodesOfPeers = new HashMap<>();
    private final Map<Guid, GraphLayout> peersReaders = new HashMap<>();

    /** Endpoints of this participant whose going is certain to be reported, and so the only ones to be announced. */
    private final Set<Guid> followed = new HashSet<>();

    private final Participant participant;
    private final Supplier<List<NodeEntities>> ownNodes;
    private final DataWriter<DirectBuffer, ?> writer;
    private final DataReader<DirectBuffer> reader;
    private List<NodeEntities> announced = List.of();
    private boolean isClosed;

    public GraphTopic(Participant participant, boolean hasTypeHashes, Supplier<List<NodeEntities>> ownNodes) {
        this.participant = participant;
        this.ownNodes = ownNodes;
        Stream.of(GraphLayout.values()).forEach(layout -> codecs.put(layout, layout.newCodec()));

        // Both layouts are read and written, so a peer's hash may differ.
        Qos qos = Qos.reliable()
                .transientLocal()
                .ignoreLocal(true)
                .ignoreTypeHash(true)
                .representations(DataRepresentation.XCDR1);
        if (hasTypeHashes) {
            String hash = TypeDescriptions.hash(ParticipantEntitiesInfo.TYPE).orElseThrow();
            qos = qos.userData(UserData.with(qos.userData(), UserData.TYPE_HASH, hash));
        }
        var topic = participant.topic(NAME, TYPE);
        writer = participant.writer(topic, qos.keepLast(codecs.size()));
        // Unlike keep-all, keep-last asks for the history again when a peer returns after its lease.
        reader = participant.reader(topic, qos.keepLast(MAX_PARTICIPANTS));
    }

    public void start() {
        reader.watch(Status.DataAvailable.class, _ -> reader.poll(this::onSample, Integer.MAX_VALUE));
        participant.watch(BuiltinTopic.PUBLICATION, new EndpointListener(false));
        participant.watch(BuiltinTopic.SUBSCRIPTION, new EndpointListener(true));
    }

    /** This participant's nodes, or their endpoints, may have changed. */
    public synchronized void onChanged() {
        announce(false);
    }

    public synchronized void close() {
        isClosed = true;
    }

    synchronized boolean hasHeardFromAll() {
        return reader.paths().keySet().stream().map(Guid::participant).allMatch(nodesOfPeers::containsKey);
    }

    synchronized List<NodeEntities> nodes() {
        Set<Guid> present = participant.discovered(BuiltinTopic.PARTICIPANT).stream()
                .map(ParticipantData::guid)
                .collect(Collectors.toSet());
        nodesOfPeers.keySet().retainAll(present);
        return Stream.concat(
                        ownNodes.get().stream(), nodesOfPeers.values().stream().flatMap(List::stream))
                .toList();
    }

    /** The full name of each endpoint's node. */
    Map<Guid, String> owners() {
        Map<Guid, String> owners = new HashMap<>();
        for (NodeEntities node : nodes()) {
            Stream.concat(node.readers().stream(), node.writers().stream())
                    .forEach(guid -> owners.put(guid, node.fullName()));
        }
        return owners;
    }

    private synchronized void onSample(DirectBuffer view, SampleInfo info) {
        byte[] payload = TYPE.copyOf(view).byteArray();
        if (nodesOfPeers.size() >= MAX_PARTICIPANTS) {
            nodes();
        }
        codec(GraphLayout.of(payload))
                .decode(payload)
                .ifPresent(entities -> nodesOfPeers.put(info.writer().participant(), entities.nodes()));
    }

    /** A sample goes only to the readers that are known, so each new one needs it written again. */
    private void announce(boolean hasNewReader) {
        List<NodeEntities> nodes = ownNodes.get().stream()
                .map(node -> new NodeEntities(
                        node.namespace(), node.name(), onlyFollowed(node.readers()), onlyFollowed(node.writers())))
                .toList();
        if (isClosed || (nodes.equals(announced) && !hasNewReader)) {
            return;
        }
        announced = nodes;
        peersReaders.keySet().stream()
                .collect(Collectors.groupingBy(peersReaders::get, Collectors.toSet()))
                .forEach((layout, readers) -> {
                    // A keep-last writer is never refused, and never waits.
                    var _ = writer.write(
                            new UnsafeBuffer(codec(layout).encode(new Entities(participant.guid(), nodes))),
                            new WriteOptions().audience(readers));
                });
    }

    private List<Guid> onlyFollowed(List<Guid> endpoints) {
        return endpoints.stream().filter(followed::contains).toList();
    }

    private Codec<Entities> codec(GraphLayout layout) {
        return Objects.requireNonNull(codecs.get(layout));
    }

    private final class EndpointListener implements DiscoveryListener<EndpointData> {
        private final boolean isOfReaders;

        EndpointListener(boolean isOfReaders) {
            this.isOfReaders = isOfReaders;
        }

        @Override
        public void onDiscovered(EndpointData endpoint) {
            synchronized (GraphTopic.this) {
                if (endpoint.guid().participant().equals(participant.guid())) {
                    followed.add(endpoint.guid());
                    announce(false);
                } else if (isOfReaders && endpoint.topicName().equals(NAME)) {
                    // Type hashes came to ROS with the later layout.
                    boolean isLater = UserData.find(endpoint.qos().userData(), UserData.TYPE_HASH)
                            .isPresent();
                    peersReaders.put(endpoint.guid(), isLater ? GraphLayout.LATER : GraphLayout.HUMBLE);
                    announce(true);
                }
            }
        }

        @Override
        public void onLost(EndpointData endpoint) {
            synchronized (GraphTopic.this) {
                peersReaders.remove(endpoint.guid());
                if (followed.remove(endpoint.guid())) {
                    announce(false);
                }
            }
        }
    }
}
