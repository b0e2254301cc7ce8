package dev.gyre.ros2.tf2;

import dev.gyre.Qos;
import dev.gyre.ros2.QosProfiles;

/** The topics of transforms, with the QoS that tf2_ros gives them. */
final class TfTopics {
    static final String MOVING = "/tf";
    static final String STATIC = "/tf_static";
    static final Qos MOVING_QOS = QosProfiles.DEFAULT.keepLast(100);
    static final Qos STATIC_BROADCASTER_QOS = QosProfiles.LATCHED;
    static final Qos STATIC_LISTENER_QOS = QosProfiles.LATCHED.keepLast(100);

    private TfTopics() {}
}
