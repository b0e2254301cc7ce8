package dev.gyre.internal.cli.param;

import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterDescriptor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Prints what parameters allow, in the words of {@code ros2 param describe}. */
@Command(
        name = "describe",
        description = "Print parameters' types, descriptions and constraints.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre param describe /motor speed", "  gyre param describe /motor --json"})
final class DescribeCommand extends ParamSubcommand {
    private record Range(Number min, Number max, Number step) {
        static Optional<Range> of(ParameterDescriptor descriptor) {
            return Stream.concat(
                            descriptor.floatingPointRange.stream().map(r -> new Range(r.fromValue, r.toValue, r.step)),
                            descriptor.integerRange.stream().map(r -> new Range(r.fromValue, r.toValue, r.step)))
                    .findFirst();
        }
    }

    @Parameters(index = "0", paramLabel = "NODE", description = NODE)
    private String nodeName = "";

    @Parameters(index = "1..*", paramLabel = "NAME", description = "Default: all.")
    private List<String> names = new ArrayList<>();

    @Override
    protected void perform() {
        withNode(nodeName, node -> {
            Map<String, ParameterDescriptor> found = node.describe(names.isEmpty() ? node.list(List.of()) : names);
            found.forEach((name, descriptor) -> {
                if (isJson()) {
                    shell().printJson(toJson(node, name, descriptor));
                } else {
                    toLines(name, descriptor).forEach(line -> shell().print(Terminal.printable(line)));
                }
            });
            names.stream().filter(name -> !found.containsKey(name)).findFirst().ifPresent(missing -> {
                throw node.lacks(missing);
            });
        });
    }

    private static List<String> toLines(String name, ParameterDescriptor descriptor) {
        List<String> lines = new ArrayList<>();
        lines.add("Parameter name: " + name);
        lines.add("  Type: " + Values.typeName(descriptor.type));
        if (!descriptor.description.isEmpty()) {
            lines.add("  Description: " + descriptor.description);
        }
        lines.add("  Constraints:");
        if (descriptor.readOnly) {
            lines.add("    Read only: true");
        }
        Range.of(descriptor).ifPresent(range -> {
            lines.add("    Min value: " + range.min);
            lines.add("    Max value: " + range.max);
            if (range.step.doubleValue() != 0) {
                lines.add("    Step: " + range.step);
            }
        });
        if (!descriptor.additionalConstraints.isEmpty()) {
            lines.add("    Additional constraints: " + descriptor.additionalConstraints);
        }
        return lines;
    }

    private static Map<String, Object> toJson(RemoteNode node, String name, ParameterDescriptor descriptor) {
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("node", node.name());
        line.put("name", name);
        line.put("type", Values.typeName(descriptor.type));
        line.put("description", descriptor.description);
        line.put("read_only", descriptor.readOnly);
        line.put("dynamic_typing", descriptor.dynamicTyping);
        line.put("additional_constraints", descriptor.additionalConstraints);
        Range.of(descriptor).ifPresent(range -> {
            line.put("min", range.min);
            line.put("max", range.max);
            line.put("step", range.step);
        });
        return line;
    }
}
