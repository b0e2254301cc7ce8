package dev.gyre.internal.recorder;

import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.ros2.wire.DdsNames;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Between DDS's names and a bag's, which are ROS's wherever a name follows ROS's conventions. */
public final class Naming {
    private static final Pattern ROS_TYPE = Pattern.compile("(\\w+)/(?:(\\w+)/)?(\\w+)");

    private Naming() {}

    /** Whether it is neither ROS's own traffic nor hidden. */
    public static boolean isOrdinaryTopic(String ddsTopic) {
        return !ddsTopic.equals("ros_discovery_info")
                && DdsNames.REQUEST.rosName(ddsTopic).isEmpty()
                && DdsNames.REPLY.rosName(ddsTopic).isEmpty()
                && DdsNames.TOPIC
                        .rosName(ddsTopic)
                        .filter(name -> name.contains("/_"))
                        .isEmpty();
    }

    /** Whether an expression is found in the name that a topic has in a bag. */
    public static boolean isFoundBy(Pattern expression, String ddsTopic) {
        return expression.matcher(bagTopic(ddsTopic)).find();
    }

    static String bagTopic(String ddsTopic) {
        return DdsNames.TOPIC.rosName(ddsTopic).orElse(ddsTopic);
    }

    /** rosbag2 plays a relative name in the root namespace. */
    static String ddsTopic(String rosTopic) {
        return DdsNames.TOPIC.of(rosTopic.startsWith("/") ? rosTopic : "/" + rosTopic);
    }

    static String bagType(String ddsType) {
        return TypeDescriptions.rosName(ddsType);
    }

    static String ddsType(String bagType) {
        Matcher name = ROS_TYPE.matcher(bagType);
        return name.matches()
                ? "%s::%s::dds_::%s_"
                        .formatted(name.group(1), Objects.requireNonNullElse(name.group(2), "msg"), name.group(3))
                : bagType;
    }
}
