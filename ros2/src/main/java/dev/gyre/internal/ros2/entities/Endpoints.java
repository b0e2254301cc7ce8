package dev.gyre.internal.ros2.entities;

import dev.gyre.DataReader;
import dev.gyre.DataWriter;
import dev.gyre.Endpoint;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.participant.LocalParticipant;
import dev.gyre.internal.ros2.graph.NodeEntities;
import dev.gyre.internal.ros2.names.NodeName;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.ros2.wire.UserData;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.agrona.DirectBuffer;

/** Makes one node's writers and readers as ROS expects them to be announced, and keeps the list that the graph shows. */
public final class Endpoints {
    private final List<Endpoint> endpoints = new CopyOnWriteArrayList<>();
    private final Map<String, DataType<?, ?, ?>> typesByHash = new ConcurrentHashMap<>();
    private final Participant participant;
    private final boolean hasTypeHashes;
    private final Runnable onChanged;
    private volatile boolean isClosed;

    public Endpoints(Participant participant, boolean hasTypeHashes, Runnable onChanged) {
        this.participant = participant;
        this.hasTypeHashes = hasTypeHashes;
        this.onChanged = onChanged;
    }

    public Participant participant() {
        return participant;
    }

    public <T, B> DataWriter<T, B> writer(String ddsName, DataType<T, ?, B> type, Qos qos) {
        return add(participant.writer(participant.topic(ddsName, type), announced(qos, type)));
    }

    public <V> DataReader<V> reader(String ddsName, DataType<?, V, ?> type, Qos qos) {
        return add(participant.reader(participant.topic(ddsName, type), announced(qos, type)));
    }

    /** A writer of whole payloads that is announced as one of the type. */
    public DataWriter<DirectBuffer, ?> payloadWriter(String ddsName, DataType<?, ?, ?> type, Qos qos) {
        return writer(ddsName, RawType.of(type), announced(qos, type));
    }

    public DataReader<DirectBuffer> payloadReader(String ddsName, DataType<?, ?, ?> type, Qos qos) {
        return reader(ddsName, RawType.of(type), announced(qos, type));
    }

    /** For what a node goes on doing after it has closed, such as logging, but need no longer tell of. The writer must be
     * keep-last, and so is never refused and never waits. */
    public static <T> void writeIfOpen(DataWriter<T, ?> writer, T sample) {
        try {
            var _ = writer.write(sample);
        } catch (IllegalStateException e) {
            if (!writer.isClosed()) {
                throw e;
            }
        }
    }

    /** The ROS types that the node has used. */
    public List<DataType<?, ?, ?>> types() {
        return List.copyOf(typesByHash.values());
    }

    public NodeEntities describe(NodeName node) {
        endpoints.removeIf(Endpoint::isClosed);
        return new NodeEntities(node.namespace(), node.name(), guids(DataReader.class), guids(DataWriter.class));
    }

    public void close() {
        isClosed = true;
        closeTogether(endpoints);
    }

    /** Their writers wait for unresponsive readers at the same time, and not each in turn. */
    public void closeTogether(Collection<? extends Endpoint> closing) {
        LocalParticipant.closeTogether(participant, closing);
    }

    private Qos announced(Qos qos, DataType<?, ?, ?> type) {
        Optional<String> hash = TypeDescriptions.hash(type);
        hash.ifPresent(known -> typesByHash.put(known, type));
        Qos plain = qos.representations().isEmpty() && type.representations().contains(DataRepresentation.XCDR1)
                ? qos.representations(DataRepresentation.XCDR1)
                : qos;
        return hash.filter(_ -> hasTypeHashes)
                .map(known -> plain.userData(UserData.with(qos.userData(), UserData.TYPE_HASH, known)))
                .orElse(plain);
    }

    private <E extends Endpoint> E add(E endpoint) {
        endpoints.add(endpoint);
        if (isClosed) {
            endpoint.close();
            throw new IllegalStateException("The node is closed");
        }
        onChanged.run();
        return endpoint;
    }

    private List<Guid> guids(Class<?> role) {
        return endpoints.stream().filter(role::isInstance).map(Endpoint::guid).toList();
    }
}
