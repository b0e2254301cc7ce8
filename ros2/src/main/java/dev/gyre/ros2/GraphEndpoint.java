package dev.gyre.ros2;

import dev.gyre.EndpointData;
import java.util.Optional;

/** A publisher, a subscription, a server or a client. */
public interface GraphEndpoint {
    /** Of its topic or service. */
    String name();

    String type();

    /** Empty for Humble, and for programs that are not ROS. */
    Optional<String> typeHash();

    /** The full name of its node. Empty for a program that is not ROS, and until the node has said so. */
    Optional<String> node();

    /** As DDS announces it, with its GUID and its QoS. For a service, this is the end that requests pass through. */
    EndpointData data();
}
