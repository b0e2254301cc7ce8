package dev.gyre.internal.cli.watch;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.TopicName;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.Ros;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Stack;
import java.util.function.Supplier;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options of a command that acts as a ROS node. */
public final class NodeArguments {
    private static final String ROS_ARGS = "--ros-args";

    @Option(names = "--node", paramLabel = "NAME", description = "The ROS node to act as. Default: a hidden one.")
    private String name = TopicName.TOOL_NODE;

    @Option(
            names = ROS_ARGS,
            paramLabel = "ARG",
            arity = "0..*",
            parameterConsumer = Section.class,
            description = "ROS's arguments, such as -r from:=to and -r __ns:=/robot, up to -- or the next option.")
    private List<String> rosArguments = new ArrayList<>();

    public NodeArguments() {}

    public Ros join(DomainOptions domain) {
        return domain.join(rosArguments);
    }

    /** A node with no endpoints but those that the command makes. */
    public Node open(Ros ros) {
        NodeOptions options =
                NodeOptions.defaults().standardServices(false).arguments(List.of(ROS_ARGS, "--disable-rosout-logs"));
        return checked(() -> ros.node(name, options));
    }

    /** Makes bad input of a name that ROS or DDS refuses. */
    public static <T> T checked(Supplier<T> naming) {
        try {
            return naming.get();
        } catch (IllegalArgumentException e) {
            throw CommandFailure.badInput(Objects.requireNonNull(e.getMessage()));
        }
    }

    static final class Section implements IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> rest, ArgSpec option, CommandSpec command) {
            List<String> arguments = new ArrayList<>(option.<List<String>>getValue());
            arguments.add(ROS_ARGS);
            while (!rest.isEmpty() && !isOwnOption(rest.peek(), command)) {
                arguments.add(rest.pop());
                if (arguments.getLast().equals("--")) {
                    break;
                }
            }
            option.setValue(arguments);
        }

        /** Short ones are ROS's, whose -r remaps. */
        private static boolean isOwnOption(String argument, CommandSpec command) {
            return argument.startsWith("--") && command.optionsMap().containsKey(argument.replaceFirst("=.*", ""));
        }
    }
}
