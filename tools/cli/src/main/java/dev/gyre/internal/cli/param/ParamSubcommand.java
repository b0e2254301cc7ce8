package dev.gyre.internal.cli.param;

import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.watch.NodeArguments;
import dev.gyre.internal.cli.watch.NodeCommand;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.Ros;
import java.time.Duration;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** What the commands for parameters share. */
abstract class ParamSubcommand extends NodeCommand {
    static final String NODE = "Its name, such as /robot_a/motor.";

    @Option(
            names = "--timeout",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "How long a node may take to appear and answer. Default: 10.")
    private Duration timeout = Duration.ofSeconds(10);

    @Option(
            names = "--include-hidden-nodes",
            description =
                    "Without NODE, also list the nodes whose names start with _. One that is named is always found.")
    boolean includesHiddenNodes;

    final void withNode(String name, Consumer<RemoteNode> work) {
        asNode((ros, caller) -> work.accept(remote(ros, caller, name)));
    }

    final RemoteNode remote(Ros ros, Node caller, String name) {
        return new RemoteNode(ros, NodeArguments.checked(() -> caller.parameterClient(name)), shell(), timeout);
    }
}
