package dev.gyre.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.participant.LocalParticipant;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.shm.file.SharedDirectory;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.transport.UdpAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.agrona.IoUtil;

/**
 * A network and a clock on which real participants run, all on the calling thread. Time jumps from one event to the
 * next, and everything follows from the seed.
 */
public final class Simulation implements Clock {
    private static final String SEED_PROPERTY = "gyre.seed";
    private static final String MEDIUM_PROPERTY = "gyre.medium";
    private static final int FIRST_HOST = 0x0a00_0001;
    private static final long CYCLE_NS = 1_000;

    private record Socket(UdpAddress address, Consumer<Datagram> receiver) {}

    private record Flight(long arrivalNs, long order, Datagram datagram, Socket socket) {}

    private final Queue<Flight> flights =
            new PriorityQueue<>(Comparator.comparingLong(Flight::arrivalNs).thenComparingLong(Flight::order));
    private final List<Socket> sockets = new ArrayList<>();
    private final List<SimulatedHost> hosts = new ArrayList<>();
    private final List<Participant> participants = new ArrayList<>();
    private final List<Integer> hostOfSocket = new ArrayList<>();
    private final Set<Integer> cutOff = new HashSet<>();
    private final Map<Guid, SimulatedWakeups> wakeups = new HashMap<>();
    private final Map<Integer, SimulatedLink> links = new HashMap<>();
    private final RandomGenerator random;
    private final Path directory = ScratchDirectory.create();
    private final Medium medium;
    private final PathCheck paths;
    private Faults faults = Faults.NONE;
    private Predicate<Datagram> isDropped = _ -> false;
    private UnaryOperator<Datagram> redirection = UnaryOperator.identity();
    private int nextIpv4 = FIRST_HOST;
    private long nowNs = Duration.ofHours(1).toNanos();
    private long epochOffsetNs = Duration.ofDays(20_000).toNanos();
    private boolean admitsAnyPort = true;
    private long sent;
    private long cycles;

    private Simulation(Medium medium, long seed) {
        this.medium = medium;
        paths = new PathCheck(medium);
        random = new SplittableRandom(seed);
    }

    /** The seeds from 1 up, or the one that the system property names. */
    public static LongStream seeds(int count) {
        Long seed = Long.getLong(SEED_PROPERTY);
        return seed == null ? LongStream.rangeClosed(1, Integer.getInteger("gyre.seeds", count)) : LongStream.of(seed);
    }

    public static void run(Consumer<Simulation> scenario) {
        run(defaultSeed(), scenario);
    }

    /** Runs a scenario over each medium that this host has, or the one that the system property names. */
    public static void run(long seed, Consumer<Simulation> scenario) {
        String only = System.getProperty(MEDIUM_PROPERTY);
        for (Medium medium : only == null ? List.of(Medium.values()) : List.of(Medium.valueOf(only))) {
            if (medium.isAvailable()) {
                runOver(medium, seed, scenario);
            }
        }
    }

    public static void runOver(Medium medium, Consumer<Simulation> scenario) {
        runOver(medium, defaultSeed(), scenario);
    }

    /** Runs a scenario that is about one medium, and closes its participants. A failure says how to replay it. */
    public static void runOver(Medium medium, long seed, Consumer<Simulation> scenario) {
        medium.assumeAvailable();
        var simulation = new Simulation(medium, seed);
        try {
            scenario.accept(simulation);
            simulation.finish();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(
                    "Replay with -D%s=%d -D%s=%s: %s"
                            .formatted(SEED_PROPERTY, seed, MEDIUM_PROPERTY, medium, e.getMessage()),
                    e);
        }
    }

    public Participant participant() {
        return participant(ParticipantOptions.defaults());
    }

    /** A participant with an Ethernet address of its own. Its matches with others like it must use the medium. */
    public Participant participant(ParticipantOptions options) {
        Participant participant = unusualParticipant(options(options), UnaryOperator.identity());
        paths.add(participant);
        return participant;
    }

    /** A participant that starts on the medium, but whose matches may leave it. */
    public Participant unusualParticipant() {
        return unusualParticipant(options(ParticipantOptions.defaults()), UnaryOperator.identity());
    }

    /** A participant whose options are taken as they are, and whose matches may be on any path. */
    public Participant unusualParticipant(ParticipantOptions options, UnaryOperator<SharedMemory> wrap) {
        var host = new SimulatedHost(this, newHost(), options, wrap.apply(SharedDirectory.open(options)));
        hosts.add(host);
        participants.add(LocalParticipant.open(options, host));
        return participants.getLast();
    }

    /** The options with this run's medium. */
    public ParticipantOptions options(ParticipantOptions options) {
        return medium.configure(options, directory);
    }

    /** Where the writers' files are. Each run has its own, since a seed always gives the same names. */
    public Path directory() {
        return directory;
    }

    public Medium medium() {
        return medium;
    }

    public RandomGenerator random() {
        return random;
    }

    public void faults(Faults faults) {
        this.faults = faults;
    }

    /** Shows a predicate every datagram that is sent, and drops those that it accepts. */
    public void drop(Predicate<Datagram> isDropped) {
        this.isDropped = isDropped;
    }

    /** Has every datagram that is sent replaced by another. */
    public void redirect(UnaryOperator<Datagram> replacement) {
        redirection = replacement;
    }

    /** Puts a link before a participant's host. Unicast to the host crosses it, and what the host sends has its delay. */
    public void link(Participant participant, SimulatedLink link) {
        links.put(hostOf(participant).ipv4(), link);
    }

    /** Drops what leaves by any socket but a participant's own, as a stateful firewall may. */
    public void admitOnlyParticipantsPorts() {
        admitsAnyPort = false;
    }

    /** Unplugs a participant's host, or plugs it in again. Shared memory goes on working, without doorbells. */
    public void cutOff(Participant participant, boolean isCutOff) {
        int ipv4 = hostOf(participant).ipv4();
        if (isCutOff) {
            cutOff.add(ipv4);
        } else {
            cutOff.remove(ipv4);
        }
    }

    /** Stops a participant's agents and listeners, or lets them go on. Datagrams wait in its sockets. */
    public void pause(Participant participant, boolean isPaused) {
        hostOf(participant).pause(isPaused);
    }

    /** Keeps everything from a participant on either medium, so long as the scenario does not poll its readers. */
    public void stall(Participant participant, boolean isStalled) {
        cutOff(participant, isStalled);
        pause(participant, isStalled);
    }

    /** Stops a participant's agents for good, as an error that they cannot survive does. */
    public void fail(Participant participant, Throwable error) {
        hostOf(participant).fail(error);
    }

    public void stepWallClock(Duration step) {
        epochOffsetNs += step.toNanos();
    }

    /** Steps one host's clock, so that it disagrees with the others. */
    public void stepWallClock(Participant participant, Duration step) {
        hostOf(participant).stepWallClock(step);
    }

    public void advance(Duration time) {
        runUntil(() -> false, time.toNanos());
    }

    public void advanceMillis(long millis) {
        advance(Duration.ofMillis(millis));
    }

    /** How often time has moved on. A spinning agent makes that once a microsecond. */
    public long cycles() {
        return cycles;
    }

    @Override
    public long nowNs() {
        return nowNs;
    }

    @Override
    public long epochNs(long monotonicNs) {
        return monotonicNs + epochOffsetNs;
    }

    /** Lets time pass until a condition holds, and returns false if the timeout comes first. */
    public boolean runUntil(BooleanSupplier condition, long timeoutNs) {
        boolean isMet = runEvents(condition, timeoutNs);
        paths.check();
        return isMet;
    }

    /** A host reads the clock. As on a real one, two writes never have the same time: readers merge rings by it. */
    long tick() {
        return nowNs++;
    }

    private static long defaultSeed() {
        return Long.getLong(SEED_PROPERTY, 1);
    }

    private SimulatedHost hostOf(Participant participant) {
        return hosts.get(participants.indexOf(participant));
    }

    private void finish() {
        participants.forEach(participant -> stall(participant, false));
        assertThat(runEvents(paths::check, Readings.PATIENCE.toNanos()))
                .as("every match has settled on %s", medium)
                .isTrue();
        participants.forEach(Participant::close);
        hosts.forEach(SimulatedHost::checkNoErrors);
        assertThat(directory).as("files left behind").isEmptyDirectory();
        IoUtil.delete(directory.toFile(), false);
    }

    private boolean runEvents(BooleanSupplier condition, long timeoutNs) {
        long endNs = nowNs + Math.min(timeoutNs, Duration.ofDays(1).toNanos());
        while (!condition.getAsBoolean()) {
            if (nowNs >= endNs) {
                return false;
            }
            long nextNs = flights.isEmpty() ? endNs : Math.min(endNs, flights.peek().arrivalNs);
            for (SimulatedHost host : hosts) {
                nextNs = Math.min(nextNs, host.nextWorkNs());
            }
            nowNs = Math.max(nowNs + CYCLE_NS, nextNs);
            while (!flights.isEmpty() && flights.peek().arrivalNs <= nowNs) {
                Flight flight = flights.remove();
                flight.socket.receiver.accept(flight.datagram);
            }
            hosts.forEach(SimulatedHost::cycle);
            cycles++;
        }
        return true;
    }

    Map<Guid, SimulatedWakeups> wakeups() {
        return wakeups;
    }

    int newHost() {
        return nextIpv4++;
    }

    void listen(int hostIpv4, UdpAddress address, Consumer<Datagram> receiver) {
        sockets.add(new Socket(address, receiver));
        hostOfSocket.add(hostIpv4);
    }

    boolean admitsAnyPort() {
        return admitsAnyPort;
    }

    boolean isSocketFull() {
        return random.nextDouble() < faults.fullSocket();
    }

    /** Returns when the datagram leaves its host, or 0 for at once. */
    long send(Datagram original) {
        Datagram datagram = redirection.apply(original);
        if (isDropped.test(datagram)) {
            return 0;
        }
        SimulatedLink link = links.get(datagram.destination().hostKey());
        SimulatedLink back = links.get(datagram.sourceIpv4());
        long leavesNs = link == null ? nowNs : link.enqueue(datagram.bytes().length, nowNs);
        if (leavesNs == SimulatedLink.DROPPED) {
            return 0;
        }
        long startNs = leavesNs + (link == null ? 0 : link.delayNs()) + (back == null ? 0 : back.delayNs());
        for (int i = 0; i < sockets.size(); i++) {
            int host = hostOfSocket.get(i);
            boolean isConnected = host == datagram.sourceIpv4()
                    || (!cutOff.contains(host) && !cutOff.contains(datagram.sourceIpv4()));
            if (isConnected
                    && sockets.get(i)
                            .address
                            .socketAddress()
                            .equals(datagram.destination().socketAddress())) {
                fly(datagram, sockets.get(i), startNs);
            }
        }
        return link != null && link.isOwnInterface() ? leavesNs : 0;
    }

    private void fly(Datagram datagram, Socket socket, long startNs) {
        int copies = random.nextDouble() < faults.duplication() ? 2 : 1;
        for (int copy = 0; copy < copies; copy++) {
            if (random.nextDouble() >= faults.loss()) {
                long arrivalNs = startNs + faults.delayNs() + random.nextLong(faults.jitterNs() + 1);
                flights.add(new Flight(arrivalNs, sent++, datagram, socket));
            }
        }
    }
}
