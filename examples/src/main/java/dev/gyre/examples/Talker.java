package dev.gyre.examples;

import dev.gyre.ros2.ParameterRules;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Ros;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Publishes a numbered greeting on {@code chatter}. */
public final class Talker {
    private Talker() {}

    public static void main(String[] args) {
        try (var ros = Ros.open(args)) {
            var node = ros.node("talker");
            var period =
                    node.parameter("period_ms", 1000L, ParameterRules.none().readOnly());
            var chatter = node.publisher("chatter", dev.gyre.ros2.std_msgs.msg.String.TYPE, QosProfiles.DEFAULT);
            var message = new dev.gyre.ros2.std_msgs.msg.String();
            var count = new AtomicLong();

            node.timer(Duration.ofMillis(period.get()), () -> {
                message.data = "Greeting " + count.incrementAndGet();
                var _ = chatter.write(message); // A keep-last publisher always has room.
                node.logger().log(Level.INFO, "Said: " + message.data);
            });
            ros.executor(node).spin();
        }
    }
}
