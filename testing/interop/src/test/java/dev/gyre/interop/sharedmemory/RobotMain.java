package dev.gyre.interop.sharedmemory;

import dev.gyre.DataPath;
import dev.gyre.DataWriter;
import dev.gyre.Loan;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.ros2.sensor_msgs.msg.Image;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Publishes many topics and a 1080p camera to one reader each. It prints every path that a match has had, and stays
 * until its input ends.
 */
final class RobotMain {
    static final int TOPICS = 200;
    static final int FRAMES = 30;
    static final int SAMPLES_PER_FRAME = 3;

    private static final int CAMERA_DEPTH = 5;
    private static final int FRAME_BYTES = 1920 * 1080 * 3;

    private RobotMain() {}

    public static void main(String[] args) throws IOException {
        try (var participant = Participant.open(ParticipantOptions.defaults())) {
            List<DataWriter<Imu, Imu.Builder>> sensors = IntStream.range(0, TOPICS)
                    .mapToObj(i -> participant.writer(
                            participant.topic("rt/imu_" + i, Imu.TYPE),
                            Qos.reliable().keepLast(10)))
                    .toList();
            // Being durable, it holds its full depth, which a volatile one does only while its reader is behind.
            var camera = participant.writer(
                    participant.topic("rt/image", Image.TYPE),
                    Qos.reliable().keepLast(CAMERA_DEPTH).transientLocal());
            List<DataWriter<?, ?>> writers = new ArrayList<>(sensors);
            writers.add(camera);
            writers.forEach(writer -> check(writer.waitForMatch(1, Await.PATIENCE)));

            Set<DataPath> paths = new TreeSet<>();
            var imu = new Imu();
            for (int frame = 0; frame < FRAMES; frame++) {
                for (int i = 0; i < SAMPLES_PER_FRAME; i++) {
                    sensors.forEach(sensor -> check(sensor.write(imu) == WriteResult.WRITTEN));
                }
                publishFrame(camera);
                // The recorder's agent acknowledges, so this leaves the recorder as far behind as its disk makes it.
                writers.forEach(writer -> check(writer.waitForAcknowledgments(Await.PATIENCE)));
                writers.forEach(writer -> paths.addAll(writer.paths().values()));
            }
            System.out.println(paths);
            System.in.readAllBytes();
        }
    }

    private static void publishFrame(DataWriter<Image, Image.Builder> camera) {
        try (Loan<Image.Builder> loan = camera.loan(FRAME_BYTES + 256)) {
            var data = loan.builder()
                    .height(1080)
                    .width(1920)
                    .encoding("rgb8")
                    .step(1920 * 3)
                    .data();
            data.buffer().setMemory(0, FRAME_BYTES, (byte) 1);
            data.size(FRAME_BYTES);
            check(loan.publish() == WriteResult.WRITTEN);
        }
    }

    private static void check(boolean condition) {
        if (!condition) {
            throw new AssertionError();
        }
    }
}
