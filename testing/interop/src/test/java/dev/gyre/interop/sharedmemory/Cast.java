package dev.gyre.interop.sharedmemory;

import static dev.gyre.DataPath.SHARED_MEMORY;
import static dev.gyre.internal.testbed.Retry.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.testbed.Retry;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** The living nodes of the crash test, one in each role. */
final class Cast {
    /** Each writer writes all of these, and each reader reads them. */
    static final Set<Flow> BUSY_FLOWS = EnumSet.complementOf(EnumSet.of(Flow.HOARDED));

    private static final List<Habit> HABITS = List.of(Habit.values());

    private final Map<Role, Node> nodes = new EnumMap<>(Role.class);
    private final Set<Node> paused = new HashSet<>();
    private final Host host;
    private final SplittableRandom random;

    Cast(Host host, SplittableRandom random) {
        this.host = host;
        this.random = random;
        for (Role role : Role.values()) {
            start(role);
        }
    }

    Node node(Role role) {
        return nodes.get(role);
    }

    /** The nodes in some roles, but for those that are paused. */
    List<Node> running(Predicate<Role> filter) {
        return nodes.keySet().stream()
                .filter(filter)
                .map(nodes::get)
                .filter(node -> !paused.contains(node))
                .toList();
    }

    /** The files of the living writers. */
    List<String> files() {
        List<String> files = new ArrayList<>(List.of(node(Role.VETERAN_WRITER).file(Flow.HOARDED)));
        running(Role::writes).forEach(writer -> BUSY_FLOWS.forEach(flow -> files.add(writer.file(flow))));
        return files;
    }

    void killAndRestart(Role role) {
        node(role).kill();
        start(role);
    }

    /** Stops a node while something is done, which may be to kill it. */
    void pause(Role role, Runnable meanwhile) {
        Node node = node(role);
        boolean wasRunning = paused.add(node);
        node.pause();
        meanwhile.run();
        if (wasRunning) {
            node.resume();
            paused.remove(node);
        }
    }

    /** Waits until the running nodes share memory with each other and with no others, and frames pass in each pair. */
    void awaitRecovery() {
        List<Node> writers = running(Role::writes);
        List<Node> readers = running(Role::reads);
        for (Flow flow : BUSY_FLOWS) {
            writers.forEach(writer -> eventually(() -> assertThat(writer.writerPaths(flow))
                    .as("the readers of %s in %s", flow, writer)
                    .isEqualTo(Node.allOn(SHARED_MEMORY, readers))));
            readers.forEach(reader -> eventually(() -> assertThat(reader.readerPaths(flow))
                    .as("the writers of %s in %s", flow, reader)
                    .isEqualTo(Node.allOn(SHARED_MEMORY, writers))));
        }
        List<Runnable> newFramesArrive = new ArrayList<>();
        for (Flow flow : BUSY_FLOWS) {
            for (Node writer : writers) {
                long written = writer.written(flow);
                readers.forEach(reader -> newFramesArrive.add(
                        () -> assertThat(reader.received(flow, writer).last())
                                .as("the last frame of %s that %s has from %s", flow, reader, writer)
                                .isGreaterThan(written)));
            }
        }
        newFramesArrive.forEach(Retry::eventually);
    }

    private void start(Role role) {
        Node node = host.start().seed(random.nextLong()).lease(Host.SHORT_LEASE).open();
        for (Flow flow : BUSY_FLOWS) {
            if (role.writes()) {
                node.writer(flow);
            }
            if (role.reads()) {
                node.reader(flow, HABITS.get(random.nextInt(HABITS.size())));
            }
        }
        if (role.reads()) {
            node.hoarder(Flow.HOARDED, Flow.DEPTH);
        }
        if (role == Role.VETERAN_WRITER) {
            node.writer(Flow.HOARDED);
        }
        if (role.writes()) {
            node.startTraffic(FrameWriter.MAX_SIZE);
        }
        nodes.put(role, node);
    }
}
