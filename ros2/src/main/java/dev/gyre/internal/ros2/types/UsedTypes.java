package dev.gyre.internal.ros2.types;

import static dev.gyre.internal.ros2.types.FieldDescriptions.nested;
import static dev.gyre.internal.ros2.types.FieldDescriptions.nestedUpToOne;

import dev.gyre.cdr.DataType;
import dev.gyre.ros2.service_msgs.msg.ServiceEventInfo;
import dev.gyre.ros2.type_description_interfaces.msg.Field;
import dev.gyre.ros2.type_description_interfaces.msg.IndividualTypeDescription;
import dev.gyre.ros2.type_description_interfaces.msg.TypeDescription;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The types that a node can describe: its endpoints' messages, and the services and actions that those are parts of. A
 * service or an action has a hash of its own in ROS, though no endpoint has its type.
 */
public final class UsedTypes {
    private final Map<String, IndividualTypeDescription> byName = new HashMap<>();
    private final List<TypeDescription> messages;

    private UsedTypes(Collection<DataType<?, ?, ?>> messageTypes) {
        messages = messageTypes.stream()
                .flatMap(type -> TypeDescriptions.describe(type).stream())
                .toList();
        messages.forEach(this::add);
        add(TypeDescriptions.describe(ServiceEventInfo.TYPE).orElseThrow());
    }

    public static Optional<TypeDescription> withHash(String hash, Collection<DataType<?, ?, ?>> messageTypes) {
        var types = new UsedTypes(messageTypes);
        List<String> services = types.addServices();
        List<String> actions = types.addActions();
        Stream<TypeDescription> wholes =
                Stream.concat(services.stream(), actions.stream()).map(types::describe);
        return Stream.concat(types.messages.stream(), wholes)
                .filter(description -> TypeHash.of(description).equals(hash))
                .findFirst();
    }

    private List<String> addServices() {
        List<String> services = stemsOf("_Request", "_Response");
        for (String service : services) {
            add(
                    service + "_Event",
                    nested("info", TypeDescriptions.rosName(ServiceEventInfo.TYPE)),
                    nestedUpToOne("request", service + "_Request"),
                    nestedUpToOne("response", service + "_Response"));
            add(
                    service,
                    nested("request_message", service + "_Request"),
                    nested("response_message", service + "_Response"),
                    nested("event_message", service + "_Event"));
        }
        return services;
    }

    private List<String> addActions() {
        List<String> actions = stemsOf("_Goal", "_Result", "_Feedback", "_SendGoal", "_GetResult", "_FeedbackMessage");
        for (String action : actions) {
            add(
                    action,
                    nested("goal", action + "_Goal"),
                    nested("result", action + "_Result"),
                    nested("feedback", action + "_Feedback"),
                    nested("send_goal_service", action + "_SendGoal"),
                    nested("get_result_service", action + "_GetResult"),
                    nested("feedback_message", action + "_FeedbackMessage"));
        }
        return actions;
    }

    /** The names that are known with every one of the suffixes. */
    private List<String> stemsOf(String suffix, String... others) {
        return byName.keySet().stream()
                .filter(name -> name.endsWith(suffix))
                .map(name -> name.substring(0, name.length() - suffix.length()))
                .filter(stem -> Stream.of(others).allMatch(other -> byName.containsKey(stem + other)))
                .toList();
    }

    private void add(TypeDescription message) {
        byName.put(message.typeDescription.typeName, message.typeDescription);
        message.referencedTypeDescriptions.forEach(part -> byName.put(part.typeName, part));
    }

    private void add(String name, Field... fields) {
        var type = new IndividualTypeDescription();
        type.typeName = name;
        type.fields.addAll(List.of(fields));
        byName.put(name, type);
    }

    private TypeDescription describe(String name) {
        var description = new TypeDescription();
        description.typeDescription = Objects.requireNonNull(byName.get(name));
        SortedMap<String, IndividualTypeDescription> referenced = new TreeMap<>();
        collectParts(description.typeDescription, referenced);
        description.referencedTypeDescriptions.addAll(referenced.values());
        return description;
    }

    private void collectParts(IndividualTypeDescription type, Map<String, IndividualTypeDescription> parts) {
        for (Field field : type.fields) {
            IndividualTypeDescription part = byName.get(field.type.nestedTypeName);
            if (part != null && parts.put(part.typeName, part) == null) {
                collectParts(part, parts);
            }
        }
    }
}
