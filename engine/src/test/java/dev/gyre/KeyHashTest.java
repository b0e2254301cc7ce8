package dev.gyre;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.testing.Readings;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import dev.gyre.testing.Track;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keys that Fast DDS 2 hashes otherwise than RTPS 2.5 does. It ends an instance by its hash alone. */
class KeyHashTest {
    private static final String KEY_IN_XCDR1 = "00000001" + "00000000" + "0000000000000002" + "00000003";

    @Test
    void aPeerMayDisposeByTheHashOfXcdr1WithoutHavingSentItBefore() throws NoSuchAlgorithmException {
        ByteBuffer hash = ByteBuffer.wrap(
                MessageDigest.getInstance("MD5").digest(HexFormat.of().parseHex(KEY_IN_XCDR1)));
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var reader = participant.reader(participant.topic(Readings.TOPIC, Track.TYPE), Qos.bestEffort());
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(ScriptedPeer.WRITER, Track.TYPE.name(), _ -> {});

            peer.send(message -> {
                ScriptedPeer.data(
                        message, ScriptedPeer.WRITER, 1, HexFormat.of().parseHex("00000000" + KEY_IN_XCDR1));
                int length = MessageWriter.INSTANCE_STATUS_LENGTH + MessageWriter.SENTINEL_LENGTH;
                message.data(EntityId.UNKNOWN, ScriptedPeer.WRITER, 2, PayloadKind.NONE, length, 0);
                message.instanceStatus(hash.getLong(0), hash.getLong(Long.BYTES), InlineQos.DISPOSED);
                message.sentinel();
            });

            List<InstanceState> states = new ArrayList<>();
            reader.poll((_, info) -> states.add(info.instanceState()), 1);
            assertThat(states).containsExactly(InstanceState.NOT_ALIVE_DISPOSED);
        });
    }

    @Test
    void samplesCarryTheHashThatTheirDisposalWill() {
        Simulation.run(simulation -> {
            Participant participant = simulation.participant();
            var writer = participant.writer(participant.topic(Readings.TOPIC, Track.TYPE), Qos.bestEffort());
            var peer = ScriptedPeer.announced(simulation);
            peer.announceEndpoint(ScriptedPeer.READER, Track.TYPE.name(), _ -> {});

            assertThat(writer.write(new Track())).isEqualTo(WriteResult.WRITTEN);
            simulation.advanceMillis(1);

            assertThat(peer.heard()).containsExactly("DATA 1 with its key hash");
        });
    }
}
