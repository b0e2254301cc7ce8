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

    /** The key in {@code custom_data} that has the version of Gyre's format. Version 1 has no such key. */
    static final String FORMAT_KEY = "gyre_format";

    /** The last version in which policies are numbers, as {@link OfferedQos} writes them. */
    private static final int VERSION = 8;

    record File(Path path, TimeRange messages) {
        String name() {
            return String.valueOf(path.getFileName());
        }
    }

    private BagMetadata() {}

    /** The metadata record of a file, which describes that file alone. */
    static Map<String, String> of(McapWriter file, Path path) {
        List<Channel> channels = file.channels();
        List<Long> counts = IntStream.rangeClosed(1, channels.size())
                .mapToObj(file::messageCount)
                .toList();
        return Map.of(
                "serialized_metadata", YamlText.dump(bag(List.of(new File(path, file.messages())), channels, counts)));
    }

    static String ofDirectory(List<File> files, List<Channel> channels, List<Long> counts) {
        return YamlText.dump(Map.of("rosbag2_bagfile_information", bag(files, channels, counts)));
    }

    private static Map<Object, Object> bag(List<File> files, List<Channel> channels, List<Long> counts) {
        var messages = new TimeRange();
        List<Object> fileEntries = new ArrayList<>();
        for (File file : files) {
            messages.add(file.messages.count(), file.messages.startNs(), file.messages.endNs());
            Map<Object, Object> entry = YamlText.mapOf("path", file.name());
            entry.putAll(extent(file.messages));
            fileEntries.add(entry);
        }
        Map<Object, Object> bag = YamlText.mapOf("version", VERSION, "storage_identifier", "mcap");
        bag.putAll(extent(messages));
        bag.put("topics_with_message_count", topics(channels, counts));
        // These two are about compression outside the storage format, so compressed chunks leave them empty.
        bag.put("compression_format", "");
        bag.put("compression_mode", "");
        bag.put("relative_file_paths", files.stream().map(File::name).toList());
        bag.put("files", fileEntries);
        bag.put("custom_data", Map.of(FORMAT_KEY, Integer.toString(McapWriter.FORMAT_VERSION)));
        bag.put("ros_distro", "");
        return bag;
    }

    private static Map<Object, Object> extent(TimeRange messages) {
        return YamlText.mapOf(
                "duration", YamlText.mapOf("nanoseconds", messages.endNs() - messages.startNs()),
                "starting_time", YamlText.mapOf("nanoseconds_since_epoch", messages.startNs()),
                "message_count", messages.count());
    }

    /** rosbag2 expects a topic once, with the profiles of all its publishers. */
    private static List<Object> topics(List<Channel> channels, List<Long> counts) {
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
                    OfferedQos.join(indexes.stream().map(channels::get).toList())
                            .strip());
            topic.put("type_description_hash", first.metadata().getOrDefault(TypeHashes.KEY, ""));
            long count = indexes.stream().mapToLong(counts::get).sum();
            topics.add(YamlText.mapOf("topic_metadata", topic, "message_count", count));
        }
        return topics;
    }
}
