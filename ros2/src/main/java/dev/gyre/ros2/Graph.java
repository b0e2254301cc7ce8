package dev.gyre.ros2;

import java.util.List;
import java.util.Set;
import java.util.SortedMap;

/** What is known now of the system, this process included. Names are final ones, and types are as in {@code pkg/msg/Name}. */
public interface Graph {
    /** The nodes' full names, in order. Two nodes may have the same. */
    List<String> nodes();

    /** Each topic, with the types that are used on it. Those that make up actions are left out, here and in services. */
    SortedMap<String, Set<String>> topics();

    SortedMap<String, Set<String>> services();

    SortedMap<String, Set<String>> actions();

    List<GraphEndpoint> publishers();

    List<GraphEndpoint> subscriptions();

    List<GraphEndpoint> servers();

    List<GraphEndpoint> clients();

    default List<GraphEndpoint> publishers(String topic) {
        return publishers().stream()
                .filter(endpoint -> endpoint.name().equals(topic))
                .toList();
    }

    default List<GraphEndpoint> subscriptions(String topic) {
        return subscriptions().stream()
                .filter(endpoint -> endpoint.name().equals(topic))
                .toList();
    }
}
