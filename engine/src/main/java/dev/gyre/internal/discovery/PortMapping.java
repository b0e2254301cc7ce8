package dev.gyre.internal.discovery;

import dev.gyre.internal.transport.UdpAddress;
import java.util.List;

/** The standard ports of a domain, section 9.6.2.3. */
public record PortMapping(int domain, boolean isIpv6) {
    /** How many of a host's participants are looked for without multicast. ROS 2 uses the indices 0 to 32. */
    public static final int PROBED_INDICES = 33;

    private static final int MULTICAST_GROUP = 0xefff_0001; // 239.255.0.1
    private static final long IPV6_GROUP_LOW = 0xffff_efff_0001L;
    private static final long LINK_SCOPE = 0xff02L << 48;
    private static final long FAST_DDS_SCOPE = 0xff1eL << 48;
    private static final int PORT_BASE = 7400;
    private static final int DOMAIN_GAIN = 250;
    private static final int PARTICIPANT_GAIN = 2;
    private static final int UNICAST_OFFSET = 10;
    private static final int MAX_PORT = 0xffff;

    public PortMapping(int domain) {
        this(domain, false);
    }

    public UdpAddress discoveryGroup() {
        return group(base());
    }

    /** The standard names no IPv6 group. Gyre's is Cyclone DDS's, and Fast DDS answers if it is called on its own. */
    public List<UdpAddress> announcementGroups() {
        return isIpv6
                ? List.of(discoveryGroup(), UdpAddress.of(FAST_DDS_SCOPE, IPV6_GROUP_LOW, 0, base()))
                : List.of(discoveryGroup());
    }

    public UdpAddress dataGroup() {
        return group(base() + 1);
    }

    public int discoveryPort(int participantIndex) {
        return base() + UNICAST_OFFSET + PARTICIPANT_GAIN * participantIndex;
    }

    public int dataPort(int participantIndex) {
        return discoveryPort(participantIndex) + 1;
    }

    /** The indices whose ports are valid and not the next domain's. */
    public int participantIndices() {
        return (Math.min(DOMAIN_GAIN, MAX_PORT + 1 - base()) - UNICAST_OFFSET) / PARTICIPANT_GAIN;
    }

    private UdpAddress group(int port) {
        return isIpv6 ? UdpAddress.of(LINK_SCOPE, IPV6_GROUP_LOW, 0, port) : UdpAddress.of(MULTICAST_GROUP, port);
    }

    private int base() {
        return PORT_BASE + DOMAIN_GAIN * domain;
    }
}
