package dev.gyre.internal.ros2.entities;

import dev.gyre.DataReader;
import dev.gyre.Endpoint;
import dev.gyre.GuardCondition;
import dev.gyre.GyreException;
import dev.gyre.Participant;
import dev.gyre.Status;
import dev.gyre.WaitSet;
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

    private Waits() {}

    /** Returns false if the time is up, the thread is interrupted or the endpoint is closed. */
    public static boolean until(
            Participant participant, Endpoint endpoint, BooleanSupplier condition, Duration timeout) {
        long timeoutNs = TimeUnit.NANOSECONDS.convert(timeout);
        long startNs = System.nanoTime();
        try (WaitSet waitSet = participant.waitSet()) {
            while (!condition.getAsBoolean()) {
                long remainingNs = timeoutNs - (System.nanoTime() - startNs);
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

    /** Of a future that a reader's samples complete. It takes them itself, as it may be on the thread that otherwise would. */
    public static <R> R result(
            Participant participant, CompletableFuture<R> future, DataReader<?> reader, Runnable take)
            throws TimeoutException, InterruptedException {
        try (WaitSet waitSet = participant.waitSet()) {
            GuardCondition isDone = participant.guardCondition();
            waitSet.attach(isDone);
            var _ = future.whenComplete((_, _) -> isDone.set(true));
            waitSet.attach(reader.condition(Status.DataAvailable.class));
            while (!future.isDone() && waitSet.awaitNanos(Long.MAX_VALUE)) {
                take.run();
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
