package dev.gyre.examples;

import dev.gyre.DataWriter;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import dev.gyre.ros2.sensor_msgs.msg.Image;
import java.time.Duration;
import org.agrona.MutableDirectBuffer;

/** Draws 1080p frames straight into loans. A Gyre subscriber on this host reads that same memory. */
public final class Camera {
    private static final int WIDTH = 1920;
    private static final int HEIGHT = 1080;
    private static final int ROOM_FOR_OTHER_FIELDS = 128;
    private static final Duration PERIOD = Duration.ofSeconds(1).dividedBy(30);

    private final Node node;
    private final DataWriter<Image, Image.Builder> images;
    private final Time stamp = new Time();
    private int frames;

    private Camera(Node node) {
        this.node = node;
        images = node.publisher("image_raw", Image.TYPE, QosProfiles.DEFAULT.keepLast(2));
    }

    public static void main(String[] args) {
        try (var ros = Ros.open(args)) {
            var node = ros.node("camera");
            node.timer(PERIOD, new Camera(node)::publishFrame);
            ros.executor(node).spin();
        }
    }

    private void publishFrame() {
        try (var loan = images.loan(WIDTH * HEIGHT + ROOM_FOR_OTHER_FIELDS)) {
            var image = loan.builder();
            image.header().stamp(node.now(stamp)).frameId("camera_optical");
            var pixels = image.height(HEIGHT)
                    .width(WIDTH)
                    .encoding("mono8")
                    .step(WIDTH)
                    .data();
            capture(pixels.buffer());
            pixels.size(WIDTH * HEIGHT);
            var _ = loan.publish(); // A keep-last publisher always has room.
        }
    }

    /** Stands in for a driver, with a grey that brightens. A native driver would fill {@code pixels.segment()}. */
    private void capture(MutableDirectBuffer pixels) {
        pixels.setMemory(0, WIDTH * HEIGHT, (byte) ++frames);
    }
}
