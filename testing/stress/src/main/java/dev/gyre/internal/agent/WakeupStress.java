package dev.gyre.internal.agent;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import dev.gyre.Guid;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.runtime.Awaitable;
import dev.gyre.internal.runtime.Signal;
import dev.gyre.internal.runtime.Wakeups;
import dev.gyre.internal.shm.file.WakeupFile;
import java.security.SecureRandom;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressMeta;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** A thread that is going to sleep, on a real futex or parked, against whoever wakes it. */
@Outcome(id = "true, false", expect = ACCEPTABLE, desc = "The waiter saw the sample at once")
@Outcome(id = "true, true", expect = ACCEPTABLE, desc = "The waiter asked, and saw the sample or was woken")
@Outcome(expect = FORBIDDEN, desc = "The waiter slept on a sample")
public final class WakeupStress {
    private static final long TIMEOUT_NS = TimeUnit.SECONDS.toNanos(10);
    private static final Guid PARTICIPANT = new Guid(new SecureRandom().nextLong(), 0).participant();
    private static final WakeupFile FILE =
            WakeupFile.create(ParticipantOptions.defaults(), PARTICIPANT).orElseThrow();
    private static final Wakeups.Remote REMOTE = Objects.requireNonNull(FILE.open(PARTICIPANT));
    private static final Waiting WAITING = new Waiting(new Failure(), FILE);

    private WakeupStress() {}

    @JCStressTest
    @JCStressMeta(WakeupStress.class)
    @State
    public static class FutexAgainstWriter {
        private final Ring ring = new Ring(FILE);

        @Actor
        public void await(ZZ_Result result) {
            ring.await(result);
        }

        @Actor
        public void write() {
            ring.hasSample = true;
            REMOTE.wake(ring.requests.getAndSet(0));
        }
    }

    @JCStressTest
    @JCStressMeta(WakeupStress.class)
    @State
    public static class FutexAgainstSignal {
        private final Ring ring = new Ring(FILE);

        @Actor
        public void await(ZZ_Result result) {
            ring.await(result);
        }

        @Actor
        public void raise() {
            ring.raise();
        }
    }

    @JCStressTest
    @JCStressMeta(WakeupStress.class)
    @State
    public static class ParkingAgainstSignal {
        private final Ring ring = new Ring(Wakeups.NONE);

        @Actor
        public void await(ZZ_Result result) {
            ring.await(result);
        }

        @Actor
        public void raise() {
            ring.raise();
        }
    }

    private static final class Ring implements Awaitable {
        final AtomicInteger requests = new AtomicInteger();
        volatile boolean hasSample;
        private final Signal signal = new Signal();
        private final Wakeups wakeups;
        private boolean hasAsked;

        Ring(Wakeups wakeups) {
            this.wakeups = wakeups;
        }

        void await(ZZ_Result result) {
            long startNs = System.nanoTime();
            result.r1 = WAITING.await(this, () -> hasSample, TIMEOUT_NS) && System.nanoTime() - startNs < TIMEOUT_NS;
            result.r2 = hasAsked;
        }

        void raise() {
            hasSample = true;
            signal.raise();
        }

        @Override
        public Signal signal() {
            return signal;
        }

        @Override
        public Wakeups wakeups() {
            return wakeups;
        }

        @Override
        public void askToWake(int bits) {
            hasAsked = true;
            requests.set(bits);
        }
    }
}
