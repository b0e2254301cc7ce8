package dev.gyre.internal.discovery;

import dev.gyre.internal.transport.UdpAddress;

/** The standard ports of a domain, section 9.6.2.3. */
public record PortMapping(int domain) {
    /** Peers without multicast look no further than this index unless they are configured to. */
    public static final int MAX_PROBED_INDEX = 9;

    private static final int MULTICAST_GROUP = 0xefff_0001; // 239.255.0.1
    private static final int PORT_BASE = 7400;
    private static final int DOMAIN_GAIN = 250;
    private static final int PARTICIPANT_GAIN = 2;
    private static final int UNICAST_OFFSET = 10;
    private static final int MAX_PORT = 0xffff;

    public UdpAddress discoveryGroup() {
        return UdpAddress.of(MULTICAST_GROUP, base());
    }

    public UdpAddress dataGroup() {
        return UdpAddress.of(MULTICAST_GROUP, base() + 1);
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

    private int base() {
        return PORT_BASE + DOMAIN_GAIN * domain;
    }
}
