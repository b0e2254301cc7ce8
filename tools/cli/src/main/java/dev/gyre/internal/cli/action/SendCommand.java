package dev.gyre.internal.cli.action;

import dev.gyre.Qos;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.cli.watch.NodeArguments;
import dev.gyre.internal.cli.watch.NodeCommand;
import dev.gyre.internal.cli.watch.Reminder;
import dev.gyre.internal.cli.watch.TypeAndSample;
import dev.gyre.internal.cli.watch.TypedSamples;
import dev.gyre.internal.cli.watch.Wait;
import dev.gyre.internal.ros2.action.ActionNames;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Finds an action's server and its type, and sends it one goal. */
@Command(
        name = "send",
        aliases = "send_goal",
        description = "Send a goal, and print its result. Ctrl-C cancels it. The exit status is 0 only if it succeeds.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre action send /fibonacci 'order: 10' --feedback",
            "  gyre action send /dock my_msgs/action/Dock '{station: 2}' --types src/my_msgs"
        })
final class SendCommand extends NodeCommand {
    @Parameters(index = "0", paramLabel = "ACTION", description = "Its ROS name.")
    private String action = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TYPE",
            description = "Such as example_interfaces/action/Fibonacci. Default: the server's.")
    private @Nullable String typeName;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "YAML",
            description = "The goal, or - for standard input. Fields that are left out get their defaults.")
    private @Nullable String yaml;

    @Option(
            names = {"-f", "--feedback"},
            description = "Print the feedback too.")
    private boolean showsFeedback;

    @Option(names = "--stdin", description = "The same as - for YAML.")
    private boolean readsInput;

    @Option(
            names = "--timeout",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "Cancel the goal if it has not ended in S seconds. Default: no limit.")
    private Duration timeout = Qos.INFINITE;

    @Mixin
    private TypeOptions typeOptions = new TypeOptions();

    @Override
    protected void perform() {
        var given = TypeAndSample.of(typeName, yaml);
        if (readsInput && !given.yaml().isEmpty()) {
            throw CommandFailure.badInput("give the goal as YAML or with --stdin, not both");
        }
        String text = readsInput ? "-" : given.yaml();
        typeOptions.catalog();
        var types = new ActionTypes(typeOptions, shell());
        var named = Optional.ofNullable(given.type()).flatMap(types::find);
        Optional<Map<String, Object>> checked = named.map(type -> readGoal(text, type.goal()));
        asNode((ros, node) -> {
            Wait wait = shell().waitOf(timeout);
            ActionNames names = NodeArguments.checked(() -> ActionNames.resolve(action, node));
            var type = named.orElseGet(() -> types.discover(ros, names, given.type(), wait));
            Map<String, Object> goal = checked.orElseGet(() -> readGoal(text, type.goal()));
            var client = NodeArguments.checked(() -> node.actionClient(action, type));
            var reminder = new Reminder(shell(), () -> ActionTypes.awaitedServer(client.name()));
            // A goal that is sent after the user has given up could move a robot.
            if (!wait.until(() -> reminder.unless(client.waitForServer(Duration.ZERO))) || wait.isOver()) {
                throw shell().isSignalled()
                        ? CommandFailure.notDone("stopped before the goal was sent")
                        : ActionTypes.noServer(client.name());
            }
            new SentGoal(client, goal, new GoalEvents(shell(), isJson()), showsFeedback)
                    .follow(ros.executor(node), wait);
        });
    }

    private Map<String, Object> readGoal(String text, DataType<Map<String, Object>, ?, ?> type) {
        List<Map<String, Object>> goals = TypedSamples.read(text, type, shell());
        if (goals.size() > 1) {
            throw CommandFailure.badInput("the YAML has %d documents, and a goal is one".formatted(goals.size()));
        }
        return goals.getFirst();
    }
}
