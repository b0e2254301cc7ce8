package dev.gyre.internal.cli.bag;

import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.recorder.BagException;
import dev.gyre.recorder.Recorder;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeExecutor;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.std_srvs.srv.Trigger;
import dev.gyre.ros2.std_srvs.srv.TriggerResponse;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes a snapshot for SIGUSR1 and for a call of the node's {@code ~/snapshot}, on the recorder's own thread. */
final class SnapshotRequests {
    private record SnapshotLine(String event, List<String> files) {}

    private static final AtomicBoolean IS_SIGNALLED = new AtomicBoolean();

    private final Recorder recorder;
    private final NodeExecutor executor;
    private final boolean isJson;
    private @Nullable BagException failure;

    SnapshotRequests(Ros ros, Node node, Recorder recorder, boolean isJson) {
        this.recorder = recorder;
        this.isJson = isJson;
        node.service("~/snapshot", Trigger.TYPE, _ -> answer());
        executor = ros.executor(node);
        Messages.print("for a snapshot, run 'kill -USR1 %s' or 'gyre call %s'"
                .formatted(ProcessHandle.current().pid(), node.resolveServiceName("~/snapshot")));
    }

    /** Call it first, since until then the signal ends the process. */
    static void handleSignal() {
        onSignal("USR1", () -> IS_SIGNALLED.set(true));
    }

    /** Serves the requests that have come. If the disk is full it throws, after it has told the caller. */
    void poll() {
        executor.spinOnce();
        if (failure != null) {
            throw failure;
        }
        if (IS_SIGNALLED.getAndSet(false)) {
            var _ = snapshot();
        }
    }

    private TriggerResponse answer() {
        var response = new TriggerResponse();
        try {
            if (failure == null) {
                response.message = snapshot();
                response.success = true;
            }
        } catch (BagException e) {
            failure = e;
            response.message = String.valueOf(e.getMessage());
        }
        return response;
    }

    private String snapshot() {
        List<Path> files = recorder.snapshot();
        String names = files.stream().map(Path::toString).collect(Collectors.joining(", "));
        Messages.print("wrote " + names);
        if (isJson) {
            Terminal.printJson(new SnapshotLine(
                    "snapshot", files.stream().map(Path::toString).toList()));
        }
        return names;
    }

    /** {@code sun.misc.Signal} is the JDK's only way. Naming it would give a compiler warning that cannot be suppressed. */
    private static void onSignal(String name, Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance(name),
                            MethodHandleProxies.asInterfaceInstance(
                                    handler, MethodHandles.dropArguments(run, 0, signal)));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot handle SIG" + name, e);
        }
    }
}
