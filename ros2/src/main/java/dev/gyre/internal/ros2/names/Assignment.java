package dev.gyre.internal.ros2.names;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The form {@code [node:]target:=value}, which remapping rules and parameters share. */
record Assignment(@Nullable String node, String target, String value) {
    private static final Pattern FORM =
            Pattern.compile("(?:(?!ros(?:topic|service)://)([^:]*):(?!=))?(.*?):=(.*)", Pattern.DOTALL);

    static Assignment parse(String text, String expectedForm) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw Refusals.refusal("write it as " + expectedForm);
        }
        String node = parts.group(1);
        if (node != null) {
            NameRules.NODE.check(node);
        }
        return new Assignment(node, parts.group(2), parts.group(3));
    }
}
