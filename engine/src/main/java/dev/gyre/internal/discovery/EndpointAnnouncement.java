package dev.gyre.internal.discovery;

import dev.gyre.EndpointData;
import dev.gyre.GroupQos;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.pool.Variant;
import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * DiscoveredWriterData or DiscoveredReaderData, section 8.5.4.4.
 *
 * @param group its publisher or subscriber, or else its participant
 * @param locators empty if the participant's apply
 */
record EndpointAnnouncement(
        Guid guid,
        boolean isWriter,
        String topicName,
        String typeName,
        Qos qos,
        Guid group,
        GroupQos groupQos,
        ByteBuffer topicDataOctets,
        Locators locators,
        TypeAnnouncement type,
        OtherParameters others)
        implements EndpointData {
    /** Gyre's own parameter, which says that the endpoint ignores type hashes, so that both ends come to one verdict. */
    private static final int IGNORES_TYPE_HASH = 0x8033;

    EndpointAnnouncement {
        topicName = Interner.COMMON.intern(topicName);
        typeName = Interner.COMMON.intern(typeName);
        qos = Interner.COMMON.intern(qos);
        group = Interner.COMMON.intern(group);
        groupQos = Interner.COMMON.intern(groupQos);
        topicDataOctets = Interner.COMMON.intern(topicDataOctets);
        locators = locators.isEmpty() ? Locators.NONE : locators;
        type = Interner.COMMON.intern(type);
    }

    static EndpointAnnouncement read(ParameterList parameters, boolean isWriter) {
        return read(parameters, isWriter, null);
    }

    static EndpointAnnouncement read(ParameterList parameters, boolean isWriter, @Nullable Variant variant) {
        parameters.requireUnderstood(Set.of());
        Guid guid = Guids.read(parameters.require(Pid.ENDPOINT_GUID));
        parameters.skip(Pid.PARTICIPANT_GUID); // The endpoint's GUID says the same.
        // Other vendors may use the same id.
        boolean ignoresTypeHash = Guids.vendorIdOf(guid) == Rtps.VENDOR_GYRE
                && parameters.find(IGNORES_TYPE_HASH).isPresent();
        return new EndpointAnnouncement(
                guid,
                isWriter,
                parameters.require(Pid.TOPIC_NAME).readString(),
                parameters.require(Pid.TYPE_NAME).readString(),
                QosParameters.read(parameters, isWriter, variant == Variant.NANOSECOND_DURATIONS)
                        .ignoreTypeHash(ignoresTypeHash),
                parameters
                        .find(Pid.GROUP_GUID)
                        .map(value -> guid.withEntityId(Guids.read(value).entityId()))
                        .orElse(guid.participant()),
                QosParameters.readGroup(parameters),
                ByteBuffer.wrap(QosParameters.readOctets(parameters, Pid.TOPIC_DATA)),
                Locators.read(parameters, Pid.UNICAST_LOCATOR, Pid.MULTICAST_LOCATOR),
                TypeAnnouncement.read(parameters, guid, variant),
                OtherParameters.leftIn(parameters));
    }

    @Override
    @SuppressWarnings("ByteBufferBackingArray") // It always wraps a whole array.
    public byte[] topicData() {
        return topicDataOctets.array().clone();
    }

    @Override
    public String toString() {
        return "%s %s on %s of %s, %s".formatted(isWriter ? "Writer" : "Reader", guid, topicName, typeName, qos);
    }

    byte[] encode() {
        return encode(null);
    }

    /** For a peer that needs some variant, or none. */
    byte[] encode(@Nullable Variant variant) {
        ParameterListWriter out = Guids.beginPayload(Pid.ENDPOINT_GUID, guid);
        Guids.write(out, Pid.PARTICIPANT_GUID, guid.participant());
        if (!group.equals(guid.participant())) {
            Guids.write(out, Pid.GROUP_GUID, group);
        }
        out.parameter(Pid.TOPIC_NAME).putString(topicName);
        out.parameter(Pid.TYPE_NAME).putString(typeName);
        QosParameters.write(out, qos, isWriter, variant == Variant.NANOSECOND_DURATIONS);
        QosParameters.write(out, groupQos);
        QosParameters.writeOctets(out, Pid.TOPIC_DATA, topicData());
        if (qos.ignoreTypeHash()) {
            out.parameter(IGNORES_TYPE_HASH).putInt(1);
        }
        type.write(out, variant);
        return out.finish();
    }
}
