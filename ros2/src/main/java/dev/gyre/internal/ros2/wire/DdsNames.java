package dev.gyre.internal.ros2.wire;

import java.util.Optional;

/** The three kinds of DDS topic that a ROS name gives. */
public enum DdsNames {
    TOPIC("rt", ""),
    REQUEST("rq", "Request"),
    REPLY("rr", "Reply");

    /** What comes between an action's name and those of its five parts. */
    public static final String ACTION = "/_action/";

    private final String prefix;
    private final String suffix;

    DdsNames(String prefix, String suffix) {
        this.prefix = prefix;
        this.suffix = suffix;
    }

    public String of(String rosName) {
        return prefix + rosName + suffix;
    }

    /** Empty if the DDS topic is not of this kind. */
    public Optional<String> rosName(String ddsName) {
        return ddsName.startsWith(prefix + "/") && ddsName.endsWith(suffix)
                ? Optional.of(ddsName.substring(prefix.length(), ddsName.length() - suffix.length()))
                : Optional.empty();
    }
}
