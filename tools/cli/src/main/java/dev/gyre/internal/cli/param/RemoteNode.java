package dev.gyre.internal.cli.param;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.watch.Reminder;
import dev.gyre.internal.cli.watch.Shell;
import dev.gyre.ros2.ParameterClient;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterDescriptor;
import dev.gyre.ros2.rcl_interfaces.msg.SetParametersResult;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/** The node that a command asks. A signal ends each wait, and a failure says what is known of the node. */
record RemoteNode(Ros ros, ParameterClient client, Shell shell, Duration timeout) {
    static final String LIST_SERVICE = "/list_parameters";

    String name() {
        return client.node();
    }

    List<String> list(List<String> prefixes) {
        return ask(() -> client.list(prefixes, timeout));
    }

    Map<String, Object> get(List<String> names) {
        return ask(() -> client.get(names, timeout));
    }

    Map<String, ParameterDescriptor> describe(List<String> names) {
        return ask(() -> client.describe(names, timeout));
    }

    Map<String, SetParametersResult> set(Map<String, Object> values) {
        return ask(() -> client.setEach(values, timeout));
    }

    /** Gives each empty list the type that its parameter has. */
    Map<String, Object> typed(Map<String, Optional<Object>> values) {
        List<String> untyped = values.entrySet().stream()
                .filter(entry -> entry.getValue().isEmpty())
                .map(Map.Entry::getKey)
                .toList();
        Map<String, ParameterDescriptor> descriptors = untyped.isEmpty() ? Map.of() : describe(untyped);
        Map<String, Object> typed = new LinkedHashMap<>();
        values.forEach((name, value) -> typed.put(
                name,
                value.orElseGet(
                        () -> Values.emptyArray(descriptors.getOrDefault(name, new ParameterDescriptor()).type))));
        return typed;
    }

    CommandFailure lacks(String parameter) {
        return CommandFailure.notDone("%s has no parameter %s: 'gyre param list %s' shows those that it has"
                .formatted(name(), parameter, name()));
    }

    private <T> T ask(Callable<T> question) {
        var answer = new FutureTask<>(question);
        Thread.ofPlatform().daemon().start(answer);
        var reminder = new Reminder(shell, () -> "waiting for " + name());
        if (!shell.waitOf(null).until(() -> reminder.unless(answer.isDone()))) {
            throw CommandFailure.notDone("stopped before %s answered".formatted(name()));
        }
        if (answer.state() == FutureTask.State.SUCCESS) {
            return answer.resultNow();
        }
        Throwable failure = answer.exceptionNow();
        throw switch (failure) {
            case TimeoutException _ -> CommandFailure.notDone(whyNoAnswer());
            case IllegalArgumentException _ -> CommandFailure.badInput(String.valueOf(failure.getMessage()));
            default -> CommandFailure.notDone(String.valueOf(failure.getMessage()));
        };
    }

    private String whyNoAnswer() {
        if (ros.graph().servers().stream().anyMatch(server -> server.name().equals(name() + LIST_SERVICE))) {
            return "%s did not answer within %d ms: a node answers only while its executor spins"
                    .formatted(name(), timeout.toMillis());
        }
        return ros.graph().nodes().contains(name())
                ? name() + " offers no parameter services"
                : "the node %s was not found: 'gyre ls nodes' lists those that there are".formatted(name());
    }
}
