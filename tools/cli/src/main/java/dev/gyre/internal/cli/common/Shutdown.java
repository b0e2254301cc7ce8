package dev.gyre.internal.cli.common;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import picocli.CommandLine.ExitCode;

/** Turns SIGINT and SIGTERM into a request that the command finish, after which its own exit status stands. */
public final class Shutdown {
    private static final long GRACE_SECONDS = 10;

    private static volatile boolean requested;

    private Shutdown() {}

    /** Whether a signal has come. It also unparks the command's thread. */
    public static boolean isRequested() {
        return requested;
    }

    /** Runs the process's one command on this thread. */
    public static void exitAfter(IntSupplier command) {
        var exitStatus = new CompletableFuture<Integer>();
        Thread commandThread = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(commandThread, exitStatus), "gyre-shutdown"));
        Thread.setDefaultUncaughtExceptionHandler((_, thrown) -> Messages.print(Messages.describe(thrown)));
        try {
            int status = command.getAsInt();
            // Not in the hook, which must end the process even if this thread is stuck in a full pipe.
            System.out.flush();
            exitStatus.complete(status);
        } catch (Error e) {
            Messages.print(Messages.describe(e));
            exitStatus.complete(ExitCode.SOFTWARE);
        }
        System.exit(exitStatus.join());
    }

    private static void finish(Thread commandThread, CompletableFuture<Integer> exitStatus) {
        requested = true;
        LockSupport.unpark(commandThread);
        int status = exitStatus
                .completeOnTimeout(ExitCode.SOFTWARE, GRACE_SECONDS, TimeUnit.SECONDS)
                .join();
        // Otherwise the JVM would exit with the signal's number.
        Runtime.getRuntime().halt(status);
    }
}
