package dev.gyre.ros2.replay;

import dev.gyre.ros2.example_interfaces.msg.WString;
import dev.gyre.ros2.geometry_msgs.msg.Vector3;
import dev.gyre.ros2.sensor_msgs.msg.Image;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import dev.gyre.ros2.sensor_msgs.msg.JointState;
import dev.gyre.ros2.std_msgs.msg.Header;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The messages that the recorded programs published. */
final class Values {
    static final int SEC = 1_700_000_000;
    static final int NANOSEC = 123_456_789;

    private Values() {}

    static List<dev.gyre.ros2.std_msgs.msg.String> chatter() {
        return Stream.of("Hello World: 1", "", "a", "ab", "abc", "héllo 🤖")
                .map(data -> {
                    var text = new dev.gyre.ros2.std_msgs.msg.String();
                    text.data = data;
                    return text;
                })
                .toList();
    }

    static WString wide() {
        var text = new WString();
        text.data = "hé🤖!";
        return text;
    }

    static Header header(int secondsLater, String frame) {
        var header = new Header();
        header.stamp.sec = SEC + secondsLater;
        header.stamp.nanosec = NANOSEC;
        header.frameId = frame;
        return header;
    }

    static JointState joints() {
        var joints = new JointState();
        joints.header = header(0, "base_link");
        joints.name = List.of("shoulder", "elbow", "wrist");
        joints.position = new double[] {0.5, -1.25, 3.0};
        joints.effort = new double[] {10.0, -20.5, 0.125};
        return joints;
    }

    static Imu imu() {
        var imu = new Imu();
        imu.header = header(1, "imu_link");
        imu.orientation.x = 0.5;
        imu.orientation.y = -0.5;
        imu.orientation.z = 0.25;
        imu.orientation.w = 0.75;
        imu.orientationCovariance = nineFrom(0);
        imu.angularVelocity = vector(0.125, -0.25, 1.5);
        imu.angularVelocityCovariance = nineFrom(10);
        imu.linearAcceleration = vector(0.0625, -2.0, 9.8125);
        imu.linearAccelerationCovariance = nineFrom(20);
        return imu;
    }

    static List<Image> images() {
        return List.of(image(2, 64, 48), image(3, 200, 150));
    }

    private static Image image(int secondsLater, int width, int height) {
        var image = new Image();
        image.header = header(secondsLater, "camera");
        image.width = width;
        image.height = height;
        image.encoding = "rgb8";
        image.step = 3 * width;
        image.data = new byte[image.step * height];
        IntStream.range(0, image.data.length).forEach(i -> image.data[i] = (byte) (i % 251));
        return image;
    }

    private static double[] nineFrom(int first) {
        return IntStream.range(first, first + 9).asDoubleStream().toArray();
    }

    private static Vector3 vector(double x, double y, double z) {
        var vector = new Vector3();
        vector.x = x;
        vector.y = y;
        vector.z = z;
        return vector;
    }
}
