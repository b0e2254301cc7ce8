package dev.gyre.internal.cli.watch;

import dev.gyre.EndpointData;
import dev.gyre.ParticipantData;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.common.TopicName;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.ros2.GraphEndpoint;
import dev.gyre.ros2.Ros;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Describes the endpoints of one topic. */
@Command(
        name = "info",
        description = "Show a topic's publishers and subscribers, with their nodes, vendors, transports and QoS.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre info /scan", "  gyre info Square --json"})
public final class InfoCommand extends WatchCommand {
    @Parameters(paramLabel = "TOPIC", description = "A ROS name such as /scan, or a DDS topic.")
    private String topic = "";

    @Mixin
    private DiscoveryOptions discovery = new DiscoveryOptions();

    InfoCommand() {}

    @Override
    void execute() {
        TopicName name = TopicName.parse(topic, null);
        try (Ros ros = domain.join(List.of())) {
            Census everyone = discovery.takeCensus(ros, shell);
            Census peers = everyone.on(name.dds());
            if (peers.endpoints().findAny().isEmpty()) {
                throw CommandFailure.notDone(
                        "nothing publishes or subscribes on %s: %s".formatted(name.shown(), everyone.adviceOn(name)));
            }
            if (!domain.isJson()) {
                printOverview(name, peers);
            }
            peers.publishers()
                    .forEach(publisher ->
                            describe(publisher, true, peers, ros.graph().publishers()));
            peers.subscribers()
                    .forEach(subscriber ->
                            describe(subscriber, false, peers, ros.graph().subscriptions()));
        }
    }

    private void printOverview(TopicName name, Census peers) {
        Table.print(
                shell,
                List.of(
                        List.of("Topic", name.shown()),
                        List.of("DDS topic", name.dds()),
                        List.of("Type", String.join(", ", peers.types())),
                        List.of(
                                "Publishers",
                                Integer.toString(peers.publishers().size())),
                        List.of("Subscribers", Long.toString(peers.subscriberCount()))));
    }

    private void describe(EndpointData endpoint, boolean isPublisher, Census peers, List<GraphEndpoint> graph) {
        Optional<ParticipantData> owner = peers.participants().stream()
                .filter(participant -> participant.guid().equals(endpoint.guid().participant()))
                .findAny();
        Optional<String> node = graph.stream()
                .filter(each -> each.data().guid().equals(endpoint.guid()))
                .flatMap(each -> each.node().stream())
                .findAny();
        Map<String, @Nullable Object> facts = new LinkedHashMap<>();
        facts.put("node", node.orElse(null));
        facts.put("guid", endpoint.guid().toString());
        facts.put("type", Census.typeOf(endpoint));
        facts.put("type_hash", TypeDescriptions.hashOf(endpoint).orElse(null));
        facts.put("keyed", RawType.of(endpoint).isKeyed());
        owner.map(Implementation::of).ifPresent(implementation -> {
            facts.put("vendor", implementation.vendor());
            facts.put("transports", implementation.transports());
            facts.put("addresses", implementation.addresses());
        });
        var policies = Policies.of(
                endpoint,
                isPublisher,
                owner.filter(Implementation::announcesHistory).isPresent());
        if (domain.isJson()) {
            Map<String, @Nullable Object> line = new LinkedHashMap<>();
            line.put("topic", TopicName.ofDds(endpoint.topicName()).shown());
            line.put("role", isPublisher ? "publisher" : "subscriber");
            line.putAll(facts);
            line.put("qos", policies);
            shell.printJson(line);
        } else {
            facts.putAll(policies);
            shell.print("\n" + Terminal.Style.BOLD.on(isPublisher ? "Publisher" : "Subscriber"));
            Table.print(
                    shell,
                    facts.entrySet().stream()
                            .flatMap(fact -> row(fact.getKey(), fact.getValue()))
                            .toList());
        }
    }

    private static Stream<List<String>> row(String key, @Nullable Object value) {
        boolean isTime = key.endsWith("_s");
        String text = switch (value) {
            case null -> isTime ? "infinite" : "";
            case List<?> list -> list.stream().map(String::valueOf).collect(Collectors.joining(", "));
            default -> value + (isTime ? " s" : "");
        };
        return text.isEmpty()
                ? Stream.empty()
                : Stream.of(List.of("  " + key.replaceFirst("_s$", "").replace('_', ' '), text));
    }
}
