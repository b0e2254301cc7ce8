package dev.gyre.testing;

import dev.gyre.Guid;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.discovery.PortMapping;
import dev.gyre.internal.transport.UdpAddress;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Another vendor's participant, which says only what a test tells it to, and says it big-endian. It talks to the
 * simulation's first participant.
 */
public final class ScriptedPeer {
    public static final int WRITER = EntityId.writer(1, true);
    public static final int READER = EntityId.reader(2, true);
    public static final int OTHER_READER = EntityId.reader(3, true);
    public static final int PORT = 5000;
    public static final UdpAddress DISCOVERY_SOCKET = UdpAddress.of(0x0a00_0001, new PortMapping(0).discoveryPort(0));
    public static final UdpAddress DATA_SOCKET = UdpAddress.of(0x0a00_0001, new PortMapping(0).dataPort(0));

    private static final int SPDP_AND_SEDP_ENDPOINTS = 0x3f;

    private final List<String> heard = new ArrayList<>();
    private final Map<Integer, Long> lastSns = new HashMap<>();
    private final Simulation simulation;
    private final int ipv4;
    private final int vendorId;
    private final Guid guid;
    private int builtinEndpoints = SPDP_AND_SEDP_ENDPOINTS;
    private int dataIpv4;

    public ScriptedPeer(Simulation simulation, int vendorId) {
        this(simulation, vendorId, true);
    }

    /** One that does not listen costs nothing while it is there. */
    public ScriptedPeer(Simulation simulation, int vendorId, boolean listens) {
        this.simulation = simulation;
        this.ipv4 = simulation.newHost();
        dataIpv4 = ipv4;
        this.vendorId = vendorId;
        this.guid = new Guid(
                        (long) vendorId << 48 | simulation.random().nextLong() >>> 16,
                        simulation.random().nextLong())
                .participant();
        if (listens) {
            listenOn(PORT);
        }
    }

    /** A peer of a vendor that Gyre knows nothing about, already announced. */
    public static ScriptedPeer announced(Simulation simulation) {
        var peer = new ScriptedPeer(simulation, 0x0199);
        peer.announce(_ -> {});
        return peer;
    }

    public static byte[] serialize(Reading reading) {
        var encoder = WireType.of(Reading.TYPE).newEncoder(DataRepresentation.XCDR1);
        byte[] bytes = new byte[encoder.sizeOf(reading)];
        return Arrays.copyOf(bytes, encoder.encode(reading, new UnsafeBuffer(bytes), 0, bytes.length));
    }

    public static void locator(ParameterListWriter out, int parameterId, int kind, int ipv4, int port) {
        out.parameter(parameterId).putInt(kind).putInt(port).putOctets8(0).putOctets8(Integer.toUnsignedLong(ipv4));
    }

    public static void reliable(ParameterListWriter out) {
        out.parameter(Pid.RELIABILITY).putInt(2).putDurationNs(0);
    }

    public static void userData(ParameterListWriter out, int length) {
        out.parameter(Pid.USER_DATA).putOctetSequence(new byte[length]);
    }

    public Guid guid() {
        return guid;
    }

    public int ipv4() {
        return ipv4;
    }

    /** What comes to any port but {@link #PORT} is described with the port in front. */
    public void listenOn(int port) {
        simulation.listen(
                ipv4,
                UdpAddress.of(ipv4, port),
                datagram -> Submessages.describe(datagram, guid)
                        .forEach(line -> heard.add(port == PORT ? line : port + ": " + line)));
    }

    public void listenOn(int port, Consumer<byte[]> onDatagram) {
        simulation.listen(ipv4, UdpAddress.of(ipv4, port), datagram -> onDatagram.accept(datagram.bytes()));
    }

    /** What has come since the last call. */
    public List<String> heard() {
        List<String> lines = List.copyOf(heard);
        heard.clear();
        return lines;
    }

    public byte[] announcement(Consumer<ParameterListWriter> more) {
        var out = keyed(Pid.PARTICIPANT_GUID, guid);
        out.parameter(Pid.VENDOR_ID).putOctet(vendorId >> 8).putOctet(vendorId);
        out.parameter(Pid.BUILTIN_ENDPOINT_SET).putInt(builtinEndpoints);
        locator(out, Pid.METATRAFFIC_UNICAST_LOCATOR, Rtps.LOCATOR_KIND_UDP_V4, ipv4, PORT);
        locator(out, Pid.DEFAULT_UNICAST_LOCATOR, Rtps.LOCATOR_KIND_UDP_V4, dataIpv4, PORT);
        more.accept(out);
        return out.finish();
    }

    /** Changes the address that later announcements give for samples. */
    public void offerDataAt(int address) {
        dataIpv4 = address;
    }

    public void announce(Consumer<ParameterListWriter> more) {
        send(DISCOVERY_SOCKET, message -> data(message, EntityId.SPDP_WRITER, 1, announcement(more)));
    }

    /** It claims to have the TypeLookup service, and answers nothing. */
    public void announceWithTypeLookup() {
        builtinEndpoints |= 0xf << 12;
        announce(_ -> {});
    }

    /** Announces an endpoint of the test topic, with no QoS but what is added. */
    public void announceEndpoint(int entityId, Consumer<ParameterListWriter> more) {
        announceEndpoint(entityId, Reading.TYPE.name(), more);
    }

    public void announceEndpoint(int entityId, String typeName, Consumer<ParameterListWriter> more) {
        var out = keyed(Pid.ENDPOINT_GUID, guid.withEntityId(entityId));
        out.parameter(Pid.TOPIC_NAME).putString(Readings.TOPIC);
        out.parameter(Pid.TYPE_NAME).putString(typeName);
        more.accept(out);
        int announcer = (byte) entityId == (byte) WRITER ? EntityId.PUBLICATIONS_WRITER : EntityId.SUBSCRIPTIONS_WRITER;
        send(DISCOVERY_SOCKET, message -> data(message, announcer, nextSn(announcer), out.finish()));
    }

    public long nextSn(int writerId) {
        return lastSns.merge(writerId, 1L, Long::sum);
    }

    public static ParameterListWriter keyed(int parameterId, Guid key) {
        return new ParameterListWriter(ByteOrder.BIG_ENDIAN)
                .parameter(parameterId)
                .putOctets8(key.high())
                .putOctets8(key.low());
    }

    /** Sends a sample whose value is its sequence number. */
    public void sendData(long... sequenceNumbers) {
        for (long sn : sequenceNumbers) {
            send(message -> data(message, WRITER, sn, serialize(Readings.reading(0, sn, 0))));
        }
    }

    public void send(Consumer<MessageWriter> submessages) {
        send(DATA_SOCKET, submessages);
    }

    /** Sends a message, and lets just enough time pass for an immediate answer. */
    public void send(UdpAddress destination, Consumer<MessageWriter> submessages) {
        byte[] bytes = new byte[1 << 16];
        var message = new MessageWriter(new UnsafeBuffer(bytes), ByteOrder.BIG_ENDIAN);
        message.header(guid.high(), guid.low());
        submessages.accept(message);
        sendBytes(destination, Arrays.copyOf(bytes, message.position()));
    }

    public void sendBytes(UdpAddress destination, byte[] bytes) {
        simulation.send(new Datagram(ipv4, destination, bytes));
        simulation.runUntil(() -> false, 3 * Faults.NONE.delayNs());
    }

    public static void data(MessageWriter message, int writerId, long sn, byte[] payload) {
        message.data(EntityId.UNKNOWN, writerId, sn, PayloadKind.DATA, 0, payload.length);
        message.bytes(new UnsafeBuffer(payload), 0, payload.length);
    }

    public static void fragments(
            MessageWriter message, int writerId, long sn, byte[] payload, int size, int first, int count) {
        int offset = (first - 1) * size;
        int length = Math.min(count * size, payload.length - offset);
        message.dataFrag(EntityId.UNKNOWN, writerId, sn, PayloadKind.DATA, 0, length);
        message.fragments(first, count, size, payload.length);
        message.bytes(new UnsafeBuffer(payload), offset, length);
    }
}
