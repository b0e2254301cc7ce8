package dev.gyre.internal.ros2.names;

import java.io.StringReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Reads the values that a tool sets in a running node. An empty one stands for an empty list, which has no type. */
public final class ParameterText {
    private ParameterText() {}

    /**
     * A value as {@code ros2 param set} takes it: as after {@code -p}, except that what is not such a value is a string, and
     * so are {@code y} and {@code n}.
     */
    public static Optional<Object> parse(String text) {
        try {
            List<Node> documents = YamlTree.documents(new StringReader(text));
            if (documents.size() != 1 || text.matches("[yYnN]")) {
                return Optional.of(text);
            }
            Object value = ParameterValues.of(documents.getFirst());
            // YAML would drop a plain string's outer spaces, and take what follows a '#' for a comment.
            boolean isPlain = documents.getFirst() instanceof ScalarNode scalar && scalar.isPlain();
            return Optional.ofNullable(value instanceof String && isPlain && !text.startsWith("!") ? text : value);
        } catch (IllegalArgumentException e) {
            if (text.stripLeading().startsWith("[")) {
                throw e;
            }
            return Optional.of(text);
        }
    }

    /** Whether a parameter file would give a word without quotes some other type, as it does {@code inf}. */
    public static boolean needsQuotes(String word) {
        return !(ParameterValues.ofPlain(word) instanceof String);
    }

    /**
     * What a parameter file has for one node, read as {@code --params-file} reads it.
     *
     * @param usesWildcards whether entries such as {@code /**} count
     */
    public static Map<String, Optional<Object>> read(Path file, String node, boolean usesWildcards) {
        int slash = node.lastIndexOf('/');
        var name = new NodeName(slash == 0 ? "/" : node.substring(0, slash), node.substring(slash + 1));
        Map<String, Optional<Object>> values = new LinkedHashMap<>();
        try {
            for (ParameterSetting setting : ParameterFile.read(file)) {
                if (setting.nodes().matches(name)
                        && (usesWildcards || !setting.nodes().hasWildcard())) {
                    values.put(setting.name(), Optional.ofNullable(setting.value()));
                }
            }
        } catch (IllegalArgumentException e) {
            throw Refusals.within(file.toString(), e);
        }
        return values;
    }
}
