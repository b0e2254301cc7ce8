package dev.gyre.internal.bench.report;

import static dev.gyre.internal.bench.report.Contenders.AERON;
import static dev.gyre.internal.bench.report.Contenders.AERON_GUARDED;
import static dev.gyre.internal.bench.report.Contenders.AERON_STAMPED;
import static dev.gyre.internal.bench.report.Contenders.AERON_TYPED;
import static dev.gyre.internal.bench.report.Contenders.AGRONA;
import static dev.gyre.internal.bench.report.Contenders.CYCLONE;
import static dev.gyre.internal.bench.report.Contenders.CYCLONE_SLEEPING;
import static dev.gyre.internal.bench.report.Contenders.CYCLONE_TO_GYRE;
import static dev.gyre.internal.bench.report.Contenders.FUTEX;
import static dev.gyre.internal.bench.report.Contenders.GYRE;
import static dev.gyre.internal.bench.report.Contenders.GYRE_MIXED;
import static dev.gyre.internal.bench.report.Contenders.GYRE_POLLING;
import static dev.gyre.internal.bench.report.Contenders.GYRE_WAITING;
import static dev.gyre.internal.bench.report.Contenders.SOCKETS;
import static dev.gyre.internal.bench.report.Contenders.TRANSPORT;
import static dev.gyre.internal.bench.report.Scenario.LARGEST;
import static dev.gyre.internal.bench.report.Scenario.MIB;
import static dev.gyre.internal.bench.report.Scenario.Medium.ETHERNET;
import static dev.gyre.internal.bench.report.Scenario.Medium.LOOPBACK;
import static dev.gyre.internal.bench.report.Scenario.Medium.MEMORY;
import static dev.gyre.internal.bench.report.Scenario.SMALL;

import dev.gyre.internal.bench.report.Goal.Aim;
import dev.gyre.internal.bench.report.Goal.Limit;
import dev.gyre.internal.bench.report.Goal.Relation;
import dev.gyre.internal.bench.report.Turn.Figures;
import dev.gyre.internal.bench.scaling.Growth;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What Gyre sets out to reach. */
final class Goals {
    /** The key that stands for all the goals of the data path. */
    static final String DATA_PATH_KEY = "data-path";

    private static final Scenario UDP_TRIP = LOOPBACK.roundTrip(SMALL);
    private static final Scenario UDP_STREAM = LOOPBACK.stream(SMALL);
    private static final Scenario SHARED_TRIP = MEMORY.roundTrip(SMALL);
    private static final Scenario SHARED_STREAM = MEMORY.stream(SMALL);
    private static final Limit NEAR_AERONS_TRIP = atMost(1.5);
    private static final Limit NEAR_AERONS_STREAM = atLeast(0.6);

    static final List<Goal> DATA_PATH = List.of(
            new Goal(
                    "imu",
                    "`Imu` round trip, shared memory, spinning, × a bare Agrona ring's",
                    against(AGRONA, MEMORY.imu()),
                    atMost(1.5),
                    Aim.of(1.1)),
            new Goal(
                    "shm-trip",
                    "64 B round trip, shared memory, × Aeron's",
                    against(AERON, SHARED_TRIP),
                    NEAR_AERONS_TRIP,
                    Aim.of(1)),
            new Goal(
                    "shm-stream",
                    "64 B throughput, shared memory, × Aeron's",
                    against(AERON, SHARED_STREAM),
                    NEAR_AERONS_STREAM,
                    Aim.of(1)),
            new Goal(
                    "udp-stream",
                    "64 B throughput, UDP, × Cyclone's",
                    against(CYCLONE, UDP_STREAM),
                    atLeast(5),
                    Aim.of(AERON, Measure.ratio(List.of(new Cell(AERON, UDP_STREAM)), new Cell(CYCLONE, UDP_STREAM)))),
            new Goal(
                    "shm-1khz",
                    "`Imu` round trip at 1 kHz, default options, shared memory, × a bare futex's",
                    against(FUTEX, MEMORY.imuAt1kHz()),
                    atMost(1.25),
                    Aim.of(1.1)),
            new Goal(
                    "shm-1khz",
                    "The busier process at 1 kHz, shared memory, % of a core",
                    percentOfACore(MEMORY.imuAt1kHz()),
                    below(10)),
            new Goal(
                    "udp-1khz",
                    "`Imu` round trip at 1 kHz, default options, UDP, × blocking sockets'",
                    against(SOCKETS, LOOPBACK.imuAt1kHz()),
                    atMost(1.25),
                    Aim.of(1.1)),
            new Goal(
                    "udp-1khz",
                    "`Imu` round trip at 1 kHz, default options, UDP, × sleeping Cyclone's",
                    against(CYCLONE_SLEEPING, LOOPBACK.imuAt1kHz()),
                    below(1)),
            new Goal(
                    "udp-1khz",
                    "The busier process at 1 kHz, UDP, % of a core",
                    percentOfACore(LOOPBACK.imuAt1kHz()),
                    below(10)),
            byHand("Building an `Imu`", "Imu.build"),
            byHand("Reading an `Imu`", "Imu.read"),
            byHand("Building a 30-joint `JointState`", "JointState.build"),
            byHand("Reading a 30-joint `JointState`", "JointState.read"),
            idle("100 idle writers of its topic, shared memory", Growth.idleWritersLabel(true)),
            idle("100 idle readers in its subscriber, shared memory", Growth.idleReadersLabel(true)),
            idle("100 idle writers of its topic, UDP", Growth.idleWritersLabel(false)),
            idle("100 idle readers in its subscriber, UDP", Growth.idleReadersLabel(false)),
            new Goal(
                    "flat",
                    "Round trip of the slowest size up to 4 MiB, shared memory, × that of 64 B",
                    Measure.ratio(
                            Scenario.SIZES.stream()
                                    .skip(1)
                                    .map(size -> new Cell(GYRE, MEMORY.roundTrip(size)))
                                    .toList(),
                            new Cell(GYRE, SHARED_TRIP)),
                    atMost(1.5)),
            new Goal(
                    "garbage",
                    "Garbage of all threads in the worst turn, shared memory, spinning, B/sample",
                    Measure.worst(
                            List.of(MEMORY.imu(), SHARED_TRIP, MEMORY.roundTrip(LARGEST), SHARED_STREAM),
                            (comparison, scenario) -> comparison.worstGarbage(GYRE, scenario)),
                    atMost(0)),
            new Goal(
                    "garbage",
                    "Garbage of the data path in the median turn, at 1 kHz and in a UDP stream, B/sample",
                    Measure.worst(
                            List.of(MEMORY.imuAt1kHz(), LOOPBACK.imuAt1kHz(), UDP_STREAM),
                            (comparison, scenario) -> comparison
                                    .optional(GYRE, scenario, Figures::dataPathBytesPerSample)
                                    .median()),
                    atMost(0)));

    static final List<Goal> OTHERS = List.of(
            new Goal("udp-trip", "64 B round trip, UDP, × bare sockets'", against(SOCKETS, UDP_TRIP), atMost(1.15)),
            new Goal("udp-trip", "64 B round trip, UDP, × Aeron's", against(AERON, UDP_TRIP), atMost(1)),
            new Goal("udp-trip", "64 B round trip, UDP, × Cyclone's", against(CYCLONE, UDP_TRIP), atMost(0.6)),
            new Goal("udp-trip", "Its p99 back to back, × bare sockets'", p99(UDP_TRIP), atMost(1.5)),
            new Goal("udp-paced", "Its p99 at a fixed rate, × bare sockets'", p99(LOOPBACK.paced()), atMost(1.5)),
            new Goal(
                    "udp-large",
                    "1 MiB throughput, UDP on loopback, × Cyclone's",
                    against(CYCLONE, LOOPBACK.stream(MIB)),
                    atLeast(2),
                    Aim.of(3)),
            new Goal(
                    "udp-large",
                    "1 MiB throughput, UDP at MTU 1500, × Cyclone's",
                    against(CYCLONE, ETHERNET.stream(MIB)),
                    atLeast(3)),
            new Goal(
                    "udp-large",
                    "1 MiB samples from a Cyclone writer, × Cyclone's own reader",
                    Measure.ratio(
                            List.of(new Cell(CYCLONE_TO_GYRE, LOOPBACK.stream(MIB))),
                            new Cell(CYCLONE, LOOPBACK.stream(MIB))),
                    atLeast(1)),
            new Goal(
                    "mixed",
                    "64 B round trip, shared memory, on a thread that has a UDP match, × without",
                    Measure.ratio(List.of(new Cell(GYRE_MIXED, SHARED_TRIP)), new Cell(GYRE_POLLING, SHARED_TRIP)),
                    atMost(1.25)),
            new Goal(
                    "one-sleep",
                    "`Imu` round trip at 1 kHz, shared memory, in a wait for UDP too, × that with plain sockets",
                    Measure.pairedRatio(
                            new Cell(GYRE_WAITING, MEMORY.imuAt1kHz()),
                            new Cell(GYRE_WAITING + ", socket", MEMORY.imuAt1kHz())),
                    below(1)),
            new Goal(
                    "shm-to-udp",
                    "64 B throughput, shared memory, × Cyclone's over UDP",
                    Measure.ratio(List.of(new Cell(GYRE, SHARED_STREAM)), new Cell(CYCLONE, UDP_STREAM)),
                    atLeast(20)));

    /** Some of Gyre's goals, set for programs that do only a part of a DDS's work. They show what that part leaves. */
    static final List<Goal> BOUNDS = List.of(
            bound("64 B round trip with a timestamp", AERON_STAMPED, SHARED_TRIP, NEAR_AERONS_TRIP),
            bound("64 B round trip with a timestamp and locks", AERON_GUARDED, SHARED_TRIP, NEAR_AERONS_TRIP),
            bound("64 B round trip with those and the type", AERON_TYPED, SHARED_TRIP, NEAR_AERONS_TRIP),
            bound("64 B throughput with a timestamp", AERON_STAMPED, SHARED_STREAM, NEAR_AERONS_STREAM),
            bound("64 B throughput with a timestamp and locks", AERON_GUARDED, SHARED_STREAM, NEAR_AERONS_STREAM),
            bound("64 B throughput with those and the type", AERON_TYPED, SHARED_STREAM, NEAR_AERONS_STREAM),
            bound("64 B round trip over UDP with all three", AERON_TYPED, UDP_TRIP, atMost(1)),
            new Goal(
                    "bounds",
                    "Bare sockets' 1 MiB throughput on loopback, × Cyclone's",
                    Measure.ratio(
                            List.of(new Cell(SOCKETS, LOOPBACK.stream(MIB))), new Cell(CYCLONE, LOOPBACK.stream(MIB))),
                    atLeast(2)),
            new Goal(
                    "bounds",
                    "The bare transport's `Imu` round trip at 1 kHz, × blocking sockets'",
                    Measure.pairedRatio(
                            new Cell(TRANSPORT, LOOPBACK.imuAt1kHz()), new Cell(SOCKETS, LOOPBACK.imuAt1kHz())),
                    atMost(1.25)));

    static final List<Goal> ALL =
            Stream.of(DATA_PATH, OTHERS, BOUNDS).flatMap(List::stream).toList();

    private static final Set<String> LABELS = ALL.stream().flatMap(Goal::labels).collect(Collectors.toSet());

    private Goals() {}

    /** Whether a goal needs what has this label. That gets more turns than the rest. */
    static boolean need(String label) {
        return LABELS.contains(label);
    }

    static List<String> keys() {
        return Stream.concat(Stream.of(DATA_PATH_KEY), ALL.stream().map(Goal::key))
                .distinct()
                .toList();
    }

    static List<Goal> withKeys(List<String> keys) {
        return ALL.stream()
                .filter(goal -> keys.contains(goal.key()) || (keys.contains(DATA_PATH_KEY) && DATA_PATH.contains(goal)))
                .toList();
    }

    private static Measure against(String rival, Scenario scenario) {
        return scenario.sleeps()
                ? Measure.pairedRatio(new Cell(GYRE, scenario), new Cell(rival, scenario))
                : Measure.ratio(List.of(new Cell(GYRE, scenario)), new Cell(rival, scenario));
    }

    private static Measure p99(Scenario scenario) {
        return Measure.ratio(List.of(new Cell(GYRE, scenario)), new Cell(SOCKETS, scenario), Figures::p99Us);
    }

    private static Measure percentOfACore(Scenario scenario) {
        return Measure.worst(
                List.of(scenario),
                (comparison, _) -> 100
                        * comparison.optional(GYRE, scenario, Figures::cpuShare).mean());
    }

    private static Goal byHand(String title, String benchmark) {
        Measure measure =
                Measure.quotient(Microbenchmarks.label(benchmark), Microbenchmarks.label(benchmark + "ByHand"));
        return new Goal("types", title + ", × hand-written code", measure, atMost(2), Aim.of(1.2));
    }

    private static Goal bound(String title, String contender, Scenario scenario, Limit limit) {
        Measure measure = Measure.ratio(List.of(new Cell(contender, scenario)), new Cell(AERON, scenario));
        return new Goal("bounds", "Aeron's " + title + ", × without", measure, limit);
    }

    private static Goal idle(String title, String label) {
        return new Goal(
                "idle",
                "A sample beside " + title + ", × beside none",
                Measure.figure(label),
                atMost(Growth.IDLE_GOAL));
    }

    private static Limit atMost(double value) {
        return new Limit(Relation.AT_MOST, value);
    }

    private static Limit below(double value) {
        return new Limit(Relation.BELOW, value);
    }

    private static Limit atLeast(double value) {
        return new Limit(Relation.AT_LEAST, value);
    }
}
