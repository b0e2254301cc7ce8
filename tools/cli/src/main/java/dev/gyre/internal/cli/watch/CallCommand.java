package dev.gyre.internal.cli.watch;

import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.ServiceType;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.internal.dynamic.Trees;
import dev.gyre.internal.dynamic.TypeCatalog;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.ServiceClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
            "  gyre call /motor/enable 'data: true' --timeout 5",
            "  gyre call /add my_msgs/srv/Add '{a: 1, b: 2}' --types src/my_msgs --json"
        })
public final class CallCommand extends WatchCommand {
    @Parameters(index = "0", paramLabel = "SERVICE", description = "Its ROS name.")
    private String service = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TYPE",
            description = "Such as std_srvs/srv/Trigger. Default: the server's.")
    private @Nullable String typeName;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "YAML",
            description = "The request, or - for standard input. Fields that are left out get their defaults.")
    private @Nullable String yaml;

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
        var given = TypeAndSample.of(typeName, yaml);
        types.catalog();
        var named = Optional.ofNullable(given.type()).flatMap(types::findService);
        Optional<Map<String, Object>> checked = named.map(type -> readRequest(given.yaml(), type.request()));
        try (Ros ros = node.join(domain)) {
            long startNs = System.nanoTime();
            Node caller = node.open(ros);
            var type = named.orElseGet(() ->
                    discoverType(ros, NodeArguments.checked(() -> caller.resolveServiceName(service)), given.type()));
            Map<String, Object> request = checked.orElseGet(() -> readRequest(given.yaml(), type.request()));
            var client = NodeArguments.checked(() -> caller.client(service, type));
            Duration left = named.isPresent() || timeout.equals(Qos.INFINITE)
                    ? timeout
                    : timeout.minusNanos(System.nanoTime() - startNs);
            if (named.isEmpty() && !left.isPositive()) {
                throw CommandFailure.notDone("timed out while finding the type of " + client.name());
            }
            Object reply = Trees.shown(await(client, client.callAsync(request, left)));
            if (domain.isJson()) {
                shell.printJson(reply);
            } else {
                shell.printYaml(reply);
            }
        }
    }

    private Map<String, Object> readRequest(String text, DataType<Map<String, Object>, ?, ?> type) {
        List<Map<String, Object>> requests = TypedSamples.read(text, type, shell);
        if (requests.size() > 1) {
            throw CommandFailure.badInput("the YAML has %d documents, and a call takes one".formatted(requests.size()));
        }
        return requests.getFirst();
    }

    /** The types of the server's two endpoints. A name that no server has is more likely a slip than early. */
    private ServiceType<Map<String, Object>, Map<String, Object>> discoverType(
            Ros ros, String name, @Nullable String type) {
        Supplier<Stream<EndpointData>> requests =
                () -> Census.of(ros.participant()).on(DdsNames.REQUEST.of(name)).subscribers().stream()
                        .filter(reader -> type == null || reader.typeName().equals(TypeCatalog.requestName(type)));
        Supplier<Stream<EndpointData>> replies = () -> {
            Set<Guid> servers =
                    requests.get().map(reader -> reader.guid().participant()).collect(Collectors.toSet());
            return Census.of(ros.participant()).on(DdsNames.REPLY.of(name)).publishers().stream()
                    .filter(writer -> servers.contains(writer.guid().participant()));
        };
        try (var peerTypes = new PeerTypes(ros.participant(), types::find, PeerTypes.Use.WRITING)) {
            var search = new TypeSearch(ros, shell, peerTypes);
            Optional<Wait> wait = Optional.of(shell.waitOf(timeout)).filter(_ -> type == null);
            List<EndpointData> writers = search.awaitEndpoints(replies, wait, () -> awaitedServer(name));
            List<EndpointData> readers = requests.get().toList();
            if (writers.isEmpty() || readers.isEmpty()) {
                throw type != null
                        ? types.unknownService(type)
                        : CommandFailure.notDone("no server of %s appeared".formatted(name));
            }
            return ServiceType.of(
                    typeOf(search.choose(readers, name), name), typeOf(search.choose(writers, name), name));
        }
    }

    private static DataType<Map<String, Object>, ?, ?> typeOf(TypeSearch.Found found, String service) {
        return found.type()
                .definition()
                .orElseThrow(() -> CommandFailure.notDone(
                        "the type %s of %s is unknown: give its ROS package with --types PATH. A Jazzy node tells a service's type only while its introspection is on. This time, %s"
                                .formatted(
                                        Census.typeOf(found.endpoint()).replaceFirst("_(Request|Response)$", ""),
                                        service,
                                        found.type().failure())))
                .type();
    }

    private static String awaitedServer(String name) {
        return "waiting for a server of %s: 'gyre ls services' lists those that there are".formatted(name);
    }

    private <R> R await(ServiceClient<?, R> client, CompletableFuture<R> reply) {
        Reminder reminder = new Reminder(
                shell,
                () -> client.waitForService(Duration.ZERO)
                        ? "waiting for %s to answer".formatted(client.name())
                        : awaitedServer(client.name()));
        if (!shell.waitOf(null).until(() -> reminder.unless(reply.isDone()))) {
            throw CommandFailure.notDone("stopped before %s answered".formatted(client.name()));
        }
        if (reply.isCompletedExceptionally()) {
            throw CommandFailure.notDone(String.valueOf(reply.exceptionNow().getMessage()));
        }
        return reply.resultNow();
    }
}
