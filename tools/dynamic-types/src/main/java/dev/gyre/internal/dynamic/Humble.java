package dev.gyre.internal.dynamic;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Type;
import java.util.List;

/** How the standard messages of ROS 2 Humble differ from later ones: its {@code Range} has no {@code variance}. */
final class Humble {
    private static final String RANGE = "sensor_msgs::msg::dds_::Range_";
    private static final String VARIANCE = "variance";

    private Humble() {}

    /** Whether a type, or any part of it, is another in Humble. */
    static boolean differsIn(Type type) {
        return switch (type) {
            case Type.Collection list -> differsIn(list.element());
            case Aggregate message ->
                isLaterRange(message) || message.members().stream().anyMatch(member -> differsIn(member.type()));
            default -> false;
        };
    }

    static List<Member> membersOf(Aggregate message) {
        List<Member> members = message.members();
        return isLaterRange(message) ? members.subList(0, members.size() - 1) : members;
    }

    /** Takes the text of a message's own file. */
    static String sourceOf(Aggregate message, String later) {
        return isLaterRange(message) ? later.replaceFirst("(?m)^\\h*float32\\h+" + VARIANCE + "\\b.*\\R?", "") : later;
    }

    private static boolean isLaterRange(Aggregate message) {
        return message.wireName().equals(RANGE)
                && message.members().getLast().name().equals(VARIANCE);
    }
}
