package dev.gyre.internal.cli.param;

import dev.gyre.ros2.rcl_interfaces.msg.SetParametersResult;
import java.util.LinkedHashMap;
import java.util.Map;

/** How a node's answer to a new value is shown. */
final class Answers {
    private Answers() {}

    static String reasonOf(SetParametersResult result) {
        return result.reason.isEmpty() ? "" : ": " + result.reason;
    }

    static Map<String, Object> toJson(RemoteNode node, String name, SetParametersResult result) {
        Map<String, Object> line = new LinkedHashMap<>();
        line.put("node", node.name());
        line.put("name", name);
        line.put("successful", result.successful);
        line.put("reason", result.reason);
        return line;
    }
}
