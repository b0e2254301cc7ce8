package dev.gyre.internal.transport;

import java.util.Optional;

/** The half of a {@link NativeTransport} that polls and waits. */
interface Receiver {
    int poll(DatagramHandler handler, int limit);

    void await(long timeoutNs);

    default Optional<Readiness> openReadiness(Lifetime lifetime) {
        return Optional.empty();
    }

    default Optional<FutexWatch> openFutexWatch(long futex, int sleepingValue, Lifetime lifetime) {
        return Optional.empty();
    }

    default Optional<Standby> openStandby(Lifetime lifetime) {
        return Optional.empty();
    }
}
