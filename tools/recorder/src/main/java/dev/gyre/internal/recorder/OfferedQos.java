package dev.gyre.internal.recorder;

import dev.gyre.Durability;
import dev.gyre.Liveliness;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.internal.recorder.mcap.Channel;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * rosbag2's {@code offered_qos_profiles}: a YAML list with the QoS of each publisher. Policies are written as rmw's
 * numbers, which every ROS distribution reads, and are read as those or as the names that Jazzy writes.
 */
final class OfferedQos {
    static final String KEY = "offered_qos_profiles";

    // Each policy's values, by rmw's numbers.
    private static final List<String> HISTORY = List.of("system_default", "keep_last", "keep_all");
    private static final List<String> RELIABILITY = List.of("system_default", "reliable", "best_effort");
    private static final List<String> DURABILITY = List.of("system_default", "transient_local", "volatile");
    private static final List<String> LIVELINESS =
            List.of("system_default", "automatic", "manual_by_node", "manual_by_topic");

    private static final Pattern NAMED_POLICY =
            Pattern.compile("(history|reliability|durability|liveliness): *[^ \\d]");

    private static final int UNKNOWN_HISTORY = 3;

    /** ROS's default, with which rosbag2 plays. It stands in for a depth that was not announced. */
    static final int DEFAULT_DEPTH = 10;

    /** What a keep-all history holds by default. */
    static final int FULL_DEPTH = 8192;

    static final int MAX_DEPTH = 65_536;

    /** For publishers that share a history, in which the samples of a busy one would replace those of a quiet one. */
    static final int SHARED_DEPTH = 1024;

    private OfferedQos() {}

    /** The list that has one publisher's profile. */
    static String write(Qos offer, boolean isHistoryKnown, boolean isRosTopic) {
        Map<Object, Object> profile = profile(offer, isRosTopic);
        if (!isHistoryKnown) {
            profile.putAll(Map.of("history", UNKNOWN_HISTORY, "depth", 0));
        }
        return YamlText.dump(List.of(profile));
    }

    /** The list that has the profiles of all these channels, which are in block style as {@link #write} leaves them. */
    static String join(List<Channel> channels) {
        return channels.stream()
                .map(channel -> channel.metadata().getOrDefault(KEY, ""))
                .collect(Collectors.joining("\n"));
    }

    /** One offer that matches every subscriber that any of the profiles matched, and holds what they all held. */
    static Qos read(String yaml) {
        List<Qos> offers = offers(yaml);
        Qos qos = offers.stream().reduce(OfferedQos::stronger).orElse(Qos.reliable());
        // Keep-all loses nothing to a burst, but a durable history would fill up for good.
        return qos.durability() == Durability.VOLATILE
                ? qos.keepAll()
                : atLeast(qos, offers.size() > 1 ? SHARED_DEPTH : 1);
    }

    /** Each publisher's profile. */
    static List<Qos> offers(String yaml) {
        return offers(YamlText.asList(YamlText.load(yaml)));
    }

    /** The text of a list that has been parsed. Only what is understood is kept, so that no alias in it can expand. */
    static String checked(List<?> profiles) {
        return YamlText.dump(
                offers(profiles).stream().map(qos -> profile(qos, true)).toList());
    }

    /** Bounds a durable keep-all history, which would fill up for good. */
    static Qos playable(Qos qos) {
        return qos.isKeepAll() && qos.durability() != Durability.VOLATILE ? qos.keepLast(FULL_DEPTH) : qos;
    }

    /** Another program's list in the form that {@link #write} gives. It stays as it is if it has that form. */
    static String withNumbers(String yaml) {
        if (yaml.startsWith("- ") && !NAMED_POLICY.matcher(yaml).find()) {
            return yaml;
        }
        List<?> profiles = YamlText.asList(YamlText.load(yaml));
        return profiles.isEmpty() ? "" : checked(profiles);
    }

    /** Deepens a durable history. */
    static Qos atLeast(Qos qos, int depth) {
        return qos.isKeepAll() ? qos : qos.keepLast(Math.max(qos.depth(), depth));
    }

    private static List<Qos> offers(List<?> profiles) {
        return profiles.stream().map(profile -> offer(YamlText.asMap(profile))).toList();
    }

    private static Map<Object, Object> profile(Qos qos, boolean isRosTopic) {
        String liveliness = switch (qos.liveliness()) {
            case AUTOMATIC -> "automatic";
            case MANUAL_BY_PARTICIPANT -> "manual_by_node";
            case MANUAL_BY_TOPIC -> "manual_by_topic";
        };
        Map<Object, Object> profile = new LinkedHashMap<>();
        profile.put("history", HISTORY.indexOf(qos.isKeepAll() ? "keep_all" : "keep_last"));
        profile.put("depth", qos.isKeepAll() ? 0 : qos.depth());
        profile.put(
                "reliability",
                RELIABILITY.indexOf(qos.reliability() == Reliability.RELIABLE ? "reliable" : "best_effort"));
        profile.put(
                "durability",
                DURABILITY.indexOf(qos.durability() == Durability.VOLATILE ? "volatile" : "transient_local"));
        profile.put("deadline", time(qos.deadline()));
        profile.put("lifespan", time(qos.lifespan()));
        profile.put("liveliness", LIVELINESS.indexOf(liveliness));
        profile.put("liveliness_lease_duration", time(qos.livelinessLease()));
        profile.put("avoid_ros_namespace_conventions", !isRosTopic);
        return profile;
    }

    private static Map<Object, Object> time(Duration duration) {
        return YamlText.mapOf("sec", duration.toSeconds(), "nsec", duration.toNanosPart());
    }

    /** What is unknown or left to the system is as in ROS's default profile. */
    private static Qos offer(Map<?, ?> profile) {
        Liveliness liveliness = switch (policy(profile, "liveliness", LIVELINESS)) {
            case "manual_by_node" -> Liveliness.MANUAL_BY_PARTICIPANT;
            case "manual_by_topic" -> Liveliness.MANUAL_BY_TOPIC;
            default -> Liveliness.AUTOMATIC;
        };
        long depth = number(profile, "depth");
        boolean isKeepAll = policy(profile, "history", HISTORY).equals("keep_all");
        Qos qos = policy(profile, "reliability", RELIABILITY).equals("best_effort") ? Qos.bestEffort() : Qos.reliable();
        return (policy(profile, "durability", DURABILITY).equals("transient_local") ? qos.transientLocal() : qos)
                .keepLast(isKeepAll ? FULL_DEPTH : depth == 0 ? DEFAULT_DEPTH : (int) Math.min(depth, MAX_DEPTH))
                .deadline(duration(profile, "deadline"))
                .lifespan(duration(profile, "lifespan"))
                .liveliness(liveliness, duration(profile, "liveliness_lease_duration"));
    }

    private static String policy(Map<?, ?> profile, String key, List<String> names) {
        return profile.get(key) instanceof Integer number && number >= 0 && number < names.size()
                ? names.get(number)
                : YamlText.asText(profile.get(key));
    }

    /** Zero is unset, and each middleware has had its own infinity, of which the least has 2^31 - 1 seconds. */
    static Duration duration(Map<?, ?> profile, String key) {
        Map<?, ?> time = YamlText.asMap(profile.get(key));
        long seconds = number(time, "sec");
        long nanos = number(time, "nsec");
        return seconds >= Integer.MAX_VALUE || (seconds == 0 && nanos == 0)
                ? Qos.INFINITE
                : Duration.ofSeconds(seconds, nanos);
    }

    static long number(Map<?, ?> map, String key) {
        return switch (map.get(key)) {
            case null -> 0;
            case Number number when number.doubleValue() >= 0 -> (long) number.doubleValue();
            default -> throw new IllegalArgumentException(key + " is not a count");
        };
    }

    private static Qos stronger(Qos a, Qos b) {
        return a.reliability(max(a.reliability(), b.reliability()))
                .durability(max(a.durability(), b.durability()))
                .keepLast(Math.min(a.depth() + b.depth(), MAX_DEPTH))
                .deadline(min(a.deadline(), b.deadline()))
                .lifespan(max(a.lifespan(), b.lifespan()))
                .liveliness(max(a.liveliness(), b.liveliness()), min(a.livelinessLease(), b.livelinessLease()));
    }

    private static <T extends Comparable<T>> T max(T a, T b) {
        return Collections.max(List.of(a, b));
    }

    private static <T extends Comparable<T>> T min(T a, T b) {
        return Collections.min(List.of(a, b));
    }
}
