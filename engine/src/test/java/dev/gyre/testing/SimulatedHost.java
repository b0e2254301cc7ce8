package dev.gyre.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.Guid;
import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
import dev.gyre.internal.agent.Failure;
import dev.gyre.internal.agent.Failures;
import dev.gyre.internal.agent.Host;
import dev.gyre.internal.agent.ProtocolAgent;
import dev.gyre.internal.discovery.Link;
import dev.gyre.internal.discovery.Network;
import dev.gyre.internal.discovery.PortMapping;
import dev.gyre.internal.metrics.MetricsFile;
import dev.gyre.internal.net.Site;
import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.transport.Transport;
import dev.gyre.internal.transport.UdpAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A simulated computer with one participant. Its agents and listeners run when the simulation does. */
final class SimulatedHost implements Host, Clock {
    static final int MTU = 1500;

    private final Queue<Runnable> listenerCalls = new ArrayDeque<>();
    private final Failure failure = new Failure();
    private final Simulation simulation;
    private final Guid guid;
    private final Network network;
    private final SharedMemory sharedMemory;
    private final Wakeups wakeups;
    private final SimulatedTransport dataTransport;
    private final SimulatedTransport discoveryTransport;
    private List<ProtocolAgent> agents = List.of();
    private long clockErrorNs;
    private boolean isPaused;
    private boolean isStopped;

    SimulatedHost(Simulation simulation, int ipv4, ParticipantOptions options, SharedMemory sharedMemory) {
        this.simulation = simulation;
        guid = new Guid(
                        simulation.random().nextLong() >>> Short.SIZE,
                        simulation.random().nextLong())
                .participant();
        this.sharedMemory = sharedMemory;
        wakeups = new SimulatedWakeups(simulation.wakeups(), guid);
        var ports = new PortMapping(options.domain());
        var link = new Link("eth0", 1, UdpAddress.of(ipv4, 0).host(), 8, MTU, true, false);
        List<Link> links = List.of(link);
        network = new Network(
                links,
                links,
                links,
                ports.discoveryPort(0),
                ports.dataPort(0),
                List.of(ports.discoveryGroup()),
                SimulatedTransport.RECEIVE_BUFFER_LENGTH);
        dataTransport = new SimulatedTransport(simulation, this, network.dataAddress(), ports.dataGroup());
        discoveryTransport =
                new SimulatedTransport(simulation, this, network.discoveryAddress(), ports.discoveryGroup());
    }

    int ipv4() {
        return network.dataAddress().hostKey();
    }

    void pause(boolean isPaused) {
        this.isPaused = isPaused;
    }

    void fail(Throwable error) {
        isStopped = true;
        Failures.report(failure, error, agents.get(1).counters());
    }

    void stepWallClock(Duration step) {
        clockErrorNs += step.toNanos();
    }

    long nextWorkNs() {
        if (isStopped || isPaused) {
            return Long.MAX_VALUE;
        }
        long deadlineNs = Math.min(agents.get(0).prepareToSleep(), agents.get(1).prepareToSleep());
        boolean isWoken = dataTransport.hasDatagram() || discoveryTransport.hasDatagram() || !listenerCalls.isEmpty();
        return isWoken ? 0 : deadlineNs;
    }

    /** Agents run only when they would have been woken, so a lost deadline shows as a stall. */
    void cycle() {
        if (nextWorkNs() <= simulation.nowNs()) {
            agents.forEach(ProtocolAgent::doWork);
            if (!listenerCalls.isEmpty()) {
                listenerCalls.remove().run();
            }
        }
    }

    void checkNoErrors() {
        assertThat(agents.get(0).counters().get(Counter.ERRORS))
                .as("errors in the data agent")
                .isZero();
        assertThat(dataTransport.openSendSockets()).as("sockets left open").isZero();
    }

    @Override
    public Guid guid() {
        return guid;
    }

    @Override
    public Failure failure() {
        return failure;
    }

    @Override
    public Clock clock() {
        return this;
    }

    @Override
    public long nowNs() {
        return simulation.tick();
    }

    @Override
    public long epochNs(long monotonicNs) {
        return simulation.epochNs(monotonicNs) + clockErrorNs;
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public MetricsFile metricsFile() {
        return MetricsFile.PRIVATE;
    }

    @Override
    public SharedMemory sharedMemory() {
        return sharedMemory;
    }

    @Override
    public Wakeups wakeups() {
        return wakeups;
    }

    @Override
    public Optional<Site> site() {
        return Optional.empty();
    }

    @Override
    public UdpTransport transportKind() {
        return UdpTransport.NIO;
    }

    @Override
    public Transport dataTransport() {
        return dataTransport;
    }

    @Override
    public Transport discoveryTransport() {
        return discoveryTransport;
    }

    @Override
    public void start(ProtocolAgent data, ProtocolAgent discovery, Consumer<Network> onNetworkChanged) {
        agents = List.of(data, discovery);
    }

    @Override
    public int poll() {
        return agents.get(0).doWork();
    }

    @Override
    public boolean await(Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        return simulation.runUntil(() -> condition.getAsBoolean() || ask(awaited, condition), timeoutNs);
    }

    @Override
    public Executor listeners() {
        return listenerCalls::add;
    }

    @Override
    public void stop() {
        isStopped = true;
    }

    @Override
    public void close() {
        dataTransport.close();
        discoveryTransport.close();
    }

    /** No thread sleeps on a futex here, so a waiter asks as a virtual thread does, and then looks again. */
    private static boolean ask(Awaitable awaited, BooleanSupplier condition) {
        awaited.askToWake(Wakeups.AGENT);
        return condition.getAsBoolean();
    }
}
