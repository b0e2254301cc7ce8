package dev.gyre.internal.ros2.names;

import java.io.StringReader;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Node;

/**
 * One parameter from an argument or a file.
 *
 * @param value null for an empty list, which as in ROS is an error only for the nodes that it applies to
 * @param source where it was written, for that error
 */
record ParameterSetting(
        NodePattern nodes, String name, @Nullable Object value, String source) {
    private static final Pattern NAME = Pattern.compile("[\\w/]++(\\.[\\w/]++)*+");

    /** Reads the operand of {@code --param}. */
    static ParameterSetting parse(String text) {
        Assignment setting = Assignment.parse(text, "[node:]name:=value");
        if (!NAME.matcher(setting.target()).matches()) {
            throw Refusals.refusal("a parameter's name is words of ASCII letters, digits, '_' and '/', joined by dots");
        }
        List<Node> values = YamlTree.documents(new StringReader(setting.value()));
        if (values.size() != 1) {
            throw Refusals.refusal("it needs one value; write '' for an empty string");
        }
        String node = setting.node();
        return new ParameterSetting(
                node == null ? NodePattern.EVERY_NODE : NodePattern.parse(node),
                setting.target(),
                ParameterValues.of(values.getFirst()),
                "--param " + text);
    }

    Object typedValue() {
        if (value == null) {
            throw Refusals.refusal(source + ": an empty list has no type; give it an item or leave it out");
        }
        return value;
    }
}
