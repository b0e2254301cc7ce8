package dev.gyre.internal.cli.demo;

import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.internal.cli.common.EpochClock;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.common.Worker;
import dev.gyre.internal.cli.demo.sensors.Frame;
import dev.gyre.internal.cli.demo.sensors.Imu;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongPredicate;
import picocli.CommandLine.ExitCode;

/** The publishing half of the demo: an IMU and a camera, each on a thread, until standard input ends. */
public final class Sensors {
    static final int FRAME_SIDE = 1024;

    private static final int FRAME_PIXELS = FRAME_SIDE * FRAME_SIDE;
    private static final int FRAME_OVERHEAD = 64;
    private static final double GRAVITY = 9.81;
    private static final Duration MATCH_SLEEP = Duration.ofMillis(50);
    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(2);

    private final DataWriter<Imu, Imu.Builder> imuWriter;
    private final DataWriter<Frame, Frame.Builder> frameWriter;
    private final Imu imu = new Imu();
    private final WriteOptions imuOptions = new WriteOptions();
    private final WriteOptions frameOptions = new WriteOptions();

    private Sensors(Participant participant) {
        imuWriter = participant.writer(participant.topic(Sensor.IMU.topicName(), Imu.TYPE), Sensor.QOS);
        frameWriter = participant.writer(participant.topic(Sensor.CAMERA.topicName(), Frame.TYPE), Sensor.QOS);
    }

    /** Takes the domain, its tag, the UDP transport and whether to share memory. */
    public static void main(String[] args) {
        ParticipantOptions options = ParticipantOptions.defaults()
                .localhostOnly(true)
                .domain(Integer.parseInt(args[0]))
                .domainTag(args[1])
                .transport(UdpTransport.valueOf(args[2]))
                .sharedMemory(Boolean.parseBoolean(args[3]));
        // Ctrl-C reaches both processes. This one then still waits for the other to close its input.
        Shutdown.exitAfter(() -> {
            try (var participant = Participant.open(options)) {
                return new Sensors(participant).stream() ? ExitCode.OK : ExitCode.SOFTWARE;
            }
        });
    }

    /** The grey of a row of a frame: bars that scroll. */
    static byte shade(long frame, int row) {
        return (byte) (frame + row);
    }

    private boolean stream() {
        try (var _ = new Worker("gyre-imu", new Trigger(Sensor.IMU, imuWriter, this::writeImu));
                var _ = new Worker("gyre-camera", new Trigger(Sensor.CAMERA, frameWriter, this::writeFrame))) {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            return false;
        }
        return imuWriter.waitForAcknowledgments(DRAIN_TIMEOUT) && frameWriter.waitForAcknowledgments(DRAIN_TIMEOUT);
    }

    /** A small sample is a plain object, which is reused. */
    private boolean writeImu(long number) {
        double seconds = (double) number / Sensor.IMU.rate();
        imu.number = number;
        imu.angularVelocity.z = Math.cos(seconds);
        imu.linearAcceleration.x = Math.sin(seconds);
        imu.linearAcceleration.z = GRAVITY;
        return imuWriter.write(imu, imuOptions.sourceTimestampNs(EpochClock.nowNs())) == WriteResult.WRITTEN;
    }

    /** A large one is drawn in place, in the writer's history. */
    private boolean writeFrame(long number) {
        try (var loan = frameWriter.loan(FRAME_PIXELS + FRAME_OVERHEAD)) {
            var pixels = loan.builder()
                    .number(number)
                    .width(FRAME_SIDE)
                    .height(FRAME_SIDE)
                    .pixels();
            var image = pixels.buffer();
            for (int row = 0; row < FRAME_SIDE; row++) {
                image.setMemory(row * FRAME_SIDE, FRAME_SIDE, shade(number, row));
            }
            pixels.size(FRAME_PIXELS);
            return loan.publish(frameOptions.sourceTimestampNs(EpochClock.nowNs())) == WriteResult.WRITTEN;
        }
    }

    /** Fires a sensor at its rate, from the time that its writer has a reader. */
    private static final class Trigger implements Runnable {
        private final long intervalNs;
        private final DataWriter<?, ?> writer;
        private final LongPredicate write;
        private long number;
        private long dueNs;

        Trigger(Sensor sensor, DataWriter<?, ?> writer, LongPredicate write) {
            this.intervalNs = TimeUnit.SECONDS.toNanos(1) / sensor.rate();
            this.writer = writer;
            this.write = write;
        }

        @Override
        public void run() {
            if (number == 0) {
                if (!writer.waitForMatch(1, MATCH_SLEEP)) {
                    return;
                }
                dueNs = System.nanoTime();
            }
            long earlyNs = dueNs - System.nanoTime();
            if (earlyNs > 0) {
                LockSupport.parkNanos(earlyNs);
            } else if (write.test(number)) {
                number++;
                dueNs += intervalNs;
            } else {
                LockSupport.parkNanos(intervalNs);
            }
        }
    }
}
