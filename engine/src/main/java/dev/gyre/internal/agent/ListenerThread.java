package dev.gyre.internal.agent;

import dev.gyre.internal.linux.Scheduling;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.jctools.queues.atomic.MpscUnboundedAtomicArrayQueue;

/** Runs listeners one at a time. Handing it one neither blocks nor makes garbage, so the data agent may. */
final class ListenerThread implements Executor {
    private static final int CHUNK_LENGTH = 256;

    private final Queue<Runnable> calls = new MpscUnboundedAtomicArrayQueue<>(CHUNK_LENGTH);
    private final Thread thread =
            Thread.ofPlatform().name("gyre-listeners").daemon().unstarted(this::run);
    private volatile boolean isStopped;

    void start() {
        thread.start();
    }

    @Override
    public void execute(Runnable call) {
        calls.add(call);
        LockSupport.unpark(thread);
    }

    /** It does not wait, since a listener may be the caller, or stuck. */
    void stop() {
        isStopped = true;
        LockSupport.unpark(thread);
    }

    private void run() {
        Scheduling.ordinary();
        while (!isStopped) {
            Runnable call = calls.poll();
            Thread.interrupted(); // A listener's interrupt would make every park return at once.
            if (call == null) {
                LockSupport.park(this);
            } else {
                call.run();
            }
        }
    }
}
