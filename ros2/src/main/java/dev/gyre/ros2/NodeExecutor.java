package dev.gyre.ros2;

import java.time.Duration;

/**
 * Runs nodes' callbacks one at a time, on the thread that spins it, and allocates nothing for timers and subscriptions.
 * With {@link dev.gyre.DutyCycle#application()} it runs the duty cycle too: see {@link Ros#pinnedExecutor}.
 * What a callback throws comes out of the spin, which may then be called again.
 *
 * <p>A {@linkplain Ros#multiThreadedExecutor multi-threaded one} differs in {@link #spin()} and {@link #busySpin()}. They
 * run each {@link CallbackGroup} on a thread of its own, and return when those threads have ended.
 */
public interface NodeExecutor extends AutoCloseable {
    /** Throws {@link IllegalStateException} if the node has an executor that is still open. */
    void add(Node node);

    /**
     * Runs what is due now, without blocking, and returns the amount of work done.
     *
     * @throws java.util.concurrent.CancellationException once, to end the loop of a thread that has never called {@link
     *     Ros#isRunning()}, when the JVM is exiting
     */
    int spinOnce();

    /** As {@link #spinOnce()}, but first sleeps until something is due or the time is up. */
    int spinOnce(Duration timeout);

    /** Runs until it is closed, the thread is interrupted or the JVM is exiting, and sleeps when nothing is due. */
    void spin();

    /** As {@link #spin()}, but never sleeps, and so takes a whole core. */
    void busySpin();

    /** Ends a spin, from any thread or from a callback, and frees the nodes for another executor. */
    @Override
    void close();
}
