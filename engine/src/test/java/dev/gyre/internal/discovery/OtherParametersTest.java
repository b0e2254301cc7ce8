package dev.gyre.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Guid;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.codec.Pid;
import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OtherParametersTest {
    private static final Guid WRITER =
            new Guid(0x0110_0000_0000_0001L, 1L << 32).withEntityId(EntityId.writer(1, true));
    private static final int SECURITY_INFO = 0x1004;
    private static final int VENDORS_OWN = 0x8123;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAnnouncementKeepsWhatDiscoveryDoesNotInterpret(boolean isBigEndian) {
        ParameterListWriter out = endpoint(isBigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        out.parameter(SECURITY_INFO).putInt(0x8000_0021);
        out.parameter(Pid.OWNERSHIP_STRENGTH).putInt(7);
        out.parameter(VENDORS_OWN).putString("camera");

        OtherParameters others = read(out).others();

        assertThat(others.find(SECURITY_INFO).map(ParameterValue::readInt)).hasValue(0x8000_0021);
        assertThat(others.find(VENDORS_OWN).map(ParameterValue::readString)).hasValue("camera");
        assertThat(others.find(Pid.OWNERSHIP_STRENGTH)).isEmpty();
        assertThat(others.find(Pid.TOPIC_NAME)).isEmpty();
    }

    @Test
    void nothingIsKeptOfPaddingOrOfWhatTheGuidSays() {
        ParameterListWriter out = endpoint(ByteOrder.LITTLE_ENDIAN);
        Guids.write(out, Pid.PARTICIPANT_GUID, WRITER.participant());
        out.parameter(Pid.PAD).putInt(0);

        assertThat(read(out).others()).isSameAs(OtherParameters.NONE);
    }

    private static ParameterListWriter endpoint(ByteOrder order) {
        ParameterListWriter out = Guids.write(new ParameterListWriter(order), Pid.ENDPOINT_GUID, WRITER);
        out.parameter(Pid.TOPIC_NAME).putString("topic");
        out.parameter(Pid.TYPE_NAME).putString("Type");
        return out;
    }

    private static EndpointAnnouncement read(ParameterListWriter out) {
        byte[] payload = out.finish();
        return EndpointAnnouncement.read(new ParameterList(new UnsafeBuffer(payload), 0, payload.length), true);
    }
}
