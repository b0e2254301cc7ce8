package dev.gyre.interop.sharedmemory;

import dev.gyre.internal.testbed.ClassArchive;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Network;
import java.util.ArrayList;
import java.util.List;

/** The command that starts a node, as any user, from classes that a trial run has archived. */
final class NodeImage {
    private static final List<String> COMMAND = java(ClassArchive.record(options -> rehearse(java(options))));

    private NodeImage() {}

    static List<String> command() {
        return COMMAND;
    }

    private static void rehearse(List<String> command) {
        try (var network = new Network()) {
            var node = new Node(new Container(network).start(command)).open();
            try {
                for (Flow flow : Flow.values()) {
                    Habit habit = flow.isLossless() ? Habit.HANDING_OVER : Habit.SLEEPING;
                    node.reader(flow, habit).writer(flow).write(flow, Flow.DEPTH, 100_000);
                    node.awaitCaughtUp(flow, node);
                    node.writerPaths(flow);
                }
                node.startTraffic(1).stopTraffic().closeParticipant().exit();
            } catch (RuntimeException | AssertionError e) {
                throw new IllegalStateException("The trial run failed: " + node.process.log(), e);
            } finally {
                node.process.kill();
            }
        }
    }

    private static List<String> java(List<String> archive) {
        var options = new ArrayList<>(archive);
        options.addAll(List.of(
                "-XX:TieredStopAtLevel=1",
                "-Xmx128m",
                "-XX:-UsePerfData", // A killed JVM would leave its file behind.
                "-XX:+ErrorFileToStderr",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable"));
        return Commands.java(options, NodeMain.class.getName(), "");
    }
}
