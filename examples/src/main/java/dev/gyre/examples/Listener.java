package dev.gyre.examples;

import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Ros;
import java.lang.System.Logger.Level;

/** Logs what is said on {@code chatter}. */
public final class Listener {
    private Listener() {}

    public static void main(String[] args) {
        try (var ros = Ros.open(args)) {
            var node = ros.node("listener");
            node.subscription(
                    "chatter",
                    dev.gyre.ros2.std_msgs.msg.String.TYPE,
                    QosProfiles.DEFAULT,
                    (message, _) -> node.logger().log(Level.INFO, "Heard: " + message.data()));
            ros.executor(node).spin();
        }
    }
}
