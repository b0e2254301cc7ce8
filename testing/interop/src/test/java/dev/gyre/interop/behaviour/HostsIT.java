package dev.gyre.interop.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.UdpTransport;
import dev.gyre.internal.testbed.Lan;
import dev.gyre.internal.testbed.Lan.Cable;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import dev.gyre.internal.testbed.Tunnel;
import dev.gyre.interop.behaviour.Peers.Ends;
import dev.gyre.interop.behaviour.Peers.Pair;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A robot with Gyre, and other hosts on its Ethernet, while the network does what networks do. */
@Execution(ExecutionMode.CONCURRENT)
class HostsIT {
    private static final Qos LOSSLESS = Qos.reliable().keepAll();
    private static final int FRAGMENTED = 20_000;
    private static final int CROWD = 14;
    private static final int ROBOT = 1;
    private static final int OTHER = 2;

    @RegisterExtension
    final Peers peers = new Peers();

    private final Lan lan = new Lan(peers.network, 0);
    private final Network robot = peers.network.newHost();
    private final Network other = peers.network.newHost();
    private int value;

    @ParameterizedTest
    @EnumSource
    void hostsFindEachOtherByMulticastOverEitherVersionOfIp(Vendor vendor) {
        lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);

        for (Setup setup : List.of(Setup.USUAL, Setup.IPV6)) {
            List<Pair> pairs = bothWays(
                    peers.start(Vendor.GYRE, robot, setup), peers.start(vendor, other, setup), "ip" + setup.isIpv6());
            awaitEverySample(pairs, write(pairs, 5));
        }
    }

    @ParameterizedTest
    @EnumSource
    void withoutMulticastOneSideNamesTheOther(Vendor vendor) {
        lan.dropMulticast();
        lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);

        List<Pair> pairs = bothWays(
                peers.start(Vendor.GYRE, robot, Setup.withPeer(lan.addressOf(OTHER))),
                peers.start(vendor, other, Setup.USUAL),
                "named");

        awaitEverySample(pairs, write(pairs, 5));
    }

    /** Cyclone stands in for ROS nodes because it starts quickly. Its processes take the lowest free indices. */
    @Test
    void everyProcessOfANamedHostIsFound() {
        lan.dropMulticast();
        lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);
        Topic topic = Topic.numbered("crowd");
        for (int i = 0; i < CROWD; i++) {
            peers.start(Vendor.CYCLONE, other, Setup.USUAL).reader(topic, LOSSLESS);
        }

        peers.start(Vendor.GYRE, robot, Setup.withPeer(lan.addressOf(OTHER)))
                .writer(topic, LOSSLESS)
                .await("matched " + CROWD);
    }

    /** The hosts also share an open LAN, where the default route leads and where a stranger names the robot. */
    @ParameterizedTest
    @CsvSource({"GYRE, SOCKET", "GYRE, NIO", "CYCLONE, SOCKET", "FAST_DDS, SOCKET"})
    void keptToATunnelNothingLeavesOutsideItThoughItComesLateAndGoesDown(Vendor vendor, UdpTransport transport) {
        Cable cable = lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);
        cable.defaultRouteVia(OTHER);
        LongSupplier outside = cable.countPacketsSent(0);
        Peer gyre = peers.start(Vendor.GYRE, robot, new Setup(false, Tunnel.FAR, "wg*", transport));
        Topic secret = Topic.numbered("secret_out");
        Reader stranger = peers.start(Vendor.GYRE, other, Setup.withPeer(lan.addressOf(ROBOT)))
                .reader(secret, LOSSLESS);
        gyre.reader(Topic.numbered("started"), LOSSLESS).count(Counter.SAMPLES_LOST);
        stranger.count(Counter.SAMPLES_LOST);
        var tunnel = new Tunnel(robot, other);

        tunnel.create();
        List<Pair> pairs = bothWays(gyre, peers.start(vendor, other, Setup.withInterfaces(Tunnel.DEVICE)), "secret");
        awaitEverySample(pairs, write(pairs, 5));
        if (transport == UdpTransport.NIO) {
            tunnel.connect(false); // NIO looks the route up and then sends, and cannot see a change between the two.
        }
        interrupt(pairs.getFirst(), () -> tunnel.connect(false), () -> tunnel.connect(true));

        assertThat(outside.getAsLong()).isZero();
    }

    /** Discovery still multicasts on the LAN, where the two hear each other too. Only samples make long packets. */
    @ParameterizedTest
    @EnumSource
    void aPeerThatIsNamedByItsTunnelAddressGetsNoSampleOutsideTheTunnel(Vendor vendor) {
        Cable cable = lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);
        cable.defaultRouteVia(OTHER);
        LongSupplier outside = cable.countPacketsSent(1000);
        var tunnel = new Tunnel(robot, other);
        tunnel.create();
        Setup far = vendor == Vendor.GYRE ? Setup.withPeer(Tunnel.NEAR) : Setup.withInterfaces(Tunnel.DEVICE);

        List<Pair> pairs = bothWays(
                peers.start(Vendor.GYRE, robot, Setup.withPeer(Tunnel.FAR)), peers.start(vendor, other, far), "named");
        awaitEverySample(pairs, write(pairs, 5));
        interrupt(pairs.getFirst(), () -> tunnel.connect(false), () -> tunnel.connect(true));
        if (vendor == Vendor.GYRE) {
            interrupt(pairs.getFirst(), tunnel::delete, tunnel::create);
        }

        assertThat(outside.getAsLong()).isZero();
    }

    @Test
    void namingAPeerUsesTheInterfaceThatLeadsToItBesideTheUsualOneFromWhenThatComesUp() {
        Network remote = peers.network.newHost();
        lan.plug(robot, ROBOT).defaultRouteVia(OTHER);
        lan.plug(other, OTHER);
        new Lan(peers.network, 1).plug(remote, OTHER);
        Peer gyre = peers.start(Vendor.GYRE, robot, Setup.withPeer(Tunnel.FAR));
        List<Pair> near = bothWays(gyre, peers.start(Vendor.CYCLONE, other, Setup.USUAL), "near");
        var tunnel = new Tunnel(robot, remote);

        tunnel.create();
        List<Pair> pairs = concat(near, bothWays(gyre, peers.start(Vendor.GYRE, remote, Setup.USUAL), "far"));
        List<Sample> early = write(pairs, 5);
        awaitEverySample(pairs, early);
        tunnel.delete();
        near.getFirst().writer().repeatFor(Duration.ofMillis(500), () -> {});

        awaitEverySample(near, concat(early, write(near, 5)));
        assertNeverUnmatched(near);
    }

    @Test
    void twoInterfacesReachTwoNetworksAndByDefaultOnlyTheFirstIsUsed() {
        var second = new Lan(peers.network, 1);
        Network third = peers.network.newHost();
        lan.plug(robot, ROBOT);
        second.plug(robot, ROBOT);
        lan.plug(other, OTHER);
        second.plug(third, OTHER);
        Peer both = peers.start(Vendor.GYRE, robot, Setup.withInterfaces("eth*"));
        Peer usual = peers.start(Vendor.GYRE, robot, Setup.USUAL);
        Reader fromFirst = usual.reader(Topic.numbered("first_in"), LOSSLESS);
        Reader fromSecond = usual.reader(Topic.numbered("second_in"), LOSSLESS);

        List<Pair> pairs = new ArrayList<>(bothWays(both, peers.start(Vendor.FAST_DDS, other, Setup.USUAL), "first"));
        pairs.addAll(bothWays(both, peers.start(Vendor.CYCLONE, third, Setup.USUAL), "second"));

        awaitEverySample(pairs, write(pairs, 5));
        fromFirst.await("matched 1");
        assertThat(fromSecond.events()).isEmpty();
    }

    @Test
    void aRobotThatStartsWithNoNetworkWorksByItselfAndThenWithTheOthers() {
        lan.plug(other, OTHER);
        Peer gyre = peers.start(Vendor.GYRE, robot, Setup.withPeer(lan.addressOf(OTHER)));
        List<Pair> pairs = new ArrayList<>(bothWays(gyre, peers.start(Vendor.GYRE, robot, Setup.USUAL), "local"));
        List<Sample> early = write(pairs, 5);
        awaitEverySample(pairs, early);

        lan.plug(robot, ROBOT);

        List<Pair> remote = new ArrayList<>();
        for (Vendor vendor : Vendor.values()) {
            remote.addAll(bothWays(gyre, peers.start(vendor, other, Setup.USUAL), vendor.name()));
        }
        pairs.addAll(remote);
        List<Sample> late = write(pairs, 5);
        awaitEverySample(remote, late);
        awaitEverySample(pairs.subList(0, 2), concat(early, late));
        assertNeverUnmatched(pairs.subList(0, 2));
    }

    @Test
    void gyreLosesNothingWhenACableIsPulledAndTheAddressChanges() {
        Cable cable = lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);
        Peer gyre = peers.start(Vendor.GYRE, robot, Setup.USUAL);
        List<Pair> local = bothWays(gyre, peers.start(Vendor.GYRE, robot, Setup.USUAL), "local");
        List<Pair> pairs = concat(local, bothWays(gyre, peers.start(Vendor.GYRE, other, Setup.USUAL), "remote"));

        cable.connect(false);
        cable.address(77);
        List<Sample> meanwhile = write(pairs, 5);
        awaitEverySample(local, meanwhile);
        cable.connect(true);

        awaitEverySample(pairs, concat(meanwhile, write(pairs, 5)));
        assertNeverUnmatched(local);
    }

    @ParameterizedTest
    @EnumSource(names = {"CYCLONE", "FAST_DDS"})
    void otherVendorsFollowAChangeOfAddress(Vendor vendor) {
        Cable cable = lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);
        List<Pair> pairs = bothWays(
                peers.start(Vendor.GYRE, robot, Setup.USUAL), peers.start(vendor, other, Setup.USUAL), "moved");
        awaitEverySample(pairs, write(pairs, 2));

        cable.address(77);

        pairs.forEach(this::awaitFlow);
    }

    @Test
    void aChangeOfAddressWhileThereAreNoDescriptorsIsFollowedOnceThereAre() {
        Cable cable = lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);
        Program process = robot.start(Setup.withInterfaces("eth0").command(Vendor.GYRE));
        List<Pair> pairs = bothWays(new Peer(process), peers.start(Vendor.GYRE, other, Setup.USUAL), "starved");
        awaitEverySample(pairs, write(pairs, 2));

        limitDescriptors(process, 4);
        cable.address(77);
        process.await(
                "a failed look at the network",
                starved -> starved.errors().contains("Could not follow a change of the network"));
        limitDescriptors(process, 1024);

        pairs.forEach(this::awaitFlow);
    }

    @ParameterizedTest
    @EnumSource
    void burstsOfLossCostAReliableStreamNothingAndAPartitionHeals(Vendor vendor) {
        lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);
        List<Pair> pairs = bothWays(
                peers.start(Vendor.GYRE, robot, Setup.USUAL), peers.start(vendor, other, Setup.USUAL), "lossy");
        List<Sample> written = new ArrayList<>(write(pairs, 1));
        awaitEverySample(pairs, written);

        for (int percent : new int[] {100, 0, 50, 100, 0}) {
            lan.dropDatagrams(percent);
            written.addAll(write(pairs, 4));
            pairs.getFirst().writer().repeatFor(Duration.ofMillis(200), () -> {});
        }
        awaitEverySample(pairs, written);

        lan.dropDatagrams(100);
        pairs.getFirst().writer().await("matched 0");
        lan.dropDatagrams(0);
        pairs.forEach(this::awaitFlow);
    }

    @ParameterizedTest
    @EnumSource(Reliability.class)
    void whatAKeepLastWriterCouldNotDeliverIsCountedAsLost(Reliability reliability) {
        lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);
        Qos qos = LOSSLESS.reliability(reliability);
        Pair pair = new Ends(peers.start(Vendor.GYRE, other, Setup.USUAL), peers.start(Vendor.GYRE, robot, Setup.USUAL))
                .match(Topic.numbered("counted"), qos.keepLast(2), qos);
        awaitFlow(pair);
        int first = pair.reader().samples().getFirst().value();
        long lostBefore = pair.reader().count(Counter.SAMPLES_LOST);

        lan.dropDatagrams(100);
        write(List.of(pair), 20);
        pair.writer().count(Counter.SAMPLES_WRITTEN);
        lan.dropDatagrams(30);
        write(List.of(pair), 20);
        lan.dropDatagrams(0);
        awaitFlow(pair);
        pair.reader().await(write(List.of(pair), 1).getFirst());

        long lost = pair.reader().count(Counter.SAMPLES_LOST) - lostBefore;
        assertThat(lost).isGreaterThanOrEqualTo(18);
        assertThat(pair.reader().samples().size() + lost).isEqualTo(value - first + 1);
    }

    /** The link would take minutes over what is written, which is several times what a socket may hold. */
    @ParameterizedTest
    @EnumSource(names = {"GYRE", "CYCLONE"})
    void aViewerOnASlowLinkDelaysNoLocalReader(Vendor localVendor) {
        Cable cable = lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);
        Topic frames = Topic.numbered("frames");
        Writer camera = peers.start(Vendor.GYRE, robot, Setup.USUAL)
                .writer(frames, Qos.reliable().keepLast(1));
        Reader local = peers.start(localVendor, robot, Setup.USUAL)
                .reader(frames, Qos.reliable().keepLast(1));
        peers.start(Vendor.GYRE, other, Setup.USUAL)
                .reader(frames, Qos.bestEffort())
                .await("matched 1");
        local.await("matched 1");
        camera.await("matched 2");

        cable.throttle(64);

        for (int i = 0; i < 25; i++) {
            var frame = new Sample("1", i, 1 << 20);
            camera.write(frame);
            local.await(frame);
        }
    }

    /** The laptop's process has a reader for each topic, and the link is slow where the robot cannot see it. */
    @ParameterizedTest
    @EnumSource
    void anyVendorGetsEverySampleOverASlowAndLossyLink(Vendor vendor) {
        lan.plug(robot, ROBOT);
        lan.plug(other, OTHER).limitReceiving(20);
        var ends = new Ends(peers.start(Vendor.GYRE, robot, Setup.USUAL), peers.start(vendor, other, Setup.USUAL));
        List<Pair> pairs = List.of(
                ends.create(Topic.numbered("left"), LOSSLESS, LOSSLESS),
                ends.create(Topic.numbered("right"), LOSSLESS, LOSSLESS));
        pairs.forEach(pair -> pair.writer().awaitMatch());
        lan.dropDatagrams(1);

        awaitEverySample(pairs, write(pairs, 60));
    }

    @ParameterizedTest
    @CsvSource({"SOCKET, false", "SOCKET, true", "NIO, false", "NIO, true", "IO_URING, false"})
    void theTransportPriorityIsTheDscpOnTheWire(UdpTransport transport, boolean isIpv6) {
        Cable cable = lan.plug(robot, ROBOT);
        lan.plug(other, OTHER);
        LongSupplier marked = cable.countPacketsSent(1000, (isIpv6 ? "ip6" : "ip") + " dscp 46");
        var setup = new Setup(isIpv6, "", "", transport);
        var ends = new Ends(peers.start(Vendor.GYRE, robot, setup), peers.start(Vendor.CYCLONE, other, setup));
        List<Pair> pairs = List.of(ends.create(Topic.numbered("marked"), LOSSLESS.transportPriority(46), LOSSLESS));
        pairs.getFirst().writer().awaitMatch();

        awaitEverySample(pairs, write(pairs, 5));

        // The filter sees a train before it is cut up, so a sample may be only one packet.
        assertThat(marked.getAsLong()).isGreaterThanOrEqualTo(5);
    }

    private static void limitDescriptors(Program process, int limit) {
        Program.run(List.of("prlimit", "--pid=" + process.handle().pid(), "--nofile=" + limit + ":"));
    }

    private static List<Pair> bothWays(Peer gyre, Peer peer, String name) {
        List<Pair> pairs = List.of(
                new Ends(gyre, peer).create(Topic.numbered(name + "_out"), LOSSLESS, LOSSLESS),
                new Ends(peer, gyre).create(Topic.numbered(name + "_in"), LOSSLESS, LOSSLESS));
        for (Pair pair : pairs) {
            pair.writer().awaitMatch();
            pair.reader().awaitMatch();
        }
        return pairs;
    }

    private List<Sample> write(List<Pair> pairs, int count) {
        List<Sample> samples = Stream.generate(() -> new Sample("1", ++value, FRAGMENTED))
                .limit(count)
                .toList();
        pairs.forEach(pair -> samples.forEach(pair.writer()::write));
        return samples;
    }

    /** Writes throughout an outage, and checks that samples flow again after it. */
    private void interrupt(Pair pair, Runnable begin, Runnable end) {
        var outage = CompletableFuture.runAsync(begin, Thread::startVirtualThread);
        pair.writer().repeatFor(Duration.ofSeconds(3), () -> write(List.of(pair), 1));
        outage.join();
        end.run();
        awaitFlow(pair);
    }

    /** Writes until something that was written from now on arrives. */
    private void awaitFlow(Pair pair) {
        int before = value;
        pair.reader()
                .repeatUntil(
                        "a new sample",
                        () -> pair.reader().samples().stream().anyMatch(sample -> sample.value() > before),
                        () -> write(List.of(pair), 1));
    }

    private static void awaitEverySample(List<Pair> pairs, List<Sample> written) {
        for (Pair pair : pairs) {
            pair.reader().await(written.getLast());
            assertThat(pair.reader().samples()).isEqualTo(written);
        }
    }

    private static void assertNeverUnmatched(List<Pair> pairs) {
        for (Pair pair : pairs) {
            assertThat(concat(pair.writer().events(), pair.reader().events())).doesNotContain("matched 0");
        }
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
