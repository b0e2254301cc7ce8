package dev.gyre.internal.recorder;

import dev.gyre.Durability;
import dev.gyre.Liveliness;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.recorder.BagException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** rosbag2's file of QoS overrides: a map from each topic to some policies. A word that it does not know is an error. */
public final class QosOverrides {
    private static final List<String> KEYS = List.of(
            "history",
            "depth",
            "reliability",
            "durability",
            "deadline",
            "lifespan",
            "liveliness",
            "liveliness_lease_duration",
            "avoid_ros_namespace_conventions");

    /** The words that leave the choice to the middleware, and so leave a policy as it was recorded. */
    private static final Set<String> UNSET = Set.of("system_default", "unknown", "best_available");

    private static final Map<String, Boolean> KEEPS_ALL = Map.of("keep_all", true, "keep_last", false);
    private static final Map<String, Reliability> RELIABILITY =
            Map.of("reliable", Reliability.RELIABLE, "best_effort", Reliability.BEST_EFFORT);
    private static final Map<String, Durability> DURABILITY =
            Map.of("volatile", Durability.VOLATILE, "transient_local", Durability.TRANSIENT_LOCAL);
    private static final Map<String, Liveliness> LIVELINESS = Map.of(
            "automatic", Liveliness.AUTOMATIC,
            "manual_by_node", Liveliness.MANUAL_BY_PARTICIPANT,
            "manual_by_topic", Liveliness.MANUAL_BY_TOPIC);

    private QosOverrides() {}

    public static Map<String, UnaryOperator<Qos>> read(Path file) {
        try {
            if (!(YamlText.load(file) instanceof Map<?, ?> topics)) {
                throw new IllegalArgumentException("it must map each topic's name to some policies");
            }
            Map<String, UnaryOperator<Qos>> overrides = new LinkedHashMap<>();
            topics.forEach((topic, policies) -> {
                try {
                    Map<?, ?> profile = YamlText.asMap(policies);
                    var _ = apply(profile, Qos.reliable());
                    overrides.put(YamlText.asText(topic), qos -> apply(profile, qos));
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException(
                            "in %s, %s".formatted(YamlText.asText(topic), e.getMessage()), e);
                }
            });
            return overrides;
        } catch (IOException e) {
            throw Failures.cannot("read", file, e);
        } catch (IllegalArgumentException e) {
            throw new BagException("cannot use %s: %s".formatted(file, e.getMessage()), e);
        }
    }

    private static Qos apply(Map<?, ?> profile, Qos recorded) {
        for (Object key : profile.keySet()) {
            if (!KEYS.contains(YamlText.asText(key))) {
                throw new IllegalArgumentException("'%s' is not one of %s".formatted(key, String.join(", ", KEYS)));
            }
        }
        Qos qos = recorded.reliability(choice(profile, "reliability", RELIABILITY, recorded.reliability()))
                .durability(choice(profile, "durability", DURABILITY, recorded.durability()))
                .deadline(duration(profile, "deadline", recorded.deadline()))
                .lifespan(duration(profile, "lifespan", recorded.lifespan()))
                .liveliness(
                        choice(profile, "liveliness", LIVELINESS, recorded.liveliness()),
                        duration(profile, "liveliness_lease_duration", recorded.livelinessLease()));
        long depth = OfferedQos.number(profile, "depth");
        if (choice(profile, "history", KEEPS_ALL, depth == 0 && qos.durability() == Durability.VOLATILE)) {
            return qos.keepAll();
        }
        long recordedDepth = recorded.isKeepAll() ? OfferedQos.DEFAULT_DEPTH : recorded.depth();
        return qos.keepLast((int) Math.min(depth == 0 ? recordedDepth : depth, OfferedQos.MAX_DEPTH));
    }

    private static <T> T choice(Map<?, ?> profile, String key, Map<String, T> choices, T otherwise) {
        String word = YamlText.asText(profile.get(key)).toLowerCase(Locale.ROOT).replace('-', '_');
        if (!profile.containsKey(key) || UNSET.contains(word)) {
            return otherwise;
        }
        T chosen = choices.get(word);
        if (chosen == null) {
            throw new IllegalArgumentException(
                    "%s is '%s', not %s".formatted(key, word, String.join(" or ", new TreeSet<>(choices.keySet()))));
        }
        return chosen;
    }

    private static Duration duration(Map<?, ?> profile, String key, Duration otherwise) {
        if (!profile.containsKey(key)) {
            return otherwise;
        }
        boolean isTime = profile.get(key) instanceof Map<?, ?> time
                && time.keySet().equals(Set.of("sec", "nsec"))
                && time.values().stream().allMatch(part -> part instanceof Integer || part instanceof Long);
        if (!isTime) {
            throw new IllegalArgumentException(key + " needs the whole numbers sec and nsec");
        }
        return OfferedQos.duration(profile, key);
    }
}
