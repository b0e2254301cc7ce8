package dev.gyre.internal.cli.watch;

import dev.gyre.Qos;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.dynamic.DynamicType;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.ServiceClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Makes one call of a ROS service. */
@Command(
        name = "call",
        description =
                "Call a ROS service once, and print its reply as YAML. With --json, the line is the reply itself.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre call /motor/enable std_srvs/srv/SetBool 'data: true' --timeout 5",
            "  gyre call /add my_msgs/srv/Add '{a: 1, b: 2}' --types src/my_msgs --json"
        })
public final class CallCommand extends WatchCommand {
    @Parameters(index = "0", paramLabel = "SERVICE", description = "Its ROS name.")
    private String service = "";

    @Parameters(index = "1", paramLabel = "TYPE", description = "Such as std_srvs/srv/Trigger.")
    private String typeName = "";

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "YAML",
            description = "The request, or - for standard input. Fields that are left out get their defaults.")
    private String yaml = "";

    @Option(
            names = "--timeout",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "End with status 1 if there is no reply in S seconds. Default: no limit.")
    private Duration timeout = Qos.INFINITE;

    @Mixin
    private TypeOptions types = new TypeOptions();

    @Mixin
    private NodeArguments node = new NodeArguments();

    CallCommand() {}

    @Override
    void execute() {
        var type = types.requireService(typeName);
        List<Map<String, Object>> requests = TypedSamples.read(yaml, type.request(), shell);
        if (requests.size() > 1) {
            throw CommandFailure.badInput("the YAML has %d documents, and a call takes one".formatted(requests.size()));
        }
        try (Ros ros = node.join(domain)) {
            Node caller = node.open(ros);
            var client = NodeArguments.checked(() -> caller.client(service, type));
            Object reply = DynamicType.shown(await(client, client.callAsync(requests.getFirst(), timeout)));
            if (domain.isJson()) {
                shell.printJson(reply);
            } else {
                shell.printYaml(reply);
            }
        }
    }

    private <R> R await(ServiceClient<?, R> client, CompletableFuture<R> reply) {
        Reminder reminder = new Reminder(
                shell,
                () -> client.waitForService(Duration.ZERO)
                        ? "waiting for %s to answer".formatted(client.name())
                        : "waiting for a server of %s: 'gyre ls services' lists those that there are"
                                .formatted(client.name()));
        if (!shell.waitOf(null).until(() -> reminder.unless(reply.isDone()))) {
            throw CommandFailure.notDone("stopped before %s answered".formatted(client.name()));
        }
        if (reply.isCompletedExceptionally()) {
            throw CommandFailure.notDone(String.valueOf(reply.exceptionNow().getMessage()));
        }
        return reply.resultNow();
    }
}
