package dev.gyre.internal.recorder;

import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.internal.recorder.mcap.Schema;
import dev.gyre.recorder.BagException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The directory that rosbag2 records to.
 *
 * @param files in order
 * @param topics what {@code metadata.yaml} says of each, by name
 */
record BagDirectory(List<Path> files, Map<String, Topic> topics, boolean hasCompressedMessages) {
    private static final String METADATA = "metadata.yaml";
    private static final String ZSTD_SUFFIX = ".zstd";

    /** The channel's metadata has the QoS and the hash, under MCAP's keys. */
    record Topic(Channel channel, long messageCount) {}

    /** Split files differ in a number that is not padded, so the shorter name is the earlier. */
    private static final Comparator<Path> AS_NUMBERED =
            Comparator.<Path>comparingInt(file -> file.toString().length()).thenComparing(Comparator.naturalOrder());

    /** Takes a directory, its {@code metadata.yaml}, or one file. */
    static BagDirectory of(Path path) {
        if (Files.isDirectory(path)) {
            return read(path);
        }
        return path.endsWith(METADATA) && Files.exists(path)
                ? read(path.resolveSibling("."))
                : new BagDirectory(List.of(path), Map.of(), false);
    }

    Map<String, String> metadata(String topic) {
        Topic listed = topics.get(topic);
        return listed == null ? Map.of() : listed.channel.metadata();
    }

    long messageCount(String topic) {
        Topic listed = topics.get(topic);
        return listed == null ? 0 : listed.messageCount;
    }

    /** A recorder that was killed leaves no {@code metadata.yaml} to list its files. */
    private static BagDirectory read(Path directory) {
        Path metadata = directory.resolve(METADATA);
        BagDirectory listed =
                Files.isRegularFile(metadata) ? listedIn(metadata) : new BagDirectory(List.of(), Map.of(), false);
        List<Path> files = listed.files.isEmpty() ? found(directory) : listed.files;
        if (files.isEmpty()) {
            throw new BagException(directory + " is not a bag: it holds no .mcap or .db3 file");
        }
        return new BagDirectory(files, listed.topics, listed.hasCompressedMessages);
    }

    /** A file may be there twice, if rosbag2 was killed while it compressed the file, or has unpacked it to play. */
    private static List<Path> found(Path directory) {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches("[^.].*\\.(mcap|db3)(\\.zstd)?"))
                    .map(BagDirectory::withoutSuffix)
                    .distinct()
                    .sorted(AS_NUMBERED)
                    .map(BagDirectory::present)
                    .toList();
        } catch (IOException e) {
            throw Failures.cannot("read", directory, e);
        }
    }

    private static Path withoutSuffix(Path file) {
        return Path.of(file.toString().replaceFirst("\\.zstd$", ""));
    }

    /** The file, or else the same compressed or unpacked. */
    private static Path present(Path file) {
        return Stream.of(file, withoutSuffix(file), Path.of(file + ZSTD_SUFFIX))
                .filter(Files::exists)
                .findFirst()
                .orElse(file);
    }

    private static BagDirectory listedIn(Path metadata) {
        try {
            Object root = YamlText.load(metadata);
            Map<?, ?> bag = YamlText.asMap(YamlText.asMap(root).get("rosbag2_bagfile_information"));
            String mode = YamlText.asText(bag.get("compression_mode")).toLowerCase(Locale.ROOT);
            String format = YamlText.asText(bag.get("compression_format"));
            if (mode.equals("message") && !format.equalsIgnoreCase("zstd")) {
                throw new IllegalArgumentException("its messages are compressed with '%s', not zstd".formatted(format));
            }
            // Old bags put their directory's name before each file's.
            List<Path> files = YamlText.asList(bag.get("relative_file_paths")).stream()
                    .map(name -> metadata.resolveSibling(YamlText.asText(name).replaceFirst(".*[/\\\\]", "")))
                    .map(BagDirectory::present)
                    .toList();
            // Gyre's channels are more exact than its list, which has one entry for all of a topic's publishers.
            boolean isGyres =
                    bag.get("custom_data") instanceof Map<?, ?> custom && custom.containsKey(BagMetadata.FORMAT_KEY);
            return new BagDirectory(files, isGyres ? Map.of() : topicsIn(bag), mode.equals("message"));
        } catch (IOException e) {
            throw Failures.cannot("read", metadata, e);
        } catch (IllegalArgumentException e) {
            throw new BagException("cannot use %s: %s".formatted(metadata, e.getMessage()), e);
        }
    }

    private static Map<String, Topic> topicsIn(Map<?, ?> bag) {
        Map<String, Topic> topics = new LinkedHashMap<>();
        for (Object entry : YamlText.asList(bag.get("topics_with_message_count"))) {
            Map<?, ?> topic = YamlText.asMap(YamlText.asMap(entry).get("topic_metadata"));
            String name = YamlText.asText(topic.get("name"));
            Map<String, String> metadata = new HashMap<>();
            try {
                // The list is YAML in a string up to version 8 of the file.
                Object stored = topic.get(OfferedQos.KEY);
                List<?> profiles = YamlText.asList(stored instanceof String text ? YamlText.load(text) : stored);
                if (!profiles.isEmpty()) {
                    metadata.put(OfferedQos.KEY, OfferedQos.checked(profiles));
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("in the QoS of %s, %s".formatted(name, e.getMessage()), e);
            }
            String hash = YamlText.asText(topic.get("type_description_hash"));
            if (!hash.isEmpty()) {
                metadata.put(TypeHashes.KEY, hash);
            }
            var schema = new Schema(YamlText.asText(topic.get("type")), "", "");
            var channel = new Channel(name, YamlText.asText(topic.get("serialization_format")), schema, metadata);
            long count = YamlText.asMap(entry).get("message_count") instanceof Number number ? number.longValue() : 0;
            topics.putIfAbsent(name, new Topic(channel, count));
        }
        return topics;
    }
}
