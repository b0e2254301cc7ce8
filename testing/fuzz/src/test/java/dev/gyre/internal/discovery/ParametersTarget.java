package dev.gyre.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DestinationOrder;
import dev.gyre.GroupQos;
import dev.gyre.Guid;
import dev.gyre.Liveliness;
import dev.gyre.Ownership;
import dev.gyre.Qos;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.fuzz.Target;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.codec.MalformedException;
import dev.gyre.internal.codec.MessageParser;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.Receiver;
import dev.gyre.internal.codec.Rtps;
import dev.gyre.internal.shm.ring.SharingOffer;
import dev.gyre.internal.transport.UdpAddress;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/** Discovery's parameter lists, and what is made of them. An input is a byte that chooses the kind, and then the list. */
public final class ParametersTarget implements Target {
    private static final Guid GUID = new Guid(7, 9).participant();
    private static final ByteBuffer OCTETS = ByteBuffer.wrap(new byte[] {1, 2, 3});
    private static final InetAddress HOST = InetAddress.ofLiteral("10.0.0.1");
    private static final Locators LOCATORS = new Locators(
            List.of(UdpAddress.of(0x0a00_0002, 7410), new UdpAddress(InetAddress.ofLiteral("fe80::2"), 7410)),
            List.of(new PortMapping(0).discoveryGroup()));
    private static final Qos ELABORATE = Qos.reliable()
            .transientLocal()
            .keepLast(3)
            .deadline(Duration.ofMillis(5))
            .lifespan(Duration.ofSeconds(1))
            .latencyBudget(Duration.ofNanos(35_000))
            .minimumSeparation(Duration.ofMillis(1))
            .liveliness(Liveliness.MANUAL_BY_TOPIC, Duration.ofSeconds(2))
            .ownership(Ownership.EXCLUSIVE)
            .ownershipStrength(4)
            .destinationOrder(DestinationOrder.BY_SOURCE_TIMESTAMP)
            .partitions("a*[b-d]?", "abcd")
            .userData(new byte[] {4})
            .representations(DataRepresentation.XCDR2);

    private final Receiver receiver = receiver();
    private final SharingOffer ownOffer = SharingOffer.of(1, "host");
    private final Router router;

    public ParametersTarget() {
        List<Link> links = List.of(new Link("eth0", 1, HOST, 24, 1500, true, false));
        router = new Router(new Network(links, links, links, 7410, 7411, List.of(), 0));
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (int vendorId : new int[] {Rtps.VENDOR_GYRE, Rtps.VENDOR_CYCLONE}) {
            var participant = new ParticipantAnnouncement(
                    GUID,
                    vendorId,
                    5,
                    0,
                    "tag",
                    LOCATORS,
                    LOCATORS,
                    0x3f,
                    1L << 33,
                    OCTETS,
                    1 << 20,
                    ownOffer,
                    UdpFallbacks.NONE,
                    SlowLinks.NONE,
                    null,
                    OtherParameters.NONE);
            seeds.add(Target.input(0, participant.encode(_ -> true)));
            seeds.add(Target.input(0, participant.encode(InetAddress::isSiteLocalAddress)));
        }
        for (Qos qos : List.of(Qos.bestEffort(), ELABORATE)) {
            seeds.add(Target.input(1, endpoint(true, qos).encode()));
            seeds.add(Target.input(2, endpoint(false, qos).encode()));
        }
        seeds.add(Target.input(3, new TopicAnnouncement(GUID, "topic", "Type", OCTETS).encode()));
        return seeds;
    }

    @Override
    public boolean run(byte[] input) {
        if (input.length == 0) {
            return false;
        }
        try {
            var list = new ParameterList(new UnsafeBuffer(input), 1, input.length - 1);
            switch (input[0] & 3) {
                case 0 -> use(ParticipantAnnouncement.read(list, receiver, 0));
                case 1 -> use(EndpointAnnouncement.read(list, true));
                case 2 -> use(EndpointAnnouncement.read(list, false));
                default ->
                    assertThat(TopicAnnouncement.read(list, receiver.sourceVendorId())
                                    .name())
                            .isNotNull();
            }
            return true;
        } catch (MalformedException e) {
            return false;
        }
    }

    private void use(ParticipantAnnouncement participant) {
        assertThat(participant.toString() + Vendors.nameOf(participant) + ownOffer.pathTo(participant.sharing()))
                .isNotEmpty();
        assertThat(participant.leaseNs()).isNotNegative();
        Stream.of(participant.metatraffic(), participant.data())
                .forEach(locators -> route(locators, participant.receiveBufferLength()));
    }

    private void use(EndpointAnnouncement endpoint) {
        assertThat(endpoint.toString()).isNotEmpty();
        route(endpoint.locators(), 0);
        var own = endpoint(!endpoint.isWriter(), ELABORATE);
        assertThat(Compatibility.sharePartition(own.qos(), endpoint.qos()))
                .isEqualTo(Compatibility.sharePartition(endpoint.qos(), own.qos()));
        assertThat(Compatibility.conflicts(own, endpoint)).doesNotHaveDuplicates();
        assertThat(Compatibility.conflicts(endpoint, own)).doesNotHaveDuplicates();
    }

    private void route(Locators locators, int receiveBufferLength) {
        router.route(locators, router.originOf(0x0a00_0002, false), receiveBufferLength, false)
                .ifPresent(route -> assertThat(route.addresses())
                        .isNotEmpty()
                        .noneMatch(address -> address.host().isLoopbackAddress()));
    }

    private static EndpointAnnouncement endpoint(boolean isWriter, Qos qos) {
        return new EndpointAnnouncement(
                GUID.withEntityId(EntityId.writer(1, true)),
                isWriter,
                "topic",
                "Type",
                qos,
                GUID.withEntityId(0x108),
                GroupQos.defaults().groupData(new byte[] {5}),
                OCTETS,
                LOCATORS,
                TypeAnnouncement.NONE,
                OtherParameters.NONE);
    }

    /** The state that a message's header leaves. */
    private static Receiver receiver() {
        var buffer = new UnsafeBuffer(new byte[MessageWriter.HEADER_LENGTH + MessageWriter.HEARTBEAT_LENGTH]);
        var message = new MessageWriter(buffer, ByteOrder.LITTLE_ENDIAN);
        message.header(GUID.high(), GUID.low());
        message.heartbeat(EntityId.UNKNOWN, EntityId.SPDP_WRITER, 1, 1, 1, true);
        List<Receiver> seen = new ArrayList<>();
        new MessageParser(0, 0, (receiver, _) -> seen.add(receiver)).parse(buffer, 0, message.position());
        return seen.getFirst();
    }
}
