package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.TopicData;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.Rtps;
import java.nio.ByteBuffer;
import java.util.Set;

/** DiscoveredTopicData, section 8.5.4.4. */
record TopicAnnouncement(Guid guid, String name, String typeName, ByteBuffer topicDataOctets) implements TopicData {
    TopicAnnouncement {
        name = Interner.COMMON.intern(name);
        typeName = Interner.COMMON.intern(typeName);
        topicDataOctets = Interner.COMMON.intern(topicDataOctets);
    }

    static int keyParameterId(int vendorId) {
        return vendorId == Rtps.VENDOR_CYCLONE ? Pid.CYCLONE_TOPIC_GUID : Pid.ENDPOINT_GUID;
    }

    static TopicAnnouncement read(ParameterList parameters, int vendorId) {
        parameters.requireUnderstood(Set.of());
        return new TopicAnnouncement(
                Guids.read(parameters.require(keyParameterId(vendorId))),
                parameters.require(Pid.TOPIC_NAME).readString(),
                parameters.require(Pid.TYPE_NAME).readString(),
                ByteBuffer.wrap(QosParameters.readOctets(parameters, Pid.TOPIC_DATA)));
    }

    @Override
    @SuppressWarnings("ByteBufferBackingArray") // It always wraps a whole array.
    public byte[] topicData() {
        return topicDataOctets.array().clone();
    }

    byte[] encode() {
        ParameterListWriter out = Guids.beginPayload(Pid.ENDPOINT_GUID, guid);
        out.parameter(Pid.TOPIC_NAME).putString(name);
        out.parameter(Pid.TYPE_NAME).putString(typeName);
        QosParameters.writeOctets(out, Pid.TOPIC_DATA, topicData());
        return out.finish();
    }
}
