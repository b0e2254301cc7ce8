package dev.gyre.internal.ros2.names;

import java.util.List;

/** The nodes that a parameter is for. In a full name, {@code *} stands for one part and {@code **} for any number. */
record NodePattern(List<String> parts) {
    static final NodePattern EVERY_NODE = parse("/**");

    static NodePattern parse(String text) {
        String absolute = text.startsWith("/") ? text : "/" + text;
        List<String> parts = List.of(absolute.substring(1).split("/", -1));
        for (String part : parts) {
            if (!part.equals("*") && !part.equals("**")) {
                NameRules.NODE.check(part);
            }
        }
        return new NodePattern(parts);
    }

    boolean hasWildcard() {
        return parts.contains("*") || parts.contains("**");
    }

    boolean matches(NodeName node) {
        String[] name = node.fullName().substring(1).split("/", -1);
        // matched[n] says whether the pattern so far matches the first n parts of the name.
        boolean[] matched = new boolean[name.length + 1];
        matched[0] = true;
        for (String part : parts) {
            boolean[] next = new boolean[matched.length];
            for (int n = 0; n < next.length; n++) {
                next[n] = part.equals("**")
                        ? matched[n] || (n > 0 && next[n - 1])
                        : n > 0 && matched[n - 1] && (part.equals("*") || part.equals(name[n - 1]));
            }
            matched = next;
        }
        return matched[name.length];
    }
}
