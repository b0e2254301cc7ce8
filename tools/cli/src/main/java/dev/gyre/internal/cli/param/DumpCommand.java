package dev.gyre.internal.cli.param;

import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Prints a node's parameters as a parameter file. */
@Command(
        name = "dump",
        description = "Print all of a node's parameters, as a file for 'param load' or --params-file.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre param dump /motor > motor.yaml"})
final class DumpCommand extends ParamSubcommand {
    private static final String INDENT = "  ";

    /** A name of more parts keeps its further dots, since YAML's readers limit the nesting. */
    private static final int MAX_DEPTH = 16;

    @Parameters(index = "0", paramLabel = "NODE", description = NODE)
    private String nodeName = "";

    @Override
    protected void perform() {
        withNode(nodeName, node -> {
            List<String> names = node.list(List.of());
            SortedMap<String, Object> values = new TreeMap<>(node.get(names));
            names.stream()
                    .filter(name -> !values.containsKey(name))
                    .forEach(name -> shell().say(name + " is not set, and is left out"));
            if (isJson()) {
                Map<String, Object> line = new LinkedHashMap<>();
                line.put("node", node.name());
                values.replaceAll((_, value) -> Values.tree(value));
                line.put("parameters", values);
                shell().printJson(line);
            } else {
                shell().print(node.name() + ":");
                shell().print(INDENT + "ros__parameters:" + (values.isEmpty() ? " {}" : ""));
                print(values, 2);
            }
        });
    }

    /** Dotted names become nested maps, except under a prefix that is itself a parameter. */
    private void print(SortedMap<String, Object> values, int depth) {
        SortedMap<String, SortedMap<String, Object>> nested = new TreeMap<>();
        SortedMap<String, Runnable> entries = new TreeMap<>();
        String indent = INDENT.repeat(depth);
        values.forEach((name, value) -> {
            int dot = name.indexOf('.');
            if (dot <= 0
                    || dot == name.length() - 1
                    || depth == MAX_DEPTH
                    || values.containsKey(name.substring(0, dot))) {
                entries.put(name, () -> print(indent, name, value));
            } else {
                nested.computeIfAbsent(name.substring(0, dot), _ -> new TreeMap<>())
                        .put(name.substring(dot + 1), value);
            }
        });
        nested.forEach((prefix, inner) -> entries.put(prefix, () -> {
            shell().print(indent + Values.yaml(prefix) + ":");
            print(inner, depth + 1);
        }));
        entries.values().forEach(Runnable::run);
    }

    private void print(String indent, String name, Object value) {
        String key = indent + Values.yaml(name) + ":";
        if (value instanceof byte[] bytes) {
            shell().print(key + " !!binary '" + Base64.getEncoder().encodeToString(bytes) + "'");
        } else if (!value.getClass().isArray()) {
            shell().print(key + " " + Values.yaml(value));
        } else if (Values.items(value).isEmpty()) {
            shell().print(key + " []");
            shell().say(name + " is an empty list, which 'param load' takes and --params-file does not");
        } else {
            shell().print(key);
            Values.items(value).forEach(item -> shell().print(indent + "- " + Values.yaml(item)));
        }
    }
}
