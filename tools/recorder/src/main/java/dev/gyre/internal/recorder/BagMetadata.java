package dev.gyre.internal.recorder;

import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.internal.recorder.mcap.McapWriter;
import dev.gyre.internal.recorder.mcap.TimeRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** rosbag2's description of a bag, which it keeps in each file and as a directory's {@code metadata.yaml}. */
final class BagMetadata {
    static final String RECORD = "rosbag2";

    /** The last version in which policies are numbers, as {@link OfferedQos} writes them. */
    private static final int VERSION = 8;

    private BagMetadata() {}

    static Map<String, String> of(McapWriter file, Path path) {
        String name = String.valueOf(path.getFileName());
        TimeRange messages = file.messages();
        Map<Object, Object> extent = YamlText.mapOf(
                "duration", YamlText.mapOf("nanoseconds", messages.endNs() - messages.startNs()),
                "starting_time", YamlText.mapOf("nanoseconds_since_epoch", messages.startNs()),
                "message_count", messages.count());
        Map<Object, Object> onlyFile = YamlText.mapOf("path", name);
        onlyFile.putAll(extent);

        Map<Object, Object> bag = YamlText.mapOf("version", VERSION, "storage_identifier", "mcap");
        bag.putAll(extent);
        bag.put("topics_with_message_count", topics(file));
        bag.put("compression_format", "");
        bag.put("compression_mode", "");
        bag.put("relative_file_paths", List.of(name));
        bag.put("files", List.of(onlyFile));
        bag.put("custom_data", Map.of());
        bag.put("ros_distro", "");
        return Map.of("serialized_metadata", YamlText.dump(bag));
    }

    /** rosbag2 expects a topic once, with the profiles of all its publishers. */
    private static List<Object> topics(McapWriter file) {
        List<Channel> channels = file.channels();
        Map<String, List<Integer>> byTopic = IntStream.range(0, channels.size())
                .boxed()
                .collect(Collectors.groupingBy(i -> channels.get(i).topic(), LinkedHashMap::new, Collectors.toList()));
        List<Object> topics = new ArrayList<>();
        for (List<Integer> indexes : byTopic.values()) {
            Channel first = channels.get(indexes.getFirst());
            Map<Object, Object> topic = new LinkedHashMap<>();
            topic.put("name", first.topic());
            topic.put("type", first.schema().name());
            topic.put("serialization_format", first.encoding());
            topic.put(
                    OfferedQos.KEY,
                    OfferedQos.join(indexes.stream().map(channels::get).toList()));
            topic.put("type_description_hash", first.metadata().getOrDefault(TypeHashes.KEY, ""));
            long count =
                    indexes.stream().mapToLong(i -> file.messageCount(i + 1)).sum();
            topics.add(YamlText.mapOf("topic_metadata", topic, "message_count", count));
        }
        return topics;
    }
}
