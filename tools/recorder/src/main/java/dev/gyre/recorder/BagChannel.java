package dev.gyre.recorder;

import dev.gyre.Qos;
import java.util.List;

/** A stream of messages in a bag. A topic has several if its publishers were durable, or differed in QoS or definition. */
public interface BagChannel {
    /** A ROS name such as {@code /imu}, or else a DDS topic's name. */
    String topic();

    /** A ROS type such as {@code sensor_msgs/msg/Imu}, or else a DDS type's name. */
    String type();

    /** The text that defines the type, which is empty if the recorder did not know it. */
    String definition();

    /** The language of the definition: usually {@code ros2msg} or {@code omgidl}, or empty if there is none. */
    String definitionEncoding();

    /** How its messages are serialized. Only {@code cdr} can be played. */
    String encoding();

    /** What each of its publishers offered, if the bag says. A history that was not announced is keep-last 10. */
    List<Qos> offers();

    /** What it is played with: the strongest of each policy that its publishers offered. */
    Qos qos();
}
