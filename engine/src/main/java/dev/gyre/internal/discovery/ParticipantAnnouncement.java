package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.ParticipantData;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.pool.Variant;
import dev.gyre.internal.shm.ring.SharingOffer;
import dev.gyre.internal.transport.UdpAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * SPDPdiscoveredParticipantData, section 8.5.3.2.
 *
 * @param receiveBufferLength of its data socket, or 0 if it does not say
 */
record ParticipantAnnouncement(
        Guid guid,
        int vendorId,
        int minorVersion,
        int domain,
        String domainTag,
        Locators metatraffic,
        Locators data,
        int builtinEndpoints,
        long leaseNs,
        ByteBuffer userDataOctets,
        int receiveBufferLength,
        SharingOffer sharing,
        UdpFallbacks fallbacks,
        SlowLinks slowLinks,
        @Nullable Variant variant,
        OtherParameters others)
        implements ParticipantData {

    private static final long DEFAULT_LEASE_NS = TimeUnit.SECONDS.toNanos(100);
    private static final String RECEIVE_BUFFER_PROPERTY = "gyre.receive_buffer";
    private static final String SHARED_MEMORY_PROPERTY = "gyre.shared_memory";

    /** A parameter that is absent takes its value from the message, or from the receiver's own domain. */
    static ParticipantAnnouncement read(ParameterList parameters, Receiver receiver, int ownDomain) {
        parameters.requireUnderstood(Set.of(Pid.DOMAIN_TAG));
        int vendorId = parameters
                .find(Pid.VENDOR_ID)
                .map(ParticipantAnnouncement::readPair)
                .orElse(receiver.sourceVendorId());
        int minorVersion = parameters
                .find(Pid.PROTOCOL_VERSION)
                .map(v -> readPair(v) & 0xff)
                .orElse(receiver.sourceMinorVersion());
        boolean hasMore = vendorId == Rtps.VENDOR_GYRE
                && parameters.find(Pid.GYRE_DEFAULT_UNICAST_LOCATOR).isPresent();
        // With Gyre's fuller lists the standard ones say nothing more, and differ from one interface to the next.
        parameters.skip(Pid.METATRAFFIC_UNICAST_LOCATOR);
        parameters.skip(Pid.DEFAULT_UNICAST_LOCATOR);
        int metatrafficId = hasMore ? Pid.GYRE_METATRAFFIC_UNICAST_LOCATOR : Pid.METATRAFFIC_UNICAST_LOCATOR;
        int dataId = hasMore ? Pid.GYRE_DEFAULT_UNICAST_LOCATOR : Pid.DEFAULT_UNICAST_LOCATOR;
        return new ParticipantAnnouncement(
                Guids.read(parameters.require(Pid.PARTICIPANT_GUID)).participant(),
                vendorId,
                minorVersion,
                parameters.find(Pid.DOMAIN_ID).map(ParameterValue::readInt).orElse(ownDomain),
                parameters.find(Pid.DOMAIN_TAG).map(ParameterValue::readString).orElse(""),
                Locators.read(parameters, metatrafficId, Pid.METATRAFFIC_MULTICAST_LOCATOR),
                Locators.read(parameters, dataId, Pid.DEFAULT_MULTICAST_LOCATOR),
                parameters
                        .find(Pid.BUILTIN_ENDPOINT_SET)
                        .map(ParameterValue::readInt)
                        .orElse(0),
                parameters
                        .find(Pid.PARTICIPANT_LEASE_DURATION)
                        .map(v ->
                                QosParameters.readDurationNs(v, Vendors.hasLeaseInNanoseconds(vendorId, minorVersion)))
                        .orElse(DEFAULT_LEASE_NS),
                ByteBuffer.wrap(QosParameters.readOctets(parameters, Pid.USER_DATA)),
                readReceiveBufferLength(parameters, vendorId),
                readProperty(parameters, vendorId, SHARED_MEMORY_PROPERTY)
                        .map(SharingOffer::new)
                        .orElse(SharingOffer.NONE),
                vendorId == Rtps.VENDOR_GYRE ? UdpFallbacks.read(parameters) : UdpFallbacks.NONE,
                vendorId == Rtps.VENDOR_GYRE ? SlowLinks.read(parameters) : SlowLinks.NONE,
                Vendors.variantOf(vendorId, parameters),
                OtherParameters.leftIn(parameters));
    }

    ParticipantAnnouncement withUserData(byte[] userData) {
        return with(metatraffic, data, ByteBuffer.wrap(userData), fallbacks, slowLinks);
    }

    ParticipantAnnouncement withLocators(Locators newMetatraffic, Locators newData) {
        return with(newMetatraffic, newData, userDataOctets, fallbacks, slowLinks);
    }

    ParticipantAnnouncement withFallbacks(UdpFallbacks newFallbacks) {
        return with(metatraffic, data, userDataOctets, newFallbacks, slowLinks);
    }

    ParticipantAnnouncement withSlowLinks(SlowLinks newSlowLinks) {
        return with(metatraffic, data, userDataOctets, fallbacks, newSlowLinks);
    }

    /** Other vendors read only the offered addresses. To Gyre it is the same announcement whichever those are. */
    byte[] encode(Predicate<InetAddress> isOffered) {
        ParameterListWriter out = Guids.beginPayload(Pid.PARTICIPANT_GUID, guid);
        out.parameter(Pid.PROTOCOL_VERSION).putOctet(Rtps.MAJOR_VERSION).putOctet(minorVersion);
        out.parameter(Pid.VENDOR_ID).putOctet(vendorId >> 8).putOctet(vendorId);
        out.parameter(Pid.DOMAIN_ID).putInt(domain);
        if (!domainTag.isEmpty()) {
            out.parameter(Pid.DOMAIN_TAG).putString(domainTag);
        }
        metatraffic.keep(isOffered).write(out, Pid.METATRAFFIC_UNICAST_LOCATOR, Pid.METATRAFFIC_MULTICAST_LOCATOR);
        data.keep(isOffered).write(out, Pid.DEFAULT_UNICAST_LOCATOR, Pid.DEFAULT_MULTICAST_LOCATOR);
        if (!data.keep(isOffered).equals(data)) {
            metatraffic.writeUnicast(out, Pid.GYRE_METATRAFFIC_UNICAST_LOCATOR);
            data.writeUnicast(out, Pid.GYRE_DEFAULT_UNICAST_LOCATOR);
        }
        out.parameter(Pid.BUILTIN_ENDPOINT_SET).putInt(builtinEndpoints);
        out.parameter(Pid.PARTICIPANT_LEASE_DURATION).putDurationNs(leaseNs);
        QosParameters.writeOctets(out, Pid.USER_DATA, userData());
        out.parameter(Pid.PROPERTY_LIST)
                .putInt(2)
                .putString(RECEIVE_BUFFER_PROPERTY)
                .putString(Integer.toString(receiveBufferLength))
                .putString(SHARED_MEMORY_PROPERTY)
                .putString(sharing.text());
        fallbacks.write(out);
        slowLinks.write(out);
        return out.finish();
    }

    @Override
    public String protocolVersion() {
        return Rtps.MAJOR_VERSION + "." + minorVersion;
    }

    @Override
    public Duration leaseDuration() {
        return Duration.ofNanos(leaseNs);
    }

    @Override
    public List<InetSocketAddress> unicastLocators() {
        return data.unicast().stream().map(UdpAddress::socketAddress).toList();
    }

    @Override
    @SuppressWarnings("ByteBufferBackingArray") // It always wraps a whole array.
    public byte[] userData() {
        return userDataOctets.array().clone();
    }

    @Override
    public String toString() {
        return "Participant %s of vendor %04x at %s".formatted(guid, vendorId, data.unicast());
    }

    private ParticipantAnnouncement with(
            Locators newMetatraffic,
            Locators newData,
            ByteBuffer newUserData,
            UdpFallbacks newFallbacks,
            SlowLinks newSlowLinks) {
        return new ParticipantAnnouncement(
                guid,
                vendorId,
                minorVersion,
                domain,
                domainTag,
                newMetatraffic,
                newData,
                builtinEndpoints,
                leaseNs,
                newUserData,
                receiveBufferLength,
                sharing,
                newFallbacks,
                newSlowLinks,
                variant,
                others);
    }

    private static int readPair(ParameterValue value) {
        return value.readOctet() << 8 | value.readOctet();
    }

    private static int readReceiveBufferLength(ParameterList parameters, int vendorId) {
        if (vendorId == Rtps.VENDOR_CYCLONE) {
            return parameters
                    .find(Pid.CYCLONE_RECEIVE_BUFFER_SIZE)
                    .map(ParameterValue::readInt)
                    .orElse(0);
        }
        return readProperty(parameters, vendorId, RECEIVE_BUFFER_PROPERTY)
                .filter(value -> value.matches("[0-9]{1,9}"))
                .map(Integer::valueOf)
                .orElse(0);
    }

    private static Optional<String> readProperty(ParameterList parameters, int vendorId, String name) {
        Optional<ParameterValue> list = parameters.find(Pid.PROPERTY_LIST);
        if (vendorId == Rtps.VENDOR_GYRE && list.isPresent()) {
            for (var property : list.get().readSequence(v -> Map.entry(v.readString(), v.readString()))) {
                if (property.getKey().equals(name)) {
                    return Optional.of(property.getValue());
                }
            }
        }
        return Optional.empty();
    }
}
