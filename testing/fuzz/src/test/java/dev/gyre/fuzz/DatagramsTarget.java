package dev.gyre.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.Metrics;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.codec.Pid;
import dev.gyre.testing.Medium;
import dev.gyre.testing.ScriptedPeer;
import dev.gyre.testing.Simulation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Datagrams from a matched peer, to a whole participant on the simulator. No agent may throw or keep busy. An input is
 * a run of datagrams, each after two bytes of length and one that gives the socket and the pause that follows.
 */
final class DatagramsTarget implements Target {
    private static final int PREFIX_LENGTH = 3;
    private static final int MAX_DATAGRAMS = 32;
    private static final int TO_DISCOVERY = 0x80;
    private static final int PAUSE_MILLIS = 0x1f;

    /** In the 300 ms that follow, a spinning agent would make 300,000. */
    private static final int MAX_CYCLES = 10_000;

    private final Logger log = Logger.getLogger("dev.gyre");

    DatagramsTarget() {
        log.setLevel(Level.SEVERE);
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        Simulation.runOver(Medium.UDP, simulation -> {
            var conversation = new Conversation(simulation);
            ScriptedPeer peer = matchedPeer(simulation);
            for (var script : Scripts.of(peer, conversation.durableWriter())) {
                seeds.add(input(peer, script, 1));
                seeds.add(input(peer, script, TO_DISCOVERY | 1));
            }
        });
        return seeds;
    }

    @Override
    public boolean run(byte[] input) {
        var isAccepted = new AtomicBoolean();
        Simulation.runOver(Medium.UDP, simulation -> {
            var conversation = new Conversation(simulation);
            ScriptedPeer peer = matchedPeer(simulation);
            conversation.work();
            ByteBuffer in = ByteBuffer.wrap(input);
            for (int i = 0; i < MAX_DATAGRAMS && in.remaining() > PREFIX_LENGTH; i++) {
                int length = in.getChar();
                int manner = in.get();
                byte[] datagram = new byte[Math.min(length, in.remaining())];
                in.get(datagram);
                peer.sendBytes(
                        (manner & TO_DISCOVERY) == 0 ? ScriptedPeer.DATA_SOCKET : ScriptedPeer.DISCOVERY_SOCKET,
                        datagram);
                simulation.advanceMillis(manner & PAUSE_MILLIS);
            }
            conversation.work();

            long cycles = simulation.cycles();
            simulation.advanceMillis(300);
            assertThat(simulation.cycles() - cycles).as("duty cycles").isLessThan(MAX_CYCLES);
            conversation.work();
            Metrics metrics = conversation.participant.metrics();
            assertThat(metrics.count(Counter.ERRORS)).as("errors").isZero();
            isAccepted.set(
                    metrics.count(Counter.DATAGRAMS_MALFORMED) + metrics.count(Counter.ANNOUNCEMENTS_REJECTED) == 0);
        });
        return isAccepted.get();
    }

    private static ScriptedPeer matchedPeer(Simulation simulation) {
        var peer = new ScriptedPeer(simulation, 0x0199, false);
        peer.announce(_ -> {});
        peer.announceEndpoint(ScriptedPeer.WRITER, _ -> {});
        peer.announceEndpoint(Scripts.GROUP_WRITER, out -> {
            out.parameter(Pid.PRESENTATION).putInt(2).putOctet(1).putOctet(1);
            out.parameter(Pid.GROUP_GUID).putOctets8(0).putOctets8(0x108);
        });
        peer.announceEndpoint(Scripts.OWNING_WRITER, out -> {
            out.parameter(Pid.OWNERSHIP).putInt(1);
            out.parameter(Pid.DESTINATION_ORDER).putInt(1);
            out.parameter(Pid.DEADLINE).putDurationNs(1_000_000);
            out.parameter(Pid.LIFESPAN).putDurationNs(100_000_000);
            out.parameter(Pid.LIVELINESS).putInt(2).putDurationNs(100_000_000);
        });
        peer.announceEndpoint(ScriptedPeer.READER, out -> {
            ScriptedPeer.reliable(out);
            out.parameter(Pid.DURABILITY).putInt(1);
        });
        peer.announceEndpoint(ScriptedPeer.OTHER_READER, ScriptedPeer::reliable);
        return peer;
    }

    private static byte[] input(ScriptedPeer peer, List<Consumer<MessageWriter>> script, int manner) {
        ByteBuffer input = ByteBuffer.allocate(1 << 12);
        for (Consumer<MessageWriter> submessages : script) {
            byte[] bytes = new byte[input.capacity()];
            var message = new MessageWriter(new UnsafeBuffer(bytes), ByteOrder.LITTLE_ENDIAN);
            message.header(peer.guid().high(), peer.guid().low());
            submessages.accept(message);
            input.putChar((char) message.position()).put((byte) manner).put(bytes, 0, message.position());
        }
        return Arrays.copyOf(input.array(), input.position());
    }
}
