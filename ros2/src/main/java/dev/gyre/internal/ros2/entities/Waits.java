package dev.gyre.internal.ros2.entities;

import dev.gyre.DataReader;
import dev.gyre.Endpoint;
import dev.gyre.GuardCondition;
import dev.gyre.GyreException;
import dev.gyre.Participant;
import dev.gyre.Status;
import dev.gyre.WaitSet;
import dev.gyre.internal.participant.ParticipantClock;
import dev.gyre.internal.runtime.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** Waits through a wait set, so that the duty cycle goes on if it is the application's to run. */
public final class Waits {
    private static final long LOOK_INTERVAL_NS = 5_000_000;
    private static final long REVIEW_INTERVAL_NS = 250_000_000;

    private Waits() {}

    /** Returns false if the time is up, the thread is interrupted or the endpoint is closed. */
    public static boolean until(
            Participant participant, Endpoint endpoint, BooleanSupplier condition, Duration timeout) {
        long timeoutNs = TimeUnit.NANOSECONDS.convert(timeout);
        Clock clock = ParticipantClock.of(participant);
        long startNs = clock.nowNs();
        try (WaitSet waitSet = participant.waitSet()) {
            while (!condition.getAsBoolean()) {
                long remainingNs = timeoutNs - (clock.nowNs() - startNs);
                if (remainingNs <= 0
                        || endpoint.isClosed()
                        || Thread.currentThread().isInterrupted()) {
                    return false;
                }
                waitSet.awaitNanos(Math.min(remainingNs, LOOK_INTERVAL_NS));
            }
            return true;
        }
    }

    /**
     * Waits for a future that a reader's samples or a time-out complete. The caller may be the very thread that would
     * complete it, so the wait does that work too.
     *
     * @param take takes the reader's samples
     * @param review does what a timer would, and must end the future if the participant has closed
     */
    public static <R> R result(
            Participant participant, CompletableFuture<R> future, DataReader<?> reader, Runnable take, Runnable review)
            throws TimeoutException, InterruptedException {
        try (WaitSet waitSet = participant.waitSet()) {
            GuardCondition isDone = participant.guardCondition();
            waitSet.attach(isDone);
            var _ = future.whenComplete((_, _) -> isDone.set(true));
            waitSet.attach(reader.condition(Status.DataAvailable.class));
            Clock clock = ParticipantClock.of(participant);
            long reviewNs = clock.nowNs() + REVIEW_INTERVAL_NS;
            while (!future.isDone() && !Thread.currentThread().isInterrupted()) {
                if (waitSet.awaitNanos(reviewNs - clock.nowNs()) && clock.nowNs() < reviewNs) {
                    take.run();
                } else {
                    review.run();
                    reviewNs = clock.nowNs() + REVIEW_INTERVAL_NS;
                }
            }
            return future.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof TimeoutException timeout) {
                throw timeout;
            }
            throw new GyreException(
                    String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()), e);
        }
    }
}
