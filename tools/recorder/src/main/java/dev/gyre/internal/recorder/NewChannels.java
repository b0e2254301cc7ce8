package dev.gyre.internal.recorder;

import dev.gyre.Durability;
import dev.gyre.Qos;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.dynamic.ForeignTypes;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.internal.recorder.mcap.Schema;
import dev.gyre.internal.ros2.types.PeerDescription;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.recorder.BagChannel;
import dev.gyre.recorder.BagException;
import java.util.Map;
import java.util.TreeMap;

/** Makes the channels that have no live publisher: a program's own, and the copies of other bags' channels. */
final class NewChannels {
    /** What decoding as UTF-8 leaves of a byte that is not text. */
    private static final char REPLACEMENT = '\uFFFD';

    private NewChannels() {}

    static Channel of(String topic, DataType<?, ?, ?> type, Qos qos) {
        if (topic.isEmpty()) {
            throw new IllegalArgumentException("The topic's name is empty");
        }
        String ddsTopic = topic.startsWith("/") ? Naming.ddsTopic(topic) : topic;
        Schema schema = schemaOf(type);
        Map<String, String> metadata = DdsMetadata.of(ddsTopic, type.isKeyed(), qos);
        metadata.put(TypeHashes.KEY, TypeDescriptions.hash(type).orElse(""));
        metadata.put(OfferedQos.KEY, OfferedQos.write(qos, true, !metadata.containsKey(DdsMetadata.TOPIC)));
        if (!Naming.ddsType(schema.name()).equals(type.name())) {
            metadata.put(DdsMetadata.TYPE, type.name());
        }
        return new Channel(Naming.bagTopic(ddsTopic), Track.ENCODING, schema, metadata);
    }

    /** The copy plays as the original does. */
    static Channel copyOf(BagChannel original) {
        if (!(original instanceof StoredChannel channel)) {
            throw new IllegalArgumentException("Only a channel that a Bag gave can be copied");
        }
        Channel stored = channel.stored();
        if (stored.schema().definition().indexOf(REPLACEMENT) >= 0
                && !stored.encoding().equals(Track.ENCODING)) {
            throw new BagException(
                    "cannot copy %s, whose schema is not text: leave that topic out".formatted(stored.topic()));
        }
        Map<String, String> metadata = new TreeMap<>(stored.metadata());
        metadata.computeIfPresent(OfferedQos.KEY, (_, profiles) -> OfferedQos.withNumbers(profiles));
        if (hasDepthOfVersion1(channel)) {
            metadata.put(
                    OfferedQos.KEY, OfferedQos.write(channel.qos(), true, !metadata.containsKey(DdsMetadata.TOPIC)));
        }
        return new Channel(stored.topic(), stored.encoding(), stored.schema(), metadata);
    }

    /** Whether the depth comes from the rule for Gyre's first format, which will not apply to the copy. */
    private static boolean hasDepthOfVersion1(StoredChannel channel) {
        Qos offered = OfferedQos.read(channel.stored().metadata().getOrDefault(OfferedQos.KEY, ""));
        return offered.durability() != Durability.VOLATILE
                && channel.qos().depth() == OfferedQos.DEFAULT_DEPTH
                && offered.depth() < OfferedQos.DEFAULT_DEPTH;
    }

    private static Schema schemaOf(DataType<?, ?, ?> type) {
        if (WireType.of(type).descriptor() == null) {
            return new Schema(Naming.bagType(type.name()), "", "");
        }
        DynamicType described = DynamicType.of(type);
        return PeerDescription.of(described)
                .map(ForeignTypes::of)
                .map(ros -> new Schema(ros.name(), ros.encoding(), ros.definition()))
                .orElseGet(() -> new Schema(described.name(), KnownType.IDL_ENCODING, described.toIdl()));
    }
}
