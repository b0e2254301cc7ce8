package dev.gyre.internal.ros2.testing;

import dev.gyre.Guid;
import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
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
import dev.gyre.internal.shm.file.SharedDirectory;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.transport.Transport;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A participant's surroundings in a test: no socket, file or thread. An {@link EventLoop} does all its work. */
final class ManualHost implements Host {
    private static final Guid GUID = new Guid(1, 0).participant();
    private static final int LOOPBACK_MTU = 65_536;

    private final Transport transport = new NoSockets();
    private final EventLoop loop;
    private final SharedMemory noSharing;
    private final Network network;

    ManualHost(EventLoop loop, ParticipantOptions options) {
        this.loop = loop;
        this.noSharing = SharedDirectory.open(options.sharedMemory(false));
        var ports = new PortMapping(options.domain());
        var links = List.of(new Link("lo", 1, InetAddress.ofLiteral("127.0.0.1"), 8, LOOPBACK_MTU, false, false));
        this.network = new Network(
                links,
                List.of(),
                links,
                ports.discoveryPort(0),
                ports.dataPort(0),
                List.of(),
                NoSockets.RECEIVE_BUFFER_LENGTH);
    }

    @Override
    public Guid guid() {
        return GUID;
    }

    @Override
    public Clock clock() {
        return loop.clock.ofEngine;
    }

    @Override
    public Clock waitClock() {
        return loop.clock;
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public SharedMemory sharedMemory() {
        return noSharing;
    }

    @Override
    public Wakeups wakeups() {
        return Wakeups.NONE;
    }

    @Override
    public MetricsFile metricsFile() {
        return MetricsFile.PRIVATE;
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
        return transport;
    }

    @Override
    public Transport discoveryTransport() {
        return transport;
    }

    @Override
    public void start(ProtocolAgent data, ProtocolAgent discovery, Consumer<Network> onNetworkChanged) {
        loop.agents(List.of(data, discovery));
    }

    @Override
    public int poll() {
        throw new IllegalStateException("A TestRos runs the duty cycle itself: call its runUntilIdle");
    }

    @Override
    public boolean await(Awaitable awaited, BooleanSupplier condition, long timeoutNs) {
        return loop.await(
                () -> {
                    awaited.askToWake(Wakeups.AGENT);
                    return condition.getAsBoolean();
                },
                timeoutNs);
    }

    @Override
    public Executor listeners() {
        return loop::addListenerCall;
    }

    @Override
    public void stop() {
        loop.agents(List.of());
    }

    @Override
    public void close() {}
}
