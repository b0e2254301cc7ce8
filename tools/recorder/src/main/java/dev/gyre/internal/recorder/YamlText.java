package dev.gyre.internal.recorder;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.representer.Representer;

/** The YAML in bags. What is not as expected throws {@link IllegalArgumentException}. */
final class YamlText {
    private static final int MAX_FILE_LENGTH = 3 << 20;

    private YamlText() {}

    static String dump(Object value) {
        var options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        options.setDereferenceAliases(true);
        options.setSplitLines(false);
        return new Yaml(options).dump(value).stripTrailing();
    }

    static @Nullable Object load(String text) {
        try {
            return new Yaml(new SafeConstructor(new LoaderOptions())).load(text);
        } catch (YAMLException | ClassCastException e) {
            throw new IllegalArgumentException("it is not valid YAML", e);
        }
    }

    /** Reads a file that a user may have edited, so it takes UTF-16 too, and tells the line of a mistake. */
    static @Nullable Object load(Path file) throws IOException {
        if (Files.size(file) > MAX_FILE_LENGTH) {
            throw new IllegalArgumentException("it is longer than %d MiB".formatted(MAX_FILE_LENGTH >> 20));
        }
        var options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_FILE_LENGTH);
            return new Yaml(
                            new SafeConstructor(options),
                            new Representer(new DumperOptions()),
                            new DumperOptions(),
                            options)
                    .load(new ByteArrayInputStream(bytes));
        } catch (MarkedYAMLException e) {
            throw new IllegalArgumentException(
                    "it is not valid YAML: line %d: %s"
                            .formatted(e.getProblemMark().getLine() + 1, e.getProblem()),
                    e);
        } catch (YAMLException | ClassCastException e) {
            boolean isMiscoded = e.getCause() instanceof CharacterCodingException;
            throw new IllegalArgumentException(isMiscoded ? "it is not UTF-8" : "it is not valid YAML", e);
        }
    }

    /** A map that keeps its order, from keys and values in turn. */
    static Map<Object, Object> mapOf(Object... keysAndValues) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }

    /** Nothing counts as an empty list. */
    static List<?> asList(@Nullable Object value) {
        return switch (value) {
            case null -> List.of();
            case List<?> list -> list;
            default -> throw new IllegalArgumentException("a list is expected");
        };
    }

    /** Nothing counts as an empty map. */
    static Map<?, ?> asMap(@Nullable Object value) {
        return switch (value) {
            case null -> Map.of();
            case Map<?, ?> map -> map;
            default -> throw new IllegalArgumentException("a map is expected");
        };
    }

    /** Nothing counts as an empty text. */
    static String asText(@Nullable Object value) {
        if (value instanceof Map || value instanceof Collection) {
            throw new IllegalArgumentException("a single value is expected");
        }
        return Objects.toString(value, "");
    }
}
