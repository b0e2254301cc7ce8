package dev.gyre.internal.ros2.node;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives a program time to clean up when the JVM exits, as on Ctrl-C. The JVM halts when its shutdown hooks have ended,
 * so this hook ends the spins, waits for the program's threads, and only then closes ROS.
 */
final class ExitHook {
    private static final String THREAD_NAME = "gyre-ros-exit";

    /** For threads that may never learn of the exit. */
    private static final Duration OTHER_THREADS_TIMEOUT = Duration.ofSeconds(1);

    /** For a loop to end by the program's own means, such as a flag that its own hook sets. */
    private static final Duration LOOP_TIMEOUT = Duration.ofMillis(100);

    private static final Duration POLL_INTERVAL = Duration.ofMillis(10);

    private static final String EXIT_METHOD = "java.lang.Shutdown.exit";

    /** A thread in one of these methods runs no more of the program: it is exiting, or is an idle worker of a pool. */
    private static final Set<String> FINAL_WAITS = Set.of(
            EXIT_METHOD,
            "java.util.concurrent.ThreadPoolExecutor.getTask",
            "java.util.concurrent.ForkJoinPool.awaitWork");

    /** How a thread comes to its clean-up. */
    private enum Notice {
        /** It has asked whether ROS runs, or is in a call that returns. */
        BY_ITSELF,
        /** It calls {@code spinOnce} and asks nothing, so only an exception ends its loop. */
        BY_EXCEPTION
    }

    private final Map<Thread, Notice> users = new ConcurrentHashMap<>();
    private final Thread opener = Thread.currentThread();
    private final Thread hook = new Thread(this::run, THREAD_NAME);
    private final Duration timeout;
    private final Runnable wakeExecutors;
    private final Runnable close;
    private volatile ShutdownHooks hooks = ShutdownHooks.none();
    private volatile boolean isExiting;
    private volatile boolean endsLoops;

    ExitHook(Duration timeout, Runnable wakeExecutors, Runnable close) {
        this.timeout = timeout;
        this.wakeExecutors = wakeExecutors;
        this.close = close;
    }

    static boolean hasCalledExit(Thread thread) {
        return methodsOf(thread).contains(EXIT_METHOD);
    }

    void install() {
        try {
            hooks = ShutdownHooks.find();
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // Opened by clean-up code, which goes on for as long as some other hook does.
            hooks = ShutdownHooks.none();
            isExiting = true;
        }
    }

    /** The JVM must not halt in the middle of this thread's close. */
    void beforeClose() {
        register(Notice.BY_ITSELF);
    }

    /**
     * Whether a close must be left to this hook, because one of the program's may still publish. The caller cannot wait
     * for that one instead, since a hook often waits for {@code main}.
     */
    boolean defersClose() {
        boolean hasBegun = hooks.list().stream().anyMatch(thread -> thread.getState() != Thread.State.NEW);
        return hasBegun && unfinishedHooks().anyMatch(thread -> !thread.equals(Thread.currentThread()));
    }

    void remove() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hook runs already, and goes on waiting for the rest of the clean-up.
        }
    }

    /** Whether the JVM is exiting. The calling thread is expected to act on that, and will be waited for. */
    boolean isExiting() {
        if (users.get(Thread.currentThread()) != Notice.BY_ITSELF) {
            register(Notice.BY_ITSELF);
        }
        return isExiting;
    }

    /** Throws once in a loop that has never asked about the exit, so that its {@code finally} blocks run. */
    void beforeSpinOnce() {
        Notice notice = users.get(Thread.currentThread());
        if (notice == null) {
            register(isExiting ? Notice.BY_ITSELF : Notice.BY_EXCEPTION);
        } else if (notice == Notice.BY_EXCEPTION && endsLoops) {
            register(Notice.BY_ITSELF);
            throw new CancellationException(
                    "The JVM is exiting. To end this loop without an exception, write while (ros.isRunning())");
        }
    }

    private void register(Notice notice) {
        users.keySet().removeIf(thread -> !thread.isAlive());
        users.put(Thread.currentThread(), notice);
    }

    private void run() {
        long startNs = System.nanoTime();
        // The thread that opened ROS usually cleans up, even if others spin. So does one that waits for another to end.
        if (!users.isEmpty()) {
            users.putIfAbsent(opener, Notice.BY_ITSELF);
            otherThreads()
                    .filter(thread -> methodsOf(thread).contains("java.lang.Thread.join"))
                    .forEach(thread -> users.putIfAbsent(thread, Notice.BY_ITSELF));
        }
        isExiting = true;
        wakeExecutors.run();
        for (Duration elapsed = Duration.ZERO; ; elapsed = Duration.ofNanos(System.nanoTime() - startNs)) {
            List<Thread> busy = busyThreads(elapsed.compareTo(OTHER_THREADS_TIMEOUT) < 0);
            if (busy.isEmpty()) {
                break;
            }
            if (elapsed.compareTo(timeout) >= 0) {
                reportUnfinished(busy);
                break;
            }
            if (!endsLoops && elapsed.compareTo(LOOP_TIMEOUT) >= 0) {
                endsLoops = true;
                wakeExecutors.run();
            }
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
        }
        close.run();
    }

    private List<Thread> busyThreads(boolean includesOthers) {
        Stream<Thread> others = includesOthers ? otherThreads() : Stream.empty();
        return Stream.of(users.keySet().stream().filter(ExitHook::isBusy), unfinishedHooks(), others)
                .flatMap(threads -> threads)
                .distinct()
                .toList();
    }

    /** The JVM starts its hooks one by one, so some may be yet to start. */
    private Stream<Thread> unfinishedHooks() {
        return hooks.list().stream()
                .filter(ExitHook::isProgramsHook)
                .filter(thread -> thread.getState() == Thread.State.NEW || isBusy(thread));
    }

    /** Gyre's own hooks, and that of the JDK's logging, are in nearly every JVM and publish nothing. */
    private static boolean isProgramsHook(Thread hook) {
        return !hook.getName().startsWith("gyre-") && !hook.getClass().getName().startsWith("java.util.logging.");
    }

    private static Stream<Thread> otherThreads() {
        return Thread.getAllStackTraces().keySet().stream().filter(thread -> !thread.isDaemon() && isBusy(thread));
    }

    private static boolean isBusy(Thread thread) {
        return thread.isAlive()
                && !Set.of(THREAD_NAME, "DestroyJavaVM").contains(thread.getName())
                && Collections.disjoint(methodsOf(thread), FINAL_WAITS);
    }

    private static Set<String> methodsOf(Thread thread) {
        return Stream.of(thread.getStackTrace())
                .map(frame -> frame.getClassName() + "." + frame.getMethodName())
                .collect(Collectors.toSet());
    }

    /** Not logged, since the JDK's logging has closed its handlers by now. */
    private void reportUnfinished(List<Thread> busy) {
        System.err.printf(
                "Gyre closes ROS after waiting %d ms for these threads to end: %s. RosOptions.exitTimeout sets the time.%n",
                timeout.toMillis(), busy.stream().map(Thread::getName).collect(Collectors.joining(", ")));
    }
}
