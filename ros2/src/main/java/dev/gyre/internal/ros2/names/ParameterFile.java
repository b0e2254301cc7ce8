package dev.gyre.internal.ros2.names;

import static dev.gyre.internal.ros2.names.YamlTree.refusalAt;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a {@code --params-file}: namespaces and nodes, then {@code ros__parameters}, then the parameters. */
final class ParameterFile {
    static final int MAX_MEBIBYTES = 4;

    private static final String PARAMETERS_KEY = "ros__parameters";

    private final Path file;
    private final List<ParameterSetting> settings = new ArrayList<>();

    private ParameterFile(Path file) {
        this.file = file;
    }

    /** The settings in the order of the file. */
    static List<ParameterSetting> read(Path file) {
        ParameterFile reading = new ParameterFile(file);
        for (Node document : YamlTree.documents(new UnicodeReader(new ByteArrayInputStream(contentOf(file))))) {
            if (!isBlank(document)) {
                reading.readNodes("", document);
            }
        }
        return reading.settings;
    }

    private static byte[] contentOf(Path file) {
        int limit = MAX_MEBIBYTES << 20;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(limit + 1);
            if (content.length > limit) {
                throw Refusals.refusal("a parameter file may have at most " + MAX_MEBIBYTES + " MiB");
            }
            return content;
        } catch (NoSuchFileException e) {
            throw Refusals.refusal("there is no such file");
        } catch (AccessDeniedException e) {
            throw Refusals.refusal("this user may not read the file");
        } catch (IOException e) {
            throw Refusals.refusal("cannot read the file: " + e.getMessage());
        }
    }

    private void readNodes(String path, Node level) {
        if (!(level instanceof MappingNode map)) {
            throw refusalAt(level, "parameters belong under a node's name and then '" + PARAMETERS_KEY + ":'");
        }
        for (NodeTuple entry : map.getValue()) {
            String key = keyOf(entry);
            if (key.equals(PARAMETERS_KEY)) {
                readParameters(nodesOf(path, entry.getKeyNode()), "", entry.getValueNode());
            } else {
                boolean needsSlash = !path.endsWith("/") && !key.startsWith("/");
                readNodes(needsSlash ? path + "/" + key : path + key, entry.getValueNode());
            }
        }
    }

    private static NodePattern nodesOf(String path, Node parametersKey) {
        if (path.isEmpty()) {
            throw refusalAt(
                    parametersKey, PARAMETERS_KEY + " must be under a node's name, or under /** for every node");
        }
        try {
            return NodePattern.parse(path);
        } catch (IllegalArgumentException e) {
            throw refusalAt(parametersKey, "in " + path + ": " + e.getMessage());
        }
    }

    private void readParameters(NodePattern nodes, String prefix, Node level) {
        if (!(level instanceof MappingNode map)) {
            throw refusalAt(level, PARAMETERS_KEY + " must hold 'name: value' lines, or {} for none");
        }
        for (NodeTuple entry : map.getValue()) {
            String name = prefix + keyOf(entry);
            Node value = entry.getValueNode();
            if (value instanceof MappingNode) {
                readParameters(nodes, name + ".", value);
            } else {
                String source = file + ": line " + (value.getStartMark().getLine() + 1);
                settings.add(new ParameterSetting(nodes, name, ParameterValues.of(value), source));
            }
        }
    }

    private static String keyOf(NodeTuple entry) {
        if (entry.getKeyNode() instanceof ScalarNode key && !isBlank(key)) {
            return key.getValue();
        }
        throw refusalAt(entry.getKeyNode(), "a key must be a name");
    }

    private static boolean isBlank(Node node) {
        return node instanceof ScalarNode scalar && scalar.getValue().isEmpty();
    }
}
