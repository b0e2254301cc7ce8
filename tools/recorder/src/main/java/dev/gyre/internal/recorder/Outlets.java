package dev.gyre.internal.recorder;

import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.ros2.names.Names;
import dev.gyre.internal.ros2.names.NodeName;
import dev.gyre.internal.ros2.wire.DdsNames;
import dev.gyre.recorder.PlayOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which writers play an excerpt, and with what names and QoS. */
final class Outlets {
    private static final NodeName NODE = new NodeName("/", "player");

    /** @param topic as tallies name it */
    record Plan(List<StoredChannel> channels, StoredChannel merged, String topic, String ddsTopic, Qos qos) {}

    private Outlets() {}

    /** A mistake in the options throws {@link IllegalArgumentException} before any writer is made. */
    static List<Outlet> open(Participant participant, StoredBag bag, Excerpt excerpt, PlayOptions options) {
        var types = new Types(options.types(), options.defaultExtensibility());
        Stream.concat(options.remappings().keySet().stream(), options.qosOverrides().keySet().stream())
                .filter(name -> bag.storedChannels().stream().noneMatch(channel -> channel.isNamed(name)))
                .forEach(name ->
                        Log.warning("The bag has no topic %s, so its new name or QoS is unused".formatted(name)));
        List<Plan> plans = new ArrayList<>();
        excerpt.channels().stream()
                .collect(Collectors.groupingBy(StoredChannel::writerKey, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(channels -> plans.add(plan(channels, options)));
        // Two clocks would send time back and forth.
        plans.removeIf(plan -> options.clock() > 0 && plan.ddsTopic.equals(ClockWriter.DDS_TOPIC));
        return plans.stream().map(plan -> new Outlet(participant, plan, types)).toList();
    }

    private static Plan plan(List<StoredChannel> channels, PlayOptions options) {
        StoredChannel merged = StoredChannel.merge(channels);
        Qos qos = find(merged, options.qosOverrides())
                .orElse(UnaryOperator.identity())
                .apply(merged.qos());
        Optional<String> remapped = find(merged, options.remappings()).map(name -> ddsTopic(name, merged));
        return new Plan(
                channels,
                merged,
                remapped.map(Naming::bagTopic).orElse(merged.topic()),
                remapped.orElse(merged.ddsTopic()),
                OfferedQos.playable(qos));
    }

    /** A name that has no slash before it stays of the kind that the topic was. */
    private static String ddsTopic(String name, StoredChannel channel) {
        if (name.isEmpty()) {
            throw new IllegalArgumentException("the new name of %s is empty".formatted(channel.topic()));
        }
        return name.startsWith("/") || channel.isRos() ? DdsNames.TOPIC.of(Names.expand(name, NODE)) : name;
    }

    private static <T> Optional<T> find(StoredChannel channel, Map<String, T> byName) {
        return channel.names()
                .flatMap(name -> Stream.ofNullable(byName.get(name)))
                .findFirst();
    }
}
