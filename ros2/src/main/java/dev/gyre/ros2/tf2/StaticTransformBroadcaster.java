package dev.gyre.ros2.tf2;

import dev.gyre.DataWriter;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.geometry_msgs.msg.TransformStamped;
import dev.gyre.ros2.tf2_msgs.msg.TFMessage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Publishes the transforms of links that do not move, on {@code /tf_static}. For as long as it is open, a listener that
 * starts later gets the last one of each child. Sending throws {@link IllegalArgumentException}, and sends nothing, for
 * what listeners would refuse. It is thread-safe, and closes with its node.
 */
public final class StaticTransformBroadcaster implements AutoCloseable {
    private final Node node;
    private final DataWriter<TFMessage, ?> writer;
    private Map<String, TransformStamped> sentByChild = Map.of();

    private StaticTransformBroadcaster(Node node) {
        this.node = node;
        this.writer = node.publisher(TfTopics.STATIC, TFMessage.TYPE, TfTopics.STATIC_BROADCASTER_QOS);
    }

    public static StaticTransformBroadcaster open(Node node) {
        return new StaticTransformBroadcaster(node);
    }

    /** Sends the pose of a child frame in its parent. */
    public void send(String parent, String child, RigidTransform transform) {
        var message = new TransformStamped();
        node.now(message.header.stamp);
        message.header.frameId = parent;
        message.childFrameId = child;
        transform.copyTo(message.transform);
        send(message);
    }

    public void send(TransformStamped transform) {
        send(List.of(transform));
    }

    public synchronized void send(List<TransformStamped> transforms) {
        var byChild = new LinkedHashMap<>(sentByChild);
        transforms.forEach(transform -> byChild.put(FrameNames.plain(transform.childFrameId), copyOf(transform)));
        byChild.values().forEach(new TransformBuffer()::setStatic); // It refuses what a listener's buffer would.

        // The topic keeps only a publisher's last message, so each has them all.
        var message = new TFMessage();
        message.transforms.addAll(byChild.values());
        var _ = writer.write(message); // A keep-last publisher always has room.
        sentByChild = byChild;
    }

    @Override
    public void close() {
        writer.close();
    }

    private static TransformStamped copyOf(TransformStamped transform) {
        return TransformStamped.TYPE.copyOf(TransformStamped.TYPE.viewOf(transform));
    }
}
