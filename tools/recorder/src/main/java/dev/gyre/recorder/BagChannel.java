package dev.gyre.recorder;

import dev.gyre.Qos;

/** A stream of messages in a bag. A topic has several if its publishers were durable, or differed in QoS or definition. */
public interface BagChannel {
    /** A ROS name such as {@code /imu}, or else a DDS topic's name. */
    String topic();

    /** A ROS type such as {@code sensor_msgs/msg/Imu}, or else a DDS type's name. */
    String type();

    /** The text that defines the type, which is empty if the recorder did not know it. */
    String definition();

    /** What it is played with: the strongest of each policy that its publishers offered. */
    Qos qos();
}
