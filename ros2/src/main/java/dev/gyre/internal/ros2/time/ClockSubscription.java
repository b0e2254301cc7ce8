package dev.gyre.internal.ros2.time;

import dev.gyre.DataReader;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.Status;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.rosgraph_msgs.msg.Clock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sets a node's clock from {@code /clock} while {@code use_sim_time} is true. It takes the messages on the listener thread,
 * so time goes on while a callback runs or sleeps.
 */
public final class ClockSubscription implements Consumer<Boolean> {
    /** As rclcpp's. It matches every publisher. */
    private static final Qos QOS = Qos.bestEffort().keepLast(1);

    private final Node node;
    private final LocalClock clock;
    private @Nullable DataReader<Clock.View> reader;

    public ClockSubscription(Node node, LocalClock clock) {
        this.node = node;
        this.clock = clock;
    }

    @Override
    public synchronized void accept(Boolean usesSimTime) {
        if (usesSimTime && reader == null) {
            DataReader<Clock.View> opened = node.subscription("/clock", Clock.TYPE, QOS);
            reader = opened;
            clock.simulate(true);
            SampleHandler<Clock.View> handler = (message, _) -> clock.onClockMessage(Times.toNanos(message.clock()));
            opened.watch(Status.DataAvailable.class, _ -> opened.poll(handler, Integer.MAX_VALUE));
        } else if (!usesSimTime && reader != null) {
            reader.close();
            reader = null;
            clock.simulate(false);
        }
    }
}
