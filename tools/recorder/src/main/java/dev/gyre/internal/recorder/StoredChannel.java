package dev.gyre.internal.recorder;

import dev.gyre.DestinationOrder;
import dev.gyre.Ownership;
import dev.gyre.Qos;
import dev.gyre.internal.recorder.mcap.BagFile;
import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.recorder.BagChannel;
import dev.gyre.recorder.BagException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A channel as it was read from a file. It is equal to its like in the other files of a split bag. */
record StoredChannel(Channel stored, Qos qos) implements BagChannel {
    private static final String TRANSFORMS = "tf2_msgs/msg/TFMessage";

    /** What {@code metadata.yaml} lists for the topic comes first, as in rosbag2, unless the channel is more exact. */
    static StoredChannel of(BagFile file, BagFile.Definition definition, Map<String, String> listed) {
        Channel channel = definition.channel();
        Map<String, String> metadata = new TreeMap<>(channel.metadata());
        if (!metadata.containsKey(DdsMetadata.PUBLISHER)) {
            metadata.putAll(listed);
        }
        try {
            var stored = of(new Channel(channel.topic(), channel.encoding(), channel.schema(), metadata));
            return stored.isForOnePublisher() ? stored : stored.atLeast(stored.leastDepth(file.isGyresFirstFormat()));
        } catch (IllegalArgumentException e) {
            String cause = "in the QoS of %s, %s".formatted(channel.topic(), e.getMessage());
            throw definition.offset() == 0
                    ? new BagException("%s is damaged: %s".formatted(file.path(), cause), e)
                    : Failures.damage(file.path(), definition.offset(), cause);
        }
    }

    /** One channel that offers what all of these do. They are alike but for their publishers. */
    static StoredChannel merge(List<StoredChannel> channels) {
        if (channels.size() == 1) {
            return channels.getFirst();
        }
        Channel first = channels.getFirst().stored;
        Map<String, String> metadata = new TreeMap<>(first.metadata());
        metadata.put(
                OfferedQos.KEY,
                OfferedQos.join(channels.stream().map(StoredChannel::stored).toList()));
        return of(new Channel(first.topic(), first.encoding(), first.schema(), metadata));
    }

    /**
     * Channels are played by one writer if this is equal for them. Between several writers, ownership or destination
     * order would make subscribers drop messages that they had when they were recorded.
     */
    Channel writerKey() {
        if (qos.ownership() == Ownership.SHARED && qos.destinationOrder() == DestinationOrder.BY_RECEPTION_TIMESTAMP) {
            return stored;
        }
        Map<String, String> metadata = new TreeMap<>(stored.metadata());
        metadata.keySet().removeAll(List.of(OfferedQos.KEY, DdsMetadata.PUBLISHER));
        return new Channel(stored.topic(), stored.encoding(), stored.schema(), metadata);
    }

    static StoredChannel of(Channel channel) {
        Map<String, String> metadata = channel.metadata();
        Qos qos = DdsMetadata.applyTo(OfferedQos.read(metadata.getOrDefault(OfferedQos.KEY, "")), metadata);
        return new StoredChannel(channel, TypeHashes.announce(qos, metadata.getOrDefault(TypeHashes.KEY, "")));
    }

    private boolean isForOnePublisher() {
        return stored.metadata().containsKey(DdsMetadata.PUBLISHER);
    }

    /**
     * A channel of a whole topic lists only the publishers that were known when it began. Static transforms nearly always
     * have more. Gyre's first format also stored a depth of 1 for one that was not announced.
     */
    private int leastDepth(boolean isGyresFirstFormat) {
        if (type().equals(TRANSFORMS) || topic().endsWith("/tf_static")) {
            return OfferedQos.SHARED_DEPTH;
        }
        return isGyresFirstFormat ? OfferedQos.DEFAULT_DEPTH : 1;
    }

    private StoredChannel atLeast(int depth) {
        return new StoredChannel(stored, OfferedQos.atLeast(qos, depth));
    }

    @Override
    public String topic() {
        return stored.topic();
    }

    @Override
    public String type() {
        return stored.schema().name();
    }

    @Override
    public String definition() {
        return stored.schema().definition();
    }

    @Override
    public String definitionEncoding() {
        return stored.schema().encoding();
    }

    @Override
    public String encoding() {
        return stored.encoding();
    }

    @Override
    public List<Qos> offers() {
        return OfferedQos.offers(stored.metadata().getOrDefault(OfferedQos.KEY, ""));
    }

    boolean isRos() {
        return DdsNames.TOPIC.rosName(ddsTopic()).isPresent();
    }

    /** What a user may call it. */
    Stream<String> names() {
        return Stream.concat(
                Stream.of(topic()),
                DdsNames.TOPIC.rosName(ddsTopic()).stream().flatMap(name -> Stream.of(name, name.substring(1))));
    }

    boolean isNamed(String name) {
        return names().anyMatch(name::equals);
    }

    boolean isCdr() {
        return encoding().equals("cdr");
    }

    String ddsTopic() {
        return stored.metadata().getOrDefault(DdsMetadata.TOPIC, Naming.ddsTopic(topic()));
    }

    String ddsType() {
        return stored.metadata().getOrDefault(DdsMetadata.TYPE, Naming.ddsType(type()));
    }

    boolean isKeyed() {
        return Boolean.parseBoolean(stored.metadata().get(DdsMetadata.KEYED));
    }
}
