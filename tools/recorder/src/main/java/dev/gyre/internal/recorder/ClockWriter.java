package dev.gyre.internal.recorder;

import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.rosgraph_msgs.msg.Clock;

/** Publishes a bag's time as ROS's simulated time. */
final class ClockWriter implements AutoCloseable {
    static final String DDS_TOPIC = "rt/clock";

    /** ROS counts seconds in 32 bits. */
    private static final long MAX_TIME_NS = Integer.MAX_VALUE * 1_000_000_000L;

    private final Clock message = new Clock();
    private final DataWriter<Clock, ?> writer;
    private final long periodNs;
    private long lastNs;

    ClockWriter(Participant participant, double hertz) {
        // A reliable offer matches any subscription, and with a depth of 1 it waits for none.
        Qos qos = Qos.reliable().keepLast(1).representations(DataRepresentation.XCDR1);
        writer = participant.writer(
                participant.topic(DDS_TOPIC, Clock.TYPE),
                TypeHashes.announce(qos, TypeDescriptions.hash(Clock.TYPE).orElse("")));
        periodNs = Math.max((long) (1e9 / hertz), 1);
    }

    /** How long it is until the next tick, which is zero or less if that is due. */
    long waitNs() {
        return periodNs - (System.nanoTime() - lastNs);
    }

    void publish(long logTimeNs) {
        // A tick that is a little late does not delay the next.
        long waitNs = waitNs();
        lastNs = waitNs <= 0 && waitNs > -periodNs ? lastNs + periodNs : System.nanoTime();
        Times.set(message.clock, Math.clamp(logTimeNs, 0, MAX_TIME_NS));
        var _ = writer.write(message);
    }

    @Override
    public void close() {
        writer.close();
    }
}
