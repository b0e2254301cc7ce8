package dev.gyre.internal.cli.action;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.cdr.ActionType;
import dev.gyre.internal.cli.watch.Run;
import dev.gyre.internal.cli.watch.Scene;
import dev.gyre.internal.dynamic.TypeCatalog;
import dev.gyre.ros2.ActionHandler;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.ServerGoal;
import dev.gyre.ros2.example_interfaces.action.Fibonacci;
import dev.gyre.ros2.example_interfaces.action.FibonacciFeedback;
import dev.gyre.ros2.example_interfaces.action.FibonacciGoal;
import dev.gyre.ros2.example_interfaces.action.FibonacciResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ActionTest {
    private static final String FIBONACCI = "/count example_interfaces/action/Fibonacci";

    @RegisterExtension
    final Scene scene = new Scene();

    @Test
    void theExitStatusSaysWhetherTheGoalSucceeded() {
        serveFibonacci();

        Run succeeded = scene.run(new SendCommand(), FIBONACCI, "order: 1");
        Run aborted = scene.runWithInput("order: 2", new SendCommand(), "/count example_interfaces/Fibonacci --stdin");
        Run rejected = scene.run(new SendCommand(), "/count", "order: -1");

        assertThat(succeeded.succeeds().output()).matches("""
                Goal accepted with ID: \\p{XDigit}{32}
                Result:
                    sequence:
                    - 7
                Goal finished with status: SUCCEEDED
                """);
        assertThat(aborted.endsWith(1).output()).endsWith("status: ABORTED\n");
        assertThat(rejected.endsWith(1).output()).isEqualTo("Goal was rejected.\n");
    }

    @Test
    void aSignalCancelsTheGoal() {
        serveFibonacci();
        Run run = scene.run(new SendCommand(), FIBONACCI + " -f --json");

        List<JsonNode> lines =
                run.await(() -> run.json().size() > 1).signal().endsWith(1).json();

        assertThat(lines.getFirst().get("event").asText()).isEqualTo("accepted");
        assertThat(lines.get(1).get("feedback")).isEqualTo(Run.parse("{\"sequence\": []}"));
        assertThat(lines.getLast().get("status").asText()).isEqualTo("CANCELED");
    }

    @Test
    void cancelsOneGoalOrAll() {
        serveFibonacci();
        Run first = scene.run(new SendCommand(), FIBONACCI + " --json");
        Run second = scene.run(new SendCommand(), FIBONACCI + " --json");
        String firstId = idOf(first);
        String secondId = idOf(second);

        assertThat(cancel(firstId).succeeds().output()).isEqualTo("Canceling goal " + firstId + "\n");
        first.endsWith(1);
        assertThat(cancel("").succeeds().output()).isEqualTo("Canceling goal " + secondId + "\n");
        second.endsWith(1);
        assertThat(cancel("1".repeat(32)).endsWith(1).errors()).contains("knows of no such goal");
        cancel("0".repeat(32)).endsWith(2);
    }

    @Test
    void learnsATypeAndItsDefaultsFromTheServer(@TempDir Path types) throws IOException {
        Path file = Files.createDirectories(types.resolve("my_msgs/action")).resolve("Dock.action");
        Files.writeString(file, "int32 station\nfloat64 speed 0.25\n---\nstring report\n---\n");
        var catalog = TypeCatalog.of(List.of(types));
        Node node = scene.ros().node("dock");
        node.actionServer(
                "dock",
                ActionType.of(
                        catalog.find("my_msgs/action/Dock_Goal").orElseThrow().type(),
                        catalog.find("my_msgs/action/Dock_Result").orElseThrow().type(),
                        catalog.find("my_msgs/action/Dock_Feedback")
                                .orElseThrow()
                                .type()),
                goal -> goal.succeed(Map.of("report", goal.goal().toString())));
        Thread.ofPlatform().daemon().start(scene.ros().executor(node)::spin);

        Run run = scene.run(new SendCommand(), "/dock --json", "station: 2");
        Run wrong = scene.run(new SendCommand(), "/dock my_msgs/action/Do");

        assertThat(run.succeeds().json().getLast().at("/result/report").asText())
                .isEqualTo("{station=2, speed=0.25}");
        assertThat(wrong.endsWith(2).errors()).contains("'my_msgs/action/Do' is unknown");
    }

    @Test
    void failsWithoutAServerOrWithABadGoal() {
        assertThat(scene.run(new SendCommand(), FIBONACCI + " --timeout 0.2")
                        .endsWith(1)
                        .errors())
                .contains("no server of /count appeared");
        assertThat(scene.run(new SendCommand(), FIBONACCI, "ordre: 1")
                        .endsWith(2)
                        .errors())
                .contains("ordre");
    }

    private Run cancel(String id) {
        return scene.run(new CancelCommand(), "/count --timeout 60 " + id);
    }

    private static String idOf(Run run) {
        return run.await(() -> !run.json().isEmpty())
                .json()
                .getFirst()
                .get("goal_id")
                .asText();
    }

    /** Order 1 succeeds, 2 aborts, and 0 goes on until it is canceled. */
    private void serveFibonacci() {
        Node node = scene.ros().node("server");
        node.reentrantGroup(2).actionServer("count", Fibonacci.TYPE, new ActionHandler<>() {
            @Override
            public boolean accepts(FibonacciGoal goal) {
                return goal.order >= 0;
            }

            @Override
            public void execute(ServerGoal<FibonacciGoal, FibonacciResult, FibonacciFeedback> goal) {
                var result = new FibonacciResult();
                result.sequence = new int[] {7};
                while (goal.goal().order == 0
                        && !goal.isCanceling()
                        && node.clock().sleep(Duration.ofMillis(20))) {
                    goal.publishFeedback(new FibonacciFeedback());
                }
                if (goal.isCanceling()) {
                    goal.cancel(result);
                } else if (goal.goal().order == 1) {
                    goal.succeed(result);
                } else {
                    goal.abort(result);
                }
            }
        });
        Thread.ofPlatform().daemon().start(scene.ros().multiThreadedExecutor(node)::spin);
    }
}
