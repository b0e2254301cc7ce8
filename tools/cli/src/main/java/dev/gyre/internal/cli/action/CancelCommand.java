package dev.gyre.internal.cli.action;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.watch.NodeArguments;
import dev.gyre.internal.cli.watch.NodeCommand;
import dev.gyre.internal.cli.watch.Reminder;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.ros2.action_msgs.msg.GoalInfo;
import dev.gyre.ros2.action_msgs.srv.CancelGoal;
import dev.gyre.ros2.action_msgs.srv.CancelGoalRequest;
import dev.gyre.ros2.action_msgs.srv.CancelGoalResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Cancels goals, whoever has sent them. It needs no type, since every action has the same service for this. */
@Command(
        name = "cancel",
        description = "Ask an action's server to stop one goal, or all.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre action cancel /dock", "  gyre action cancel /dock 5f0e7a52c1d94b8e9a3c0d1e2f3a4b5c"})
final class CancelCommand extends NodeCommand {
    @Parameters(index = "0", paramLabel = "ACTION", description = "Its ROS name.")
    private String action = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "GOAL_ID",
            description = "As 'send' prints it. Default: all goals.")
    private @Nullable String goalId;

    @Option(
            names = "--timeout",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "How long the server may take to appear and answer. Default: 10.")
    private Duration timeout = Duration.ofSeconds(10);

    @Override
    protected void perform() {
        var request = new CancelGoalRequest();
        if (goalId != null) {
            request.goalInfo.goalId.uuid = bytesOf(goalId);
        }
        asNode((_, node) -> {
            String name = NodeArguments.checked(() -> node.resolveTopicName(action));
            var client =
                    NodeArguments.checked(() -> node.client(name + DdsNames.ACTION + "cancel_goal", CancelGoal.TYPE));
            var reply = client.callAsync(request, timeout);
            var reminder = new Reminder(shell(), () -> ActionTypes.awaitedServer(name));
            if (!shell().waitOf(null).until(() -> reminder.unless(reply.isDone()))) {
                throw CommandFailure.notDone("stopped before %s answered".formatted(name));
            }
            if (reply.isCompletedExceptionally()) {
                throw CommandFailure.notDone(String.valueOf(reply.exceptionNow().getMessage()));
            }
            report(name, reply.resultNow());
        });
    }

    private void report(String name, CancelGoalResponse response) {
        var events = new GoalEvents(shell(), isJson());
        response.goalsCanceling.forEach(goal -> events.canceling(idOf(goal)));
        if (!response.goalsCanceling.isEmpty()) {
            return;
        }
        if (goalId == null && response.returnCode == CancelGoalResponse.ERROR_NONE) {
            shell().say(name + " is canceling no goal: it has none that is running, or none that it will stop");
            return;
        }
        throw CommandFailure.notDone(
                switch (response.returnCode) {
                    case CancelGoalResponse.ERROR_UNKNOWN_GOAL_ID -> name + " knows of no such goal";
                    case CancelGoalResponse.ERROR_GOAL_TERMINATED -> "the goal has ended, or is being canceled already";
                    default -> name + " refused to cancel";
                });
    }

    /** An id of zeros would mean all goals. */
    private static byte[] bytesOf(String id) {
        String digits = id.replace("-", "");
        if (!digits.matches("\\p{XDigit}{32}") || digits.matches("0+")) {
            throw CommandFailure.badInput(
                    "a goal's id is 32 hexadecimal digits that are not all zero, not '%s'".formatted(id));
        }
        return HexFormat.of().parseHex(digits);
    }

    private static UUID idOf(GoalInfo goal) {
        ByteBuffer bytes = ByteBuffer.wrap(goal.goalId.uuid);
        return new UUID(bytes.getLong(), bytes.getLong());
    }
}
