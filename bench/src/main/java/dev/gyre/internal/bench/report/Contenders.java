package dev.gyre.internal.bench.report;

import static dev.gyre.internal.bench.report.Scenario.LARGEST;
import static dev.gyre.internal.bench.report.Scenario.MIB;
import static dev.gyre.internal.bench.report.Scenario.Medium.ETHERNET;
import static dev.gyre.internal.bench.report.Scenario.Medium.LOOPBACK;
import static dev.gyre.internal.bench.report.Scenario.Medium.MEMORY;
import static dev.gyre.internal.bench.report.Scenario.SIZES;
import static dev.gyre.internal.bench.report.Scenario.SMALL;

import dev.gyre.internal.bench.report.Contender.Side;
import dev.gyre.internal.bench.report.Drivers.Kind;
import dev.gyre.internal.bench.report.Scenario.Medium;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Who is measured at what. Over UDP, plain "Gyre" has the transport that {@code auto} picks. */
final class Contenders {
    static final String GYRE = "Gyre";
    static final String GYRE_SLEEPING = "Gyre, sleeping";
    static final String GYRE_POLLING = "Gyre, polling";
    static final String GYRE_MIXED = "Gyre, polling, with a UDP match";
    static final String GYRE_WAITING = "Gyre, waiting for UDP too";
    static final String CYCLONE_TO_GYRE = "Cyclone DDS to Gyre";
    static final String SOCKETS = "Bare sockets";
    static final String AGRONA = "Bare Agrona ring";
    static final String FUTEX = "Bare futex";
    static final String TRANSPORT = "Bare transport";
    static final String AERON = "Aeron";
    static final String AERON_STAMPED = "Aeron, stamped";
    static final String AERON_GUARDED = "Aeron, stamped and guarded";
    static final String AERON_TYPED = "Aeron, stamped, guarded and typed";
    static final String CYCLONE = "Cyclone DDS";
    static final String CYCLONE_SLEEPING = "Cyclone DDS, sleeping";
    static final String ICEORYX = "Cyclone DDS, iceoryx";
    static final String FAST_DDS = "Fast DDS";
    static final String DATA_SHARING = "Fast DDS, data sharing";

    private static final List<String> TRANSPORTS = List.of("socket", "io-uring", "nio");

    private Contenders() {}

    /** The transport that {@code auto} stands for on this host. */
    static String automaticTransport() {
        try (var network = new Network()) {
            Program alone = network.start(Commands.gyre("perf pong --no-shm --json --duration 0.1"));
            alone.awaitExit();
            return alone.jsonLines().getLast().required("transport").asText();
        }
    }

    /**
     * Those that a goal compares are neighbours, so that they run at nearly the same time. The quickest round trips
     * get JVMs of their own, whose code is compiled for nothing else.
     */
    static List<Contender> all(String automatic) {
        var gyre = new Side(Kind.GYRE, automatic);
        var aeron = new Side(Kind.AERON, "aeron-udp");
        var cyclone = new Side(Kind.CYCLONE, "awake");
        var fastDds = new Side(Kind.FAST_DDS, "udp");
        var all = new ArrayList<Contender>();
        var aeronOverUdp = new Contender(AERON, aeron, everything(LOOPBACK));
        var gyreOverUdp = new Contender(GYRE, gyre, everything(LOOPBACK));
        Predicate<Scenario> isSmallTrip = scenario -> scenario.size() == SMALL && !scenario.isStream();
        all.add(aeronOverUdp.at(isSmallTrip));
        all.add(gyreOverUdp.at(isSmallTrip));
        all.add(new Contender(
                AERON_TYPED, new Side(Kind.AERON, "aeron-udp-typed"), List.of(LOOPBACK.roundTrip(SMALL))));
        all.add(new Contender(SOCKETS, new Side(Kind.SOCKETS, "udp"), trips(LOOPBACK, SIZES.subList(0, 3))));
        all.add(new Contender(
                GYRE + ", with a ring", new Side(Kind.GYRE, "auto,mixed"), List.of(LOOPBACK.roundTrip(SMALL))));
        all.add(aeronOverUdp.at(isSmallTrip.negate()));
        all.add(gyreOverUdp.at(isSmallTrip.negate()));
        all.add(new Contender(CYCLONE, cyclone, everything(LOOPBACK)));
        all.add(new Contender(SOCKETS, new Side(Kind.SOCKETS, "udp"), List.of(LOOPBACK.stream(MIB))));
        all.add(new Contender(CYCLONE_TO_GYRE, gyre, cyclone, List.of(LOOPBACK.stream(MIB))));
        all.add(new Contender(FAST_DDS, fastDds, everything(LOOPBACK)));
        for (String transport : TRANSPORTS) {
            if (!transport.equals(automatic)) {
                all.add(new Contender(GYRE + ", " + transport, new Side(Kind.GYRE, transport), extremes(LOOPBACK)));
            }
        }
        List<Scenario> streams = List.of(LOOPBACK.stream(SMALL), LOOPBACK.stream(MIB));
        all.add(new Contender(GYRE_SLEEPING, new Side(Kind.GYRE, automatic + ",sleeping"), streams));

        List<Scenario> imu = List.of(MEMORY.imu());
        all.add(new Contender(AGRONA, new Side(Kind.BARE_JAVA, "agrona"), imu));
        all.add(new Contender(GYRE, new Side(Kind.GYRE, "shm,imu"), imu));
        all.add(new Contender(ICEORYX, new Side(Kind.CYCLONE_ICEORYX, "iceoryx,imu"), imu));
        var aeronIpc = new Contender(AERON, new Side(Kind.AERON, "aeron-ipc"), everything(MEMORY));
        var gyreSharing = new Contender(GYRE, new Side(Kind.GYRE, "shm"), everything(MEMORY));
        Predicate<Scenario> isBulk = scenario -> scenario.isStream() || scenario.touches();
        all.add(aeronIpc.at(isBulk.negate()));
        all.add(gyreSharing.at(isBulk.negate()));
        List<Scenario> small = List.of(MEMORY.roundTrip(SMALL), MEMORY.stream(SMALL));
        all.add(new Contender(AERON_STAMPED, new Side(Kind.AERON, "aeron-with,STAMPED"), small));
        all.add(new Contender(AERON_GUARDED, new Side(Kind.AERON, "aeron-with,GUARDED"), small));
        all.add(new Contender(AERON_TYPED, new Side(Kind.AERON, "aeron-with,TYPED"), small));
        List<Scenario> smallTrip = List.of(MEMORY.roundTrip(SMALL));
        all.add(new Contender(GYRE_POLLING, new Side(Kind.GYRE, "shm,polling"), smallTrip));
        all.add(new Contender(GYRE_MIXED, new Side(Kind.GYRE, "shm,polling,mixed"), smallTrip));
        all.add(new Contender(GYRE_MIXED + ", socket", new Side(Kind.GYRE, "shm,polling,mixed,socket"), smallTrip));
        all.add(aeronIpc.at(isBulk));
        all.add(gyreSharing.at(isBulk));
        all.add(new Contender(GYRE_SLEEPING, new Side(Kind.GYRE, "shm,sleeping"), extremes(MEMORY)));
        // Cyclone gives iceoryx no keep-all stream, and the daemon's default chunks are just too short for 4 MiB.
        all.add(new Contender(ICEORYX, new Side(Kind.CYCLONE_ICEORYX, "iceoryx"), trips(MEMORY, SIZES.subList(0, 5))));
        all.add(new Contender(FAST_DDS, new Side(Kind.FAST_DDS, "shm"), everything(MEMORY)));
        all.add(new Contender(DATA_SHARING, new Side(Kind.FAST_DDS, "data-sharing"), everything(MEMORY)));

        List<Scenario> overEthernet = List.of(ETHERNET.stream(MIB));
        all.add(new Contender(AERON, aeron, overEthernet));
        all.add(new Contender(GYRE, gyre, overEthernet));
        all.add(new Contender(CYCLONE, cyclone, overEthernet));
        all.add(new Contender(FAST_DDS, fastDds, overEthernet));
        all.addAll(at1kHz());
        return all;
    }

    private static List<Contender> at1kHz() {
        List<Scenario> shared = List.of(MEMORY.imuAt1kHz());
        List<Scenario> udp = List.of(LOOPBACK.imuAt1kHz());
        return List.of(
                new Contender(ICEORYX, new Side(Kind.CYCLONE_ICEORYX, "iceoryx,imu,sleeping"), shared),
                new Contender(FUTEX, new Side(Kind.FUTEX, "futex"), shared),
                new Contender(GYRE, new Side(Kind.GYRE, "shm,imu,defaults"), shared),
                new Contender(GYRE_WAITING, new Side(Kind.GYRE, "shm,imu,defaults,mixed"), shared),
                new Contender(GYRE_WAITING + ", socket", new Side(Kind.GYRE, "shm,imu,defaults,mixed,socket"), shared),
                new Contender(TRANSPORT, new Side(Kind.BARE_JAVA, "transport"), udp),
                new Contender(SOCKETS, new Side(Kind.SOCKETS, "imu,sleeping"), udp),
                new Contender(GYRE, new Side(Kind.GYRE, "auto,imu,defaults"), udp),
                new Contender(CYCLONE_SLEEPING, new Side(Kind.CYCLONE, "imu,sleeping"), udp));
    }

    private static List<Scenario> everything(Medium medium) {
        var scenarios = new ArrayList<>(trips(medium, SIZES));
        if (medium == MEMORY) {
            scenarios.add(medium.touchedRoundTrip(LARGEST));
        }
        SIZES.forEach(size -> scenarios.add(medium.stream(size)));
        return scenarios;
    }

    private static List<Scenario> extremes(Medium medium) {
        return List.of(medium.roundTrip(SMALL), medium.roundTrip(MIB), medium.stream(SMALL), medium.stream(MIB));
    }

    /** The smallest comes first, because it compiles the code soonest. */
    private static List<Scenario> trips(Medium medium, List<Integer> sizes) {
        var scenarios = new ArrayList<>(sizes.stream().map(medium::roundTrip).toList());
        scenarios.add(1, medium.paced());
        return scenarios;
    }
}
