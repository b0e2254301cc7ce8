package dev.gyre.internal.cli.demo;

import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.common.Worker;
import dev.gyre.ros2.NodeExecutor;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import dev.gyre.ros2.sensor_msgs.msg.Image;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import dev.gyre.ros2.sensor_msgs.msg.JointState;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import picocli.CommandLine.ExitCode;

/** The publishing half of the demo: an IMU, an arm and a camera, until standard input ends. */
public final class Sensors {
    private static final String[] JOINTS = {"base", "shoulder", "elbow", "wrist_1", "wrist_2", "wrist_3"};
    private static final int SMALL_SAMPLE_BYTES = 512;
    private static final double GRAVITY = 9.81;
    private static final Duration MAX_SLEEP = Duration.ofMillis(50);

    private Sensors() {}

    /** Takes the domain, its user data, the ROS distribution, the UDP transport, whether to share memory, and with which group if any. */
    public static void main(String[] args) {
        ParticipantOptions given = ParticipantOptions.defaults()
                .localhostOnly(true)
                .domain(Integer.parseInt(args[0]))
                .userData(args[1].getBytes(StandardCharsets.US_ASCII))
                .transport(UdpTransport.valueOf(args[3]))
                .sharedMemory(Boolean.parseBoolean(args[4]));
        ParticipantOptions options = args[5].isEmpty() ? given : given.sharedMemoryGroup(args[5]);
        // Ctrl-C reaches both processes. This one then still waits for the other to close its input.
        Shutdown.exitAfter(() -> {
            try (var ros = Robot.join(options, args[2])) {
                stream(ros);
                return ExitCode.OK;
            } catch (IOException e) {
                return ExitCode.SOFTWARE;
            }
        });
    }

    /** The camera has a thread to itself, since drawing a frame can take longer than the others' period. */
    private static void stream(Ros ros) throws IOException {
        NodeExecutor motion = ros.executor(
                Driver.start(ros, "imu_driver", Sensor.IMU, Imu.TYPE, SMALL_SAMPLE_BYTES, Sensors::readImu),
                Driver.start(ros, "arm", Sensor.JOINTS, JointState.TYPE, SMALL_SAMPLE_BYTES, Sensors::readJoints));
        NodeExecutor vision = ros.executor(Driver.start(
                ros, "camera", Sensor.CAMERA, Image.TYPE, TestCard.BYTES + SMALL_SAMPLE_BYTES, Sensors::readCamera));
        try (var _ = new Worker("gyre-motion", () -> motion.spinOnce(MAX_SLEEP));
                var _ = new Worker("gyre-vision", () -> vision.spinOnce(MAX_SLEEP))) {
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** The robot sways about its vertical axis. */
    private static void readImu(Imu.Builder imu, Time stamp, long number) {
        double seconds = (double) number / Sensor.IMU.rate();
        double yaw = Math.sin(seconds);
        imu.header().stamp(stamp).frameId("imu_link");
        imu.orientation(0, 0, Math.sin(yaw / 2), Math.cos(yaw / 2))
                .angularVelocity(0, 0, Math.cos(seconds))
                .linearAcceleration(0, 0, GRAVITY);
    }

    private static void readJoints(JointState.Builder state, Time stamp, long number) {
        double seconds = (double) number / Sensor.JOINTS.rate();
        state.header().stamp(stamp);
        var names = state.name();
        for (String joint : JOINTS) {
            names.add(joint);
        }
        var positions = state.position();
        for (int joint = 0; joint < JOINTS.length; joint++) {
            positions.add(Math.sin(seconds + joint));
        }
        var velocities = state.velocity();
        for (int joint = 0; joint < JOINTS.length; joint++) {
            velocities.add(Math.cos(seconds + joint));
        }
    }

    private static void readCamera(Image.Builder image, Time stamp, long number) {
        image.header().stamp(stamp).frameId("camera_optical");
        TestCard.draw(image, number);
    }
}
