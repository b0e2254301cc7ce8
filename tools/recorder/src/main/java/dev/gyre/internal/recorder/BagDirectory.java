package dev.gyre.internal.recorder;

import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.recorder.BagException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The directory that rosbag2 records to.
 *
 * @param files in order
 * @param topics what {@code metadata.yaml} says of each, under the keys that a channel's metadata has for it
 */
record BagDirectory(List<Path> files, Map<String, Map<String, String>> topics) {
    private static final int MAX_METADATA_LENGTH = 3 << 20;

    /** Split files differ in a number that is not padded, so the shorter name is the earlier. */
    private static final Comparator<Path> AS_NUMBERED =
            Comparator.<Path>comparingInt(file -> file.toString().length()).thenComparing(Comparator.naturalOrder());

    /** A recorder that was killed leaves no {@code metadata.yaml} to list its files. */
    static BagDirectory read(Path directory) {
        Path metadata = directory.resolve("metadata.yaml");
        BagDirectory listed =
                Files.isRegularFile(metadata) ? listedIn(metadata) : new BagDirectory(List.of(), Map.of());
        List<Path> files = listed.files.isEmpty() ? found(directory) : listed.files;
        if (files.isEmpty()) {
            throw new BagException(directory + " is not a bag: it holds no .mcap file");
        }
        return new BagDirectory(files, listed.topics);
    }

    private static List<Path> found(Path directory) {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches("[^.].*\\.mcap"))
                    .sorted(AS_NUMBERED)
                    .toList();
        } catch (IOException e) {
            throw Failures.cannot("read", directory, e);
        }
    }

    private static BagDirectory listedIn(Path metadata) {
        try {
            if (Files.size(metadata) > MAX_METADATA_LENGTH) {
                throw new IllegalArgumentException("it is longer than %d MiB".formatted(MAX_METADATA_LENGTH >> 20));
            }
            Object root = YamlText.load(new String(Files.readAllBytes(metadata), StandardCharsets.UTF_8));
            Map<?, ?> bag = YamlText.asMap(YamlText.asMap(root).get("rosbag2_bagfile_information"));
            String mode = YamlText.asText(bag.get("compression_mode")).toLowerCase(Locale.ROOT);
            if (mode.equals("file") || mode.equals("message")) {
                throw new IllegalArgumentException(
                        "each %s is compressed, where Gyre reads compressed chunks; rewrite the bag with 'ros2 bag convert'"
                                .formatted(mode));
            }
            // Old bags put their directory's name before each file's.
            List<Path> files = YamlText.asList(bag.get("relative_file_paths")).stream()
                    .map(name -> metadata.resolveSibling(YamlText.asText(name).replaceFirst(".*[/\\\\]", "")))
                    .toList();
            return new BagDirectory(files, topicsIn(bag));
        } catch (IOException e) {
            throw Failures.cannot("read", metadata, e);
        } catch (IllegalArgumentException e) {
            throw new BagException("cannot use %s: %s".formatted(metadata, e.getMessage()), e);
        }
    }

    private static Map<String, Map<String, String>> topicsIn(Map<?, ?> bag) {
        Map<String, Map<String, String>> topics = new HashMap<>();
        for (Object entry : YamlText.asList(bag.get("topics_with_message_count"))) {
            Map<?, ?> topic = YamlText.asMap(YamlText.asMap(entry).get("topic_metadata"));
            String name = YamlText.asText(topic.get("name"));
            Map<String, String> metadata = topics.computeIfAbsent(name, _ -> new HashMap<>());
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
        }
        return topics;
    }
}
