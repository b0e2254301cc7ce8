package dev.gyre.internal.agent;

import dev.gyre.Guid;
import dev.gyre.UdpTransport;
import dev.gyre.internal.discovery.Network;
import dev.gyre.internal.metrics.MetricsFile;
import dev.gyre.internal.net.Site;
import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.transport.Transport;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** All that a participant takes from its surroundings, so that a simulator can stand in for them. */
public interface Host {
    Guid guid();

    Clock clock();

    /** The clock that {@link #await} counts by. Unlike {@link #clock()}, it may give two readings the same time. */
    default Clock waitClock() {
        return clock();
    }

    Network network();

    SharedMemory sharedMemory();

    Wakeups wakeups();

    MetricsFile metricsFile();

    /** Empty unless the host is a real one. */
    Optional<Site> site();

    /** Whether its participant is Gyre's own, which the user is not to hear of. */
    default boolean isSecluded() {
        return false;
    }

    UdpTransport transportKind();

    Transport dataTransport();

    Transport discoveryTransport();

    /** Starts running the agents. */
    void start(ProtocolAgent data, ProtocolAgent discovery, Consumer<Network> onNetworkChanged);

    /** Runs the data agent's cycle once, if that is the application's job. */
    int poll();

    /** As {@link dev.gyre.Participant#adoptDutyCycle()}. */
    default void adoptDutyCycle() {}

    /** Asked once for each participant. Only agents that run on threads can fail. */
    default Failure failure() {
        return new Failure();
    }

    /** Waits for a condition that the agents bring about, and whose changes show in what is awaited. */
    boolean await(Awaitable awaited, BooleanSupplier condition, long timeoutNs);

    /** Where listeners run, one at a time. */
    Executor listeners();

    /** On return no agent runs, and what the agents owned belongs to the caller. */
    void stop();

    /** Closes the transports and the metrics file. */
    void close();
}
