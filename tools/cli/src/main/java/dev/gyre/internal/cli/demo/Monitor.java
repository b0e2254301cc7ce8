package dev.gyre.internal.cli.demo;

import dev.gyre.DataReader;
import dev.gyre.Participant;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.EpochClock;
import dev.gyre.internal.cli.common.PathWatch;
import dev.gyre.internal.cli.common.Results;
import dev.gyre.internal.cli.common.Results.Event;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.common.Worker;
import dev.gyre.internal.cli.demo.sensors.Frame;
import dev.gyre.internal.cli.demo.sensors.Imu;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Receives both streams on one spinning thread, and reports on them each second. */
final class Monitor {
    private static final long SECOND_NS = TimeUnit.SECONDS.toNanos(1);
    private static final long START_TIMEOUT_SECONDS = 30;
    private static final Duration START_SLEEP = Duration.ofMillis(50);
    private static final int WARM_UP_SECONDS = 2;
    private static final int POLL_LIMIT = 64;

    private final Participant participant;
    private final SensorProcess sensors;
    private final Results results;
    private final DataReader<Imu.View> imuReader;
    private final DataReader<Frame.View> frameReader;
    private final Tally imus = new Tally(Sensor.IMU);
    private final Tally frames = new Tally(Sensor.CAMERA);
    private final SampleHandler<Imu.View> imuHandler = (imu, info) -> imus.onSample(imu.number(), info);
    private final SampleHandler<Frame.View> frameHandler = this::onFrame;
    private long damagedFrames;
    private long second;

    Monitor(Participant participant, SensorProcess sensors, Results results) {
        this.participant = participant;
        this.sensors = sensors;
        this.results = results;
        imuReader = participant.reader(participant.topic(Sensor.IMU.topicName(), Imu.TYPE), Sensor.QOS);
        frameReader = participant.reader(participant.topic(Sensor.CAMERA.topicName(), Frame.TYPE), Sensor.QOS);
    }

    void run(Duration duration, boolean wantsSharing) {
        boolean sensorsLasted;
        try (var paths = new PathWatch(participant, wantsSharing, List.of(imuReader, frameReader))) {
            awaitFirstSample();
            sensorsLasted = follow(duration);
            summarize(paths.transport(_ -> true));
        }
        if (!sensorsLasted && !Shutdown.isRequested()) {
            throw CommandFailure.notDone("the sensors' process did not last the run: see whether something killed it");
        }
        if (imus.lost() + frames.lost() + damagedFrames > 0) {
            throw CommandFailure.notDone("reliable samples were lost or damaged, which is a fault in Gyre: report it");
        }
    }

    /** Returns whether the sensors' process lasted, and ended well. */
    private boolean follow(Duration duration) {
        boolean sensorsLasted;
        try (var receiver = new Worker("gyre-monitor", this::receive)) {
            long startNs = EpochClock.nowNs();
            while (second < duration.toSeconds()
                    && receiver.runsUntil(startNs + (second + 1) * SECOND_NS)
                    && sensors.isAlive()) {
                report();
            }
            sensorsLasted = sensors.isAlive();
            if (sensorsLasted) {
                receiver.runsUntil(startNs + duration.toNanos());
            }
            sensorsLasted &= sensors.finish();
        }
        while (receive() > 0) {
            // The last samples were acknowledged before they were taken.
        }
        return sensorsLasted;
    }

    private void awaitFirstSample() {
        long deadlineNs = EpochClock.nowNs() + START_TIMEOUT_SECONDS * SECOND_NS;
        while (!imuReader.waitForData(START_SLEEP) && !Shutdown.isRequested()) {
            if (!sensors.isAlive() || EpochClock.nowNs() > deadlineNs) {
                throw CommandFailure.notDone("nothing came from the sensors' process: see that loopback is up, and "
                        + "that no firewall drops UDP on it");
            }
        }
    }

    private int receive() {
        return participant.poll() + imuReader.poll(imuHandler, POLL_LIMIT) + frameReader.poll(frameHandler, 1);
    }

    /** Reads the frame where it lies, one pixel of each row. */
    private void onFrame(Frame.View frame, SampleInfo info) {
        long number = frame.number();
        frames.onSample(number, info);
        var pixels = frame.pixels();
        boolean isIntact = pixels.size() == Sensors.FRAME_SIDE * Sensors.FRAME_SIDE;
        for (int row = 0; isIntact && row < Sensors.FRAME_SIDE; row++) {
            isIntact = pixels.get(row * Sensors.FRAME_SIDE + row) == Sensors.shade(number, row);
        }
        damagedFrames += isIntact ? 0 : 1;
    }

    private void report() {
        boolean isWarm = second >= WARM_UP_SECONDS;
        results.begin(Event.PROGRESS).count("second", ++second);
        imus.report(results, isWarm);
        frames.report(results, isWarm);
        results.print();
    }

    private void summarize(String transport) {
        boolean isWarm = second > WARM_UP_SECONDS;
        results.begin(Event.SUMMARY).word("transport", transport);
        imus.summarize(results, isWarm);
        frames.summarize(results, isWarm);
        results.count("lost", imus.lost() + frames.lost())
                .count("damaged", damagedFrames)
                .print();
    }
}
