package dev.gyre.internal.net;

import dev.gyre.internal.discovery.Network;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.transport.NetworkChanges;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** Follows the host's interfaces on a thread of its own, because looking up a peer's name can block for seconds. */
public final class NetworkWatcher {
    /** Where the kernel does not tell of changes. */
    private static final long POLL_INTERVAL_NS = TimeUnit.SECONDS.toNanos(2);

    private static final long RETRY_INTERVAL_NS = TimeUnit.SECONDS.toNanos(10);

    private static final long PAUSE_AFTER_FAILURE_NS = TimeUnit.MILLISECONDS.toNanos(500);

    /** Changes come in bursts: an old address goes, and a new one comes. */
    private static final long SETTLING_NS = TimeUnit.MILLISECONDS.toNanos(50);

    private static final Duration LAST_LOOK_PATIENCE = Duration.ofMillis(200);

    private final @Nullable NetworkChanges changes = NetworkChanges.open().orElse(null);
    private final Attachment attachment;
    private final Consumer<Network> listener;
    private final Counters counters;
    private final Thread thread;
    private Network told;
    private volatile boolean isRunning = true;

    public NetworkWatcher(Attachment attachment, Consumer<Network> listener, Counters counters, Runnable scheduling) {
        this.attachment = attachment;
        this.listener = listener;
        this.counters = counters;
        told = attachment.network();
        thread = Thread.ofPlatform().name("gyre-network").daemon().unstarted(() -> {
            scheduling.run();
            watch();
        });
    }

    public void start() {
        thread.start();
    }

    /** On return the listener is called no more. A look-up that is under way is not waited for. */
    public void stop() {
        synchronized (this) {
            isRunning = false;
        }
        CloseHelper.close(changes);
        LockSupport.unpark(thread);
        try {
            if (thread.isAlive()) {
                thread.join(LAST_LOOK_PATIENCE);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The first look is for what changed while the participant was opening. A look that fails is repeated. */
    private void watch() {
        while (pause(SETTLING_NS)) {
            try {
                tell(attachment.refresh());
                awaitChange();
            } catch (RuntimeException | Error e) {
                report(e);
                pause(PAUSE_AFTER_FAILURE_NS);
            }
        }
    }

    private void awaitChange() {
        if (changes == null) {
            pause(POLL_INTERVAL_NS);
        } else {
            changes.await(attachment.isIncomplete() ? RETRY_INTERVAL_NS : Long.MAX_VALUE);
        }
    }

    private void report(Throwable failure) {
        try {
            Log.error(counters, "Could not follow a change of the network, and will try again", failure);
        } catch (RuntimeException | Error loggingFailedToo) {
            // Logging needs heap, and may need a descriptor. The failure is counted before either.
        }
    }

    private boolean pause(long ns) {
        if (isRunning) {
            LockSupport.parkNanos(ns);
        }
        return isRunning;
    }

    private synchronized void tell(Network network) {
        if (isRunning && !network.equals(told)) {
            listener.accept(network);
            told = network;
        }
    }
}
