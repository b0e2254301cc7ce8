package dev.gyre.examples;

import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.sensor_msgs.msg.Image;
import java.lang.System.Logger.Level;

/** Logs how bright the frames on {@code image_raw} are, reading each where it lies. */
public final class LightMeter {
    private LightMeter() {}

    public static void main(String[] args) {
        try (var ros = Ros.open(args)) {
            var node = ros.node("light_meter");
            node.subscription(
                    "image_raw",
                    Image.TYPE,
                    QosProfiles.DEFAULT.keepLast(1),
                    (image, _) -> node.logger().log(Level.INFO, describe(image)));
            ros.executor(node).spin();
        }
    }

    /** The view is valid only until the handler returns. */
    private static String describe(Image.View image) {
        var bytes = image.data();
        long sum = 0;
        for (int i = 0; i < bytes.size(); i++) {
            sum += Byte.toUnsignedInt(bytes.get(i));
        }
        long mean = sum / Math.max(1, bytes.size());
        return "%dx%d %s, brightness %d".formatted(image.width(), image.height(), image.encoding(), mean);
    }
}
