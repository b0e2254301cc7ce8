package dev.gyre.internal.cli.param;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.watch.NodeArguments;
import dev.gyre.internal.ros2.names.ParameterText;
import dev.gyre.ros2.rcl_interfaces.msg.SetParametersResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Sets the parameters that a file has for a node. */
@Command(
        name = "load",
        description = "Set the parameters that a file has for a node. The exit status is 1 if the node refuses any.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre param load /motor motor.yaml"})
final class LoadCommand extends ParamSubcommand {
    @Parameters(index = "0", paramLabel = "NODE", description = NODE)
    private String nodeName = "";

    @Parameters(index = "1", paramLabel = "FILE", description = "As for --params-file.")
    private Path file = Path.of("");

    @Option(names = "--no-use-wildcard", description = "Leave out the entries for /** and other patterns.")
    private boolean ignoresWildcards;

    @Override
    protected void perform() {
        withNode(nodeName, node -> {
            Map<String, Optional<Object>> read =
                    NodeArguments.checked(() -> ParameterText.read(file, node.name(), !ignoresWildcards));
            if (read.isEmpty()) {
                throw CommandFailure.badInput("%s has no parameters for %s".formatted(file, node.name()));
            }
            Map<String, Object> values = node.typed(read);
            Map<String, SetParametersResult> results = node.set(values);
            acceptUnchanged(node, values, results);
            results.forEach((name, result) -> print(node, name, result));
            int refused = refused(results).size();
            if (refused > 0) {
                throw CommandFailure.notDone(
                        "%s refused %d of %d parameters".formatted(node.name(), refused, results.size()));
            }
        });
    }

    /** A dump has the read-only parameters too, and loading it again must not fail for those. */
    private static void acceptUnchanged(
            RemoteNode node, Map<String, Object> values, Map<String, SetParametersResult> results) {
        List<String> refused = refused(results);
        Map<String, Object> present = refused.isEmpty() ? Map.of() : node.get(refused);
        results.forEach((name, result) -> {
            if (Objects.deepEquals(present.get(name), values.get(name))) {
                result.successful = true;
                result.reason = "it has that value already";
            }
        });
    }

    private static List<String> refused(Map<String, SetParametersResult> results) {
        return results.entrySet().stream()
                .filter(entry -> !entry.getValue().successful)
                .map(Map.Entry::getKey)
                .toList();
    }

    private void print(RemoteNode node, String name, SetParametersResult result) {
        if (isJson()) {
            shell().printJson(Answers.toJson(node, name, result));
        } else if (result.successful) {
            shell().print(Terminal.printable("Set parameter " + name + " successful" + Answers.reasonOf(result)));
        } else {
            shell().say("Set parameter " + name + " failed" + Answers.reasonOf(result));
        }
    }
}
