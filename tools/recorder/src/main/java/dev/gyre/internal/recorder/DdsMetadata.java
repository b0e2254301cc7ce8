package dev.gyre.internal.recorder;

import dev.gyre.DestinationOrder;
import dev.gyre.EndpointData;
import dev.gyre.Ownership;
import dev.gyre.Qos;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.ros2.wire.DdsNames;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * What it takes to play a DDS topic and rosbag2 has no place for. It goes in a channel's metadata, each entry only if
 * it is not as in ROS.
 */
final class DdsMetadata {
    static final String TOPIC = "dds_topic";
    static final String TYPE = "dds_type";
    static final String KEYED = "dds_keyed";

    /** On a channel that has one publisher at a time: the GUID of the first. */
    static final String PUBLISHER = "dds_publisher";

    private static final String PARTITIONS = "dds_partitions";
    private static final String OWNERSHIP = "dds_ownership";
    private static final String DESTINATION_ORDER = "dds_destination_order";
    private static final String REPRESENTATION = "dds_representation";

    private DdsMetadata() {}

    /** Publishers share a channel only if this is equal for them. */
    static Map<String, String> of(EndpointData publisher) {
        return of(publisher.topicName(), RawType.of(publisher).isKeyed(), publisher.qos());
    }

    static Map<String, String> of(String ddsTopic, boolean isKeyed, Qos qos) {
        Map<String, String> entries = new TreeMap<>();
        if (DdsNames.TOPIC.rosName(ddsTopic).isEmpty()) {
            entries.put(TOPIC, ddsTopic);
        }
        if (isKeyed) {
            entries.put(KEYED, "true");
        }
        if (!qos.partitions().isEmpty()) {
            entries.put(PARTITIONS, YamlText.dump(qos.partitions()));
        }
        if (qos.ownership() == Ownership.EXCLUSIVE) {
            entries.put(OWNERSHIP, "exclusive");
        }
        if (qos.destinationOrder() == DestinationOrder.BY_SOURCE_TIMESTAMP) {
            entries.put(DESTINATION_ORDER, "by_source_timestamp");
        }
        if (qos.representations().indexOf(DataRepresentation.XCDR2) == 0) {
            entries.put(REPRESENTATION, "xcdr2");
        }
        return entries;
    }

    static Qos applyTo(Qos offered, Map<String, String> entries) {
        Qos qos = offered.ownership("exclusive".equals(entries.get(OWNERSHIP)) ? Ownership.EXCLUSIVE : Ownership.SHARED)
                .destinationOrder(
                        "by_source_timestamp".equals(entries.get(DESTINATION_ORDER))
                                ? DestinationOrder.BY_SOURCE_TIMESTAMP
                                : DestinationOrder.BY_RECEPTION_TIMESTAMP)
                .representations(
                        "xcdr2".equals(entries.get(REPRESENTATION))
                                ? DataRepresentation.XCDR2
                                : DataRepresentation.XCDR1);
        String[] partitions = YamlText.asList(YamlText.load(entries.getOrDefault(PARTITIONS, ""))).stream()
                .map(YamlText::asText)
                .toArray(String[]::new);
        return partitions.length == 0
                ? qos
                : qos.partitions(partitions[0], Arrays.copyOfRange(partitions, 1, partitions.length));
    }
}
