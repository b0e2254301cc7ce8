package dev.gyre.internal.discovery;

import dev.gyre.GroupQos;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.TopicDescription;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cdr.WireType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/** What discovery is to say about one of the application's endpoints. Making one checks that it can be said. */
public final class Description {
    final EndpointAnnouncement announcement;

    /** Throws {@link IllegalArgumentException} if the QoS does not suit the type, or is too long to announce. */
    public Description(
            Guid guid,
            boolean isWriter,
            TopicDescription<?> topic,
            byte[] topicData,
            Qos qos,
            Guid group,
            GroupQos groupQos) {
        DataType<?, ?, ?> type = topic.type();
        List<DataRepresentation> wanted =
                qos.representations().isEmpty() ? type.representations() : qos.representations();
        if (!type.representations().containsAll(wanted)) {
            throw new IllegalArgumentException(
                    "The QoS asks for %s, but %s has only %s".formatted(wanted, type.name(), type.representations()));
        }
        List<String> partitions = Stream.concat(qos.partitions().stream(), groupQos.partitions().stream())
                .distinct()
                .toList();
        announcement = new EndpointAnnouncement(
                guid,
                isWriter,
                topic.name(),
                type.name(),
                QosParameters.withPartitions(
                        QosParameters.withRepresentations(qos, isWriter ? wanted.subList(0, 1) : wanted), partitions),
                group,
                GroupQos.defaults().presentation(groupQos.presentation()).groupData(groupQos.groupData()),
                ByteBuffer.wrap(topicData),
                Locators.NONE,
                TypeAnnouncement.of(WireType.of(type).descriptor(), isWriter, qos),
                OtherParameters.NONE);
        var _ = announcement.encode(); // The bytes are not kept, since they are needed only once.
    }

    /** The one that a writer uses. */
    public DataRepresentation representation() {
        return announcement.qos().representations().getFirst();
    }
}
