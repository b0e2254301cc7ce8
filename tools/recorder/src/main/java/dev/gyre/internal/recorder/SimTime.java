package dev.gyre.internal.recorder;

import dev.gyre.DataReader;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.Status;
import dev.gyre.WaitSet;
import dev.gyre.internal.metrics.Log;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.rosgraph_msgs.msg.Clock;
import java.util.function.LongUnaryOperator;

/**
 * Turns the time at which a message was received into the simulated time that {@code /clock} had told by then. A message
 * may be written long after it came, so the recent ticks are kept.
 */
final class SimTime implements LongUnaryOperator, AutoCloseable {
    /** More than a minute of a clock at 1 kHz. */
    private static final int TICKS = 1 << 16;

    private final long[] receivedNs = new long[TICKS];
    private final long[] simulatedNs = new long[TICKS];
    private final SampleHandler<Clock.View> onTick = this::onTick;
    private final DataReader<Clock.View> reader;
    private long count;
    private boolean hasGoneBack;

    SimTime(Participant participant, WaitSet waitSet) {
        // Best effort matches every publisher, as in rclcpp.
        reader = participant.reader(
                participant.topic("rt/clock", Clock.TYPE), Qos.bestEffort().keepLast(4096));
        waitSet.attach(reader.condition(Status.DataAvailable.class));
    }

    /** Takes the ticks that have come, and returns whether there has ever been one. */
    boolean poll() {
        if (!reader.isClosed()) {
            reader.poll(onTick, TICKS);
        }
        return count > 0;
    }

    /** Before the oldest tick that is kept, it gives that one. */
    @Override
    public long applyAsLong(long receptionNs) {
        poll();
        long low = Math.max(0, count - TICKS);
        long high = count - 1;
        while (low < high) {
            long middle = (low + high + 1) >>> 1;
            if (receivedNs[indexOf(middle)] <= receptionNs) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return simulatedNs[indexOf(low)];
    }

    @Override
    public void close() {
        reader.close();
    }

    private void onTick(Clock.View tick, SampleInfo info) {
        long timeNs = Math.max(0, Times.toNanos(tick.clock()));
        long receptionNs = info.receptionTimestampNs();
        if (count > 0) {
            receptionNs = Math.max(receptionNs, receivedNs[indexOf(count - 1)]);
            if (timeNs < simulatedNs[indexOf(count - 1)] && !hasGoneBack) {
                hasGoneBack = true;
                Log.warning("/clock went back. A bag plays in the order of log time, so what follows will be mixed with"
                        + " what came before");
            }
        }
        receivedNs[indexOf(count)] = receptionNs;
        simulatedNs[indexOf(count)] = timeNs;
        count++;
    }

    private static int indexOf(long tick) {
        return (int) (tick % TICKS);
    }
}
