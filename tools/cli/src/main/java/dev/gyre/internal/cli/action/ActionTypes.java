package dev.gyre.internal.cli.action;

import dev.gyre.BuiltinTopic;
import dev.gyre.EndpointData;
import dev.gyre.cdr.ActionType;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.cli.watch.Shell;
import dev.gyre.internal.cli.watch.TypeSearch;
import dev.gyre.internal.cli.watch.Wait;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.internal.dynamic.TreeType;
import dev.gyre.internal.dynamic.TypeCatalog;
import dev.gyre.internal.ros2.action.ActionNames;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.ros2.Ros;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds an action's three messages: among the types at hand, or else inside those that its server's endpoints have. */
record ActionTypes(TypeOptions options, Shell shell) {
    /** Takes {@code pkg/action/Name} or {@code pkg/Name}. */
    Optional<ActionType<Map<String, Object>, Map<String, Object>, Map<String, Object>>> find(String name) {
        List<KnownType> parts = Stream.of("_Goal", "_Result", "_Feedback")
                .flatMap(part -> options.find(inFull(name) + part).stream())
                .toList();
        return parts.size() < 3
                ? Optional.empty()
                : Optional.of(ActionType.of(
                        parts.get(0).type(), parts.get(1).type(), parts.get(2).type()));
    }

    /** With a type's name it does not wait for a server, since a name that none has is more likely a slip than early. */
    ActionType<Map<String, Object>, Map<String, Object>, Map<String, Object>> discover(
            Ros ros, ActionNames names, @Nullable String type, Wait wait) {
        String prefix = type == null ? "" : TypeCatalog.ddsName(inFull(type));
        List<Supplier<Stream<EndpointData>>> parts = List.of(
                endpoints(ros, BuiltinTopic.SUBSCRIPTION, DdsNames.REQUEST.of(names.sendGoal()), prefix),
                endpoints(ros, BuiltinTopic.PUBLICATION, DdsNames.REPLY.of(names.getResult()), prefix),
                endpoints(ros, BuiltinTopic.PUBLICATION, DdsNames.TOPIC.of(names.feedback()), prefix));
        Supplier<Stream<EndpointData>> ofWholeServer =
                () -> parts.stream().allMatch(part -> part.get().findAny().isPresent())
                        ? parts.getFirst().get()
                        : Stream.empty();
        try (var peerTypes = new PeerTypes(ros.participant(), options::find, PeerTypes.Use.WRITING)) {
            var search = new TypeSearch(ros, shell, peerTypes);
            search.awaitEndpoints(
                    ofWholeServer, Optional.of(wait).filter(_ -> type == null), () -> awaitedServer(names.action()));
            List<List<EndpointData>> found =
                    parts.stream().map(part -> part.get().toList()).toList();
            if (found.stream().anyMatch(List::isEmpty)) {
                throw type == null ? noServer(names.action()) : options.unknown(type);
            }
            found.forEach(endpoints -> endpoints.forEach(peerTypes::ask)); // So that their waits overlap.
            return ActionType.of(
                    carriedBy(search.choose(found.get(0), names.action()), "goal"),
                    carriedBy(search.choose(found.get(1), names.action()), "result"),
                    carriedBy(search.choose(found.get(2), names.action()), "feedback"));
        }
    }

    static String awaitedServer(String action) {
        return "waiting for a server of %s: 'gyre ls actions' lists those that there are".formatted(action);
    }

    static CommandFailure noServer(String action) {
        return CommandFailure.notDone("no server of %s appeared".formatted(action));
    }

    private static String inFull(String name) {
        return name.replaceFirst("^(\\w+)/(\\w+)$", "$1/action/$2");
    }

    private static Supplier<Stream<EndpointData>> endpoints(
            Ros ros, BuiltinTopic<EndpointData> role, String topic, String typePrefix) {
        return () -> ros.participant().discovered(role).stream()
                .filter(endpoint -> endpoint.topicName().equals(topic))
                .filter(endpoint -> endpoint.typeName().startsWith(typePrefix));
    }

    private static DataType<Map<String, Object>, ?, ?> carriedBy(TypeSearch.Found carrier, String member) {
        KnownType known = carrier.require();
        return ((CdrType<?, ?, ?>) known.type())
                .shape().fields().stream()
                        .filter(field ->
                                field.name().equals(member) && field.shape().resolved() instanceof Shape.Aggregate)
                        .findFirst()
                        .map(field -> TreeType.of(field.shape().resolved()))
                        .orElseThrow(() -> CommandFailure.notDone(
                                "%s is not part of an action: it has no message %s".formatted(known.name(), member)));
    }
}
