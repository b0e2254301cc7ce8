package dev.gyre.internal.cli.tf;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.watch.NodeArguments;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.tf2.TransformBuffer;
import dev.gyre.ros2.tf2.TransformListener;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.Mixin;

/** A command that works on the transforms of a domain. */
abstract class ListeningCommand implements Runnable {
    private static final long LOOK_INTERVAL_NS = TimeUnit.MILLISECONDS.toNanos(10);

    @Mixin
    DomainOptions domain = new DomainOptions();

    @Mixin
    private NodeArguments node = new NodeArguments();

    abstract void show(TransformBuffer buffer);

    @Override
    public final void run() {
        try (Ros ros = node.join(domain)) {
            show(TransformListener.open(node.open(ros)).buffer());
        } catch (CommandFailure e) {
            // A reader that has had enough, as head has, is no failure.
            if (!String.valueOf(e.getMessage()).endsWith("standard output: Broken pipe")) {
                throw e;
            }
        }
    }

    /** Waits until a condition holds, the time is up or a signal comes, and returns whether it holds. */
    static boolean await(BooleanSupplier condition, Duration limit) {
        long startNs = System.nanoTime();
        while (!condition.getAsBoolean()) {
            long remainingNs = TimeUnit.NANOSECONDS.convert(limit) - (System.nanoTime() - startNs);
            if (remainingNs <= 0 || Shutdown.isRequested()) {
                return false;
            }
            LockSupport.parkNanos(Math.min(remainingNs, LOOK_INTERVAL_NS));
        }
        return true;
    }
}
