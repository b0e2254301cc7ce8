package dev.gyre.ros2.tf2;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.DataReader;
import dev.gyre.GuardCondition;
import dev.gyre.SampleHandler;
import dev.gyre.Status;
import dev.gyre.Watch;
import dev.gyre.internal.ros2.time.GroupInternals;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.tf2_msgs.msg.TFMessage;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/**
 * Fills a {@link TransformBuffer} from {@code /tf} and {@code /tf_static}, allocating nothing once its frames' histories
 * are full. It runs on the participant's listener thread and needs no executor, so a callback may wait for a transform.
 * When the node's time goes back or changes its source, it {@linkplain TransformBuffer#clear clears} the buffer.
 *
 * <p>It is thread-safe, and closes with its node.
 */
public final class TransformListener implements AutoCloseable {
    private final GroupInternals node;
    private final TransformBuffer buffer;
    private final TransformReceiver receiver;
    private final DataReader<TFMessage.View> moving;
    private final DataReader<TFMessage.View> statics;

    private TransformListener(Node node, TransformBuffer buffer) {
        this.node = GroupInternals.of(node);
        this.buffer = buffer;
        this.receiver = new TransformReceiver(node, buffer);
        this.moving = node.subscription(TfTopics.MOVING, TFMessage.TYPE, TfTopics.MOVING_QOS);
        this.statics = node.subscription(TfTopics.STATIC, TFMessage.TYPE, TfTopics.STATIC_LISTENER_QOS);
    }

    public static TransformListener open(Node node) {
        return open(node, new TransformBuffer());
    }

    public static TransformListener open(Node node, TransformBuffer buffer) {
        var listener = new TransformListener(node, buffer);
        listener.node.clock().follow(listener.receiver);
        listener.listen(listener.statics, true);
        listener.listen(listener.moving, false);
        return listener;
    }

    public TransformBuffer buffer() {
        return buffer;
    }

    /**
     * Waits until a lookup would succeed. The timeout is by the node's clock, and the wait ends early as {@linkplain
     * dev.gyre.ros2.NodeClock that clock's} do. It allocates only if it has to wait.
     *
     * @return false if the transform is still missing, in which case {@link TransformBuffer#lookup} says why
     */
    @CheckReturnValue
    public boolean waitFor(CharSequence target, CharSequence source, long timeNs, Duration timeout) {
        if (buffer.canTransform(target, source, timeNs)) {
            return true;
        }
        String to = target.toString(); // Another thread reads these, maybe after the caller has reused a builder.
        String from = source.toString();
        return await(() -> buffer.canTransform(to, from, timeNs), timeout);
    }

    /** Waits for a lookup across time. */
    @CheckReturnValue
    public boolean waitFor(
            CharSequence target,
            long targetNs,
            CharSequence source,
            long sourceNs,
            CharSequence fixed,
            Duration timeout) {
        if (buffer.canTransform(target, targetNs, source, sourceNs, fixed)) {
            return true;
        }
        String to = target.toString();
        String from = source.toString();
        String through = fixed.toString();
        return await(() -> buffer.canTransform(to, targetNs, from, sourceNs, through), timeout);
    }

    /** The transforms that arrived and were not stored. The node's log has the reason, once for each frame and fault. */
    public long refused() {
        return receiver.refused();
    }

    /** Stops listening, and ends any wait. The buffer keeps what it has. */
    @Override
    public void close() {
        moving.close();
        statics.close();
        node.clock().unfollow(receiver);
        buffer.listeners.tell();
    }

    private void listen(DataReader<TFMessage.View> reader, boolean isStatic) {
        SampleHandler<TFMessage.View> handler = (message, _) -> receiver.onMessage(message, isStatic);
        reader.watch(Status.DataAvailable.class, _ -> reader.poll(handler, Integer.MAX_VALUE));
    }

    private boolean await(BooleanSupplier isThere, Duration timeout) {
        if (moving.isClosed()) {
            return false;
        }
        GuardCondition isOver = node.parts().endpoints().participant().guardCondition();
        Runnable check = () -> {
            if (moving.isClosed() || isThere.getAsBoolean()) {
                isOver.set(true);
            }
        };
        try (Watch _ = buffer.listeners.add(check)) {
            check.run();
            node.clock().await(isOver, timeout);
        }
        return isThere.getAsBoolean();
    }
}
