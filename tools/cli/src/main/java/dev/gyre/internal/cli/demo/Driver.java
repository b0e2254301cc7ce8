package dev.gyre.internal.cli.demo;

import dev.gyre.DataWriter;
import dev.gyre.WriteOptions;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cli.common.EpochClock;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.Timer;
import dev.gyre.ros2.builtin_interfaces.msg.Time;
import java.time.Duration;

/**
 * A node that builds a sensor's samples in loans, at its rate.
 *
 * @param <B> the builder of a sample
 */
final class Driver<B> {
    /**
     * Fills in a sample, whose number is the sequence number that it will have.
     *
     * @param <B> its builder
     */
    @FunctionalInterface
    interface Reading<B> {
        void build(B sample, Time stamp, long number);
    }

    /** A sensor buffers a tenth of a second, as a real one's FIFO would, for a timer that comes late. */
    private static final int BUFFERS_PER_SECOND = 10;

    private final Node node;
    private final DataWriter<?, B> publisher;
    private final int maxBytes;
    private final int maxBuffered;
    private final Reading<B> reading;
    private final Timer timer;
    private final Time stamp = new Time();
    private final WriteOptions options = new WriteOptions();
    private long published;
    private long missedBefore;

    private Driver(Node node, Sensor sensor, DataType<?, ?, B> type, int maxBytes, Reading<B> reading) {
        this.node = node;
        this.publisher = node.publisher(sensor.topic(), type, Robot.QOS);
        this.maxBytes = maxBytes;
        this.maxBuffered = sensor.rate() / BUFFERS_PER_SECOND;
        this.reading = reading;
        this.timer = node.timer(Duration.ofSeconds(1).dividedBy(sensor.rate()), this::onTimer);
    }

    /** The node publishes once an executor spins it. */
    static <B> Node start(
            Ros ros, String name, Sensor sensor, DataType<?, ?, B> type, int maxBytes, Reading<B> reading) {
        return new Driver<>(ros.node(name, Robot.NODE), sensor, type, maxBytes, reading).node;
    }

    private void onTimer() {
        long buffered = Math.min(timer.missed() - missedBefore, maxBuffered);
        missedBefore = timer.missed();
        for (long i = 0; i <= buffered; i++) {
            publish();
        }
    }

    /** While a subscriber is so far behind that the history is full, the rate falls. */
    private void publish() {
        try (var loan = publisher.loan(maxBytes)) {
            reading.build(loan.builder(), node.now(stamp), published + 1);
            if (loan.publish(options.sourceTimestampNs(EpochClock.nowNs())) == WriteResult.WRITTEN) {
                published++;
            }
        }
    }
}
