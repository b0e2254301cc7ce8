package dev.gyre.internal.cli.param;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.watch.NodeArguments;
import dev.gyre.internal.ros2.names.ParameterText;
import dev.gyre.ros2.rcl_interfaces.msg.SetParametersResult;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Sets one parameter. */
@Command(
        name = "set",
        description = "Set a parameter. The exit status is 1 if the node refuses.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre param set /motor speed 1.5", "  gyre param set /arm joints '[shoulder, elbow]'"})
final class SetCommand extends ParamSubcommand {
    @Parameters(index = "0", paramLabel = "NODE", description = NODE)
    private String nodeName = "";

    @Parameters(index = "1", paramLabel = "NAME", description = "The parameter.")
    private String name = "";

    @Parameters(
            index = "2",
            paramLabel = "VALUE",
            description = "In YAML, which gives its type: 2 is an integer, and 2.0 a double.")
    private String text = "";

    @Override
    protected void perform() {
        Optional<Object> value = NodeArguments.checked(() -> ParameterText.parse(text));
        withNode(nodeName, node -> {
            SetParametersResult result = Objects.requireNonNull(
                    node.set(node.typed(Map.of(name, value))).get(name));
            if (isJson()) {
                shell().printJson(Answers.toJson(node, name, result));
            } else if (result.successful) {
                shell().print("Set parameter successful" + Terminal.printable(Answers.reasonOf(result)));
            }
            if (!result.successful) {
                throw CommandFailure.notDone("Setting parameter failed" + Answers.reasonOf(result));
            }
        });
    }
}
