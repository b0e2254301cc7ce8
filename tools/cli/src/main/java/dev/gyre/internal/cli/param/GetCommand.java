package dev.gyre.internal.cli.param;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Terminal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints one parameter, in the words of {@code ros2 param get}. */
@Command(
        name = "get",
        description = "Print a parameter's value.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre param get /motor speed", "  gyre param get /motor speed --json"})
final class GetCommand extends ParamSubcommand {
    private static final Pattern WITHIN_LINE = Pattern.compile("[^\\n\\t]+");

    @Parameters(index = "0", paramLabel = "NODE", description = NODE)
    private String nodeName = "";

    @Parameters(index = "1", paramLabel = "NAME", description = "The parameter.")
    private String name = "";

    @Option(names = "--hide-type", description = "Print only the value.")
    private boolean hidesType;

    @Override
    protected void perform() {
        withNode(nodeName, node -> {
            Object value = node.get(List.of(name)).get(name);
            if (value == null) {
                throw node.list(List.of()).contains(name)
                        ? CommandFailure.notDone("the parameter %s of %s is not set".formatted(name, node.name()))
                        : node.lacks(name);
            }
            if (isJson()) {
                Map<String, Object> line = new LinkedHashMap<>();
                line.put("node", node.name());
                line.put("name", name);
                line.put("type", Values.typeNameOf(value));
                line.put("value", Values.tree(value));
                shell().printJson(line);
            } else {
                shell().print((hidesType ? "" : labelOf(value)) + textOf(value));
            }
        });
    }

    private static String labelOf(Object value) {
        String type = Values.typeNameOf(value).replace(" array", "");
        return Character.toUpperCase(type.charAt(0))
                + type.substring(1)
                + (value.getClass().isArray() ? " values are: " : " value is: ");
    }

    private static String textOf(Object value) {
        if (value.getClass().isArray()) {
            return Values.items(value).stream().map(GetCommand::itemOf).collect(Collectors.joining(", ", "[", "]"));
        }
        // A robot's description has many lines, and is to be piped on as it is.
        return value instanceof String text
                ? WITHIN_LINE
                        .matcher(text)
                        .replaceAll(part -> Matcher.quoteReplacement(Terminal.printable(part.group())))
                : itemOf(value);
    }

    private static String itemOf(Object scalar) {
        return switch (scalar) {
            case Boolean isTrue -> isTrue ? "True" : "False";
            case String text -> "'" + Terminal.printable(text).replace("'", "''") + "'";
            default -> Values.yaml(scalar);
        };
    }
}
