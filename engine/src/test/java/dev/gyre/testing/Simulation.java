package dev.gyre.testing;

import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.participant.LocalParticipant;
import dev.gyre.internal.protocol.Clock;
import dev.gyre.internal.transport.UdpAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;

/**
 * A network and a clock on which real participants run, all on the calling thread. Time jumps from one event to the
 * next, and everything follows from the seed.
 */
public final class Simulation implements Clock {
    private static final String SEED_PROPERTY = "gyre.seed";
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
    private final RandomGenerator random;
    private Faults faults = Faults.NONE;
    private Predicate<Datagram> isDropped = _ -> false;
    private int nextIpv4 = FIRST_HOST;
    private long nowNs = Duration.ofHours(1).toNanos();
    private long epochOffsetNs = Duration.ofDays(20_000).toNanos();
    private long sent;

    private Simulation(long seed) {
        random = new SplittableRandom(seed);
    }

    /** The seeds from 1 up, or the one that the system property names. */
    public static LongStream seeds(int count) {
        Long seed = Long.getLong(SEED_PROPERTY);
        return seed == null ? LongStream.rangeClosed(1, Integer.getInteger("gyre.seeds", count)) : LongStream.of(seed);
    }

    public static void run(Consumer<Simulation> scenario) {
        run(Long.getLong(SEED_PROPERTY, 1), scenario);
    }

    /** Runs a scenario and closes its participants. A failure says how to replay it. */
    public static void run(long seed, Consumer<Simulation> scenario) {
        var simulation = new Simulation(seed);
        try {
            scenario.accept(simulation);
            simulation.participants.forEach(Participant::close);
            simulation.hosts.forEach(SimulatedHost::checkNoErrors);
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("Replay with -D%s=%d: %s".formatted(SEED_PROPERTY, seed, e.getMessage()), e);
        }
    }

    public Participant participant() {
        return participant(ParticipantOptions.defaults());
    }

    /** A participant on a host of its own, on Ethernet. */
    public Participant participant(ParticipantOptions options) {
        var host = new SimulatedHost(this, newHost(), options.sharedMemory(Boolean.getBoolean("shm")));
        hosts.add(host);
        participants.add(LocalParticipant.open(options, host));
        return participants.getLast();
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

    /** Unplugs a participant's host, or plugs it in again. */
    public void cutOff(Participant participant, boolean isCutOff) {
        int ipv4 = hosts.get(participants.indexOf(participant)).ipv4();
        if (isCutOff) {
            cutOff.add(ipv4);
        } else {
            cutOff.remove(ipv4);
        }
    }

    public void stepWallClock(Duration step) {
        epochOffsetNs += step.toNanos();
    }

    public void advance(Duration time) {
        runUntil(() -> false, time.toNanos());
    }

    public void advanceMillis(long millis) {
        advance(Duration.ofMillis(millis));
    }

    @Override
    public long nowNs() {
        return nowNs;
    }

    @Override
    public long epochNs(long monotonicNs) {
        return monotonicNs + epochOffsetNs;
    }

    boolean runUntil(BooleanSupplier condition, long timeoutNs) {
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
        }
        return true;
    }

    int newHost() {
        return nextIpv4++;
    }

    void listen(int hostIpv4, UdpAddress address, Consumer<Datagram> receiver) {
        sockets.add(new Socket(address, receiver));
        hostOfSocket.add(hostIpv4);
    }

    boolean isSocketFull() {
        return random.nextDouble() < faults.fullSocket();
    }

    void send(Datagram datagram) {
        if (isDropped.test(datagram)) {
            return;
        }
        for (int i = 0; i < sockets.size(); i++) {
            int host = hostOfSocket.get(i);
            boolean isConnected = host == datagram.sourceIpv4()
                    || (!cutOff.contains(host) && !cutOff.contains(datagram.sourceIpv4()));
            if (isConnected && sockets.get(i).address.equals(datagram.destination())) {
                fly(datagram, sockets.get(i));
            }
        }
    }

    private void fly(Datagram datagram, Socket socket) {
        int copies = random.nextDouble() < faults.duplication() ? 2 : 1;
        for (int copy = 0; copy < copies; copy++) {
            if (random.nextDouble() >= faults.loss()) {
                long arrivalNs = nowNs + faults.delayNs() + random.nextLong(faults.jitterNs() + 1);
                flights.add(new Flight(arrivalNs, sent++, datagram, socket));
            }
        }
    }
}
