package dev.gyre.internal.doctor;

import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.internal.discovery.TypeHash;
import java.util.Map;
import java.util.Optional;

/** What a framework above DDS, such as ROS, calls things. Without one they go by their DDS names. */
public interface Labels {
    Labels DDS = new Labels() {};

    default String topic(String ddsName) {
        return '"' + ddsName + '"';
    }

    default String type(String ddsName) {
        return ddsName;
    }

    /** The node of each endpoint that is known to have one. */
    default Map<Guid, String> nodes() {
        return Map.of();
    }

    /** What tells two definitions of one type apart. */
    default Optional<String> typeHash(EndpointData endpoint) {
        return TypeHash.announcedIn(endpoint.qos());
    }

    /** Where the definitions of endpoints that have a {@link #typeHash} come from. */
    default Outlines outlines(Participant participant) {
        return Outlines.byTypeLookup(participant);
    }

    /** Whether it is usual for a topic to have only one end, as a service has until it is called. */
    default boolean isOnStandby(String ddsName) {
        return false;
    }
}
