package dev.gyre;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/** What a participant announces about itself. */
public interface ParticipantData {
    Guid guid();

    /** The OMG's two bytes for the vendor: {@code 0x0110} is Cyclone DDS, {@code 0x010f} Fast DDS. Gyre sends 0. */
    int vendorId();

    /** The RTPS version, as in {@code 2.5}. */
    String protocolVersion();

    Duration leaseDuration();

    /** Where it takes samples by UDP unicast. */
    List<InetSocketAddress> unicastLocators();

    byte[] userData();
}
