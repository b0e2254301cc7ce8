package dev.gyre.internal.discovery;

import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.Pid;
import java.util.Set;

/**
 * DiscoveredWriterData or DiscoveredReaderData, section 8.5.4.4. Type information is not read: types match by name.
 *
 * @param locators empty if the participant's apply
 */
record EndpointAnnouncement(
        Guid guid, boolean isWriter, String topicName, String typeName, Qos qos, FixedPolicies fixed, Locators locators)
        implements EndpointData {

    static EndpointAnnouncement read(ParameterList parameters, boolean isWriter) {
        parameters.requireUnderstood(Set.of());
        return new EndpointAnnouncement(
                Guids.read(parameters.require(Pid.ENDPOINT_GUID)),
                isWriter,
                parameters.require(Pid.TOPIC_NAME).readString(),
                parameters.require(Pid.TYPE_NAME).readString(),
                QosParameters.read(parameters, isWriter),
                FixedPolicies.read(parameters),
                Locators.read(parameters, Pid.UNICAST_LOCATOR, Pid.MULTICAST_LOCATOR));
    }

    @Override
    public String toString() {
        return "%s %s on %s of %s, %s".formatted(isWriter ? "Writer" : "Reader", guid, topicName, typeName, qos);
    }

    byte[] encode() {
        ParameterListWriter out = Guids.beginPayload(Pid.ENDPOINT_GUID, guid);
        Guids.write(out, Pid.PARTICIPANT_GUID, guid.participant());
        out.parameter(Pid.TOPIC_NAME).putString(topicName);
        out.parameter(Pid.TYPE_NAME).putString(typeName);
        QosParameters.write(out, qos);
        return out.finish();
    }
}
