package dev.gyre.internal.ros2.names;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One {@code --remap} argument. Without a node, it is for every node. */
record RemapRule(@Nullable String node, Set<Kind> kinds, String from, String to) {
    enum Kind {
        NODE_NAME,
        NAMESPACE,
        TOPIC,
        SERVICE
    }

    private static final String TOPIC_SCHEME = "rostopic://";
    private static final String SERVICE_SCHEME = "rosservice://";

    static RemapRule parse(String text) {
        Assignment rule = Assignment.parse(text, "[node:]from:=to");
        String target = rule.target();
        return switch (target) {
            case "__node", "__name" -> ofNode(rule, Kind.NODE_NAME, NameRules.NODE);
            case "__ns" -> ofNode(rule, Kind.NAMESPACE, NameRules.NAMESPACE);
            case String _ when target.startsWith(TOPIC_SCHEME) -> ofName(rule, TOPIC_SCHEME, EnumSet.of(Kind.TOPIC));
            case String _
            when target.startsWith(SERVICE_SCHEME) -> ofName(rule, SERVICE_SCHEME, EnumSet.of(Kind.SERVICE));
            default -> ofName(rule, "", EnumSet.of(Kind.TOPIC, Kind.SERVICE));
        };
    }

    private static RemapRule ofNode(Assignment rule, Kind kind, NameRules rules) {
        rules.check(rule.value());
        return new RemapRule(rule.node(), EnumSet.of(kind), rule.target(), rule.value());
    }

    private static RemapRule ofName(Assignment rule, String scheme, Set<Kind> kinds) {
        String from = rule.target().substring(scheme.length());
        if (from.startsWith("__")) {
            throw Refusals.refusal("the only special names are __node, __name and __ns");
        }
        NameRules.UNEXPANDED.check(from);
        NameRules.UNEXPANDED.check(rule.value());
        return new RemapRule(rule.node(), kinds, from, rule.value());
    }

    boolean appliesTo(Kind kind, String nodeName) {
        return kinds.contains(kind) && (node == null || node.equals(nodeName));
    }
}
