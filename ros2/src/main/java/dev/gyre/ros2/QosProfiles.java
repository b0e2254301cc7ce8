package dev.gyre.ros2;

import dev.gyre.Qos;
import java.time.Duration;

/** ROS 2's standard profiles. For best-available, see {@link Node#bestAvailableForSubscription}. */
public final class QosProfiles {
    public static final Qos DEFAULT = Qos.reliable().keepLast(10);
    public static final Qos SENSOR_DATA = Qos.bestEffort().keepLast(5);
    public static final Qos SERVICES = DEFAULT;
    public static final Qos PARAMETERS = Qos.reliable().keepLast(1000);
    public static final Qos PARAMETER_EVENTS = PARAMETERS;
    public static final Qos ROSOUT =
            Qos.reliable().transientLocal().keepLast(1000).lifespan(Duration.ofSeconds(10));

    /** The last sample is kept for those who come later, as for a map or a robot's description. */
    public static final Qos LATCHED = Qos.reliable().transientLocal();

    public static final Qos ACTION_STATUS = LATCHED;

    private QosProfiles() {}
}
