package dev.gyre.ros2.tf2;

import dev.gyre.DataWriter;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.Times;
import dev.gyre.ros2.geometry_msgs.msg.TransformStamped;
import dev.gyre.ros2.tf2_msgs.msg.TFMessage;
import java.util.List;

/**
 * Publishes the transforms of links that move, on {@code /tf}, allocating nothing. Sending throws {@link
 * IllegalArgumentException}, and sends nothing, for a name or a number that listeners would refuse. It is thread-safe, and
 * closes with its node.
 */
public final class TransformBroadcaster implements AutoCloseable {
    private final TFMessage message = new TFMessage();
    private final TransformStamped single = new TransformStamped();
    private final DataWriter<TFMessage, ?> writer;

    private TransformBroadcaster(Node node) {
        writer = node.publisher(TfTopics.MOVING, TFMessage.TYPE, TfTopics.MOVING_QOS);
    }

    public static TransformBroadcaster open(Node node) {
        return new TransformBroadcaster(node);
    }

    /** Sends the pose of a child frame in its parent at a time. */
    public synchronized void send(String parent, String child, long stampNs, RigidTransform transform) {
        Times.set(single.header.stamp, stampNs);
        single.header.frameId = parent;
        single.childFrameId = child;
        transform.copyTo(single.transform);
        send(single);
    }

    public synchronized void send(TransformStamped transform) {
        message.transforms.clear();
        add(transform);
        write();
    }

    /** Sends several in one message, which costs less and lets them arrive together. */
    public synchronized void send(List<TransformStamped> transforms) {
        message.transforms.clear();
        for (int i = 0; i < transforms.size(); i++) {
            add(transforms.get(i));
        }
        write();
    }

    @Override
    public void close() {
        writer.close();
    }

    private void add(TransformStamped transform) {
        String parent = transform.header.frameId;
        String child = transform.childFrameId;
        Refusal.throwIfAny(Refusal.ofNames(parent, child), parent, child);
        Refusal.throwIfAny(Refusal.ofNumbers(transform.transform), parent, child);
        message.transforms.add(transform);
    }

    private void write() {
        var _ = writer.write(message); // A keep-last publisher always has room.
    }
}
