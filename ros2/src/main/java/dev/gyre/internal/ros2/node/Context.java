package dev.gyre.internal.ros2.node;

import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.participant.LocalParticipant;
import dev.gyre.internal.ros2.entities.CallbackGroups;
import dev.gyre.internal.ros2.entities.DelayThread;
import dev.gyre.internal.ros2.entities.Delays;
import dev.gyre.internal.ros2.graph.GraphQueries;
import dev.gyre.internal.ros2.graph.GraphTopic;
import dev.gyre.internal.ros2.graph.RosLabels;
import dev.gyre.internal.ros2.lookup.RosOutlines;
import dev.gyre.internal.ros2.names.Arguments;
import dev.gyre.internal.ros2.names.RosEnvironment;
import dev.gyre.internal.ros2.wire.UserData;
import dev.gyre.ros2.Graph;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeExecutor;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One participant, and the nodes and executors that share it. */
public final class Context implements Ros {
    final Arguments arguments;
    final boolean hasTypeHashes;
    final GraphTopic graphTopic;
    final Delays delays;

    private final List<LocalNode> nodes = new CopyOnWriteArrayList<>();
    private final List<SpinningExecutor> executors = new CopyOnWriteArrayList<>();
    private final ExitHook exitHook;
    private final Participant participant;
    private final Graph graph;
    private final Pinning pinning;
    private volatile @Nullable Supplier<UUID> goalIds;
    private volatile boolean isClosed;

    private Context(
            RosOptions rosOptions,
            Function<ParticipantOptions, Participant> participants,
            Function<Participant, Delays> delays) {
        RosEnvironment environment = RosEnvironment.of(rosOptions.environment());
        this.arguments = Arguments.parse(rosOptions.arguments());
        this.hasTypeHashes = environment.hasTypeHashes();
        this.exitHook = new ExitHook(rosOptions.exitTimeout(), this::wakeAll, this::leaveUnlessClosing);
        ParticipantOptions options = environment.apply(rosOptions.participant());
        this.participant =
                participants.apply(options.userData(UserData.with(options.userData(), "enclave", arguments.enclave())));
        this.pinning = new Pinning(participant, options.dutyCycle());
        this.graphTopic = new GraphTopic(
                participant,
                hasTypeHashes,
                () -> nodes.stream().map(LocalNode::describe).toList());
        this.delays = delays.apply(participant);
        this.graph = new GraphQueries(participant, graphTopic);
        LocalParticipant.doctorOf(participant)
                .labels(new RosLabels(graphTopic, asker -> new RosOutlines(asker, this.delays)));
    }

    public static Ros open(RosOptions options) {
        return open(options, Participant::open, _ -> new DelayThread());
    }

    /** Opens ROS on a participant from elsewhere, such as a simulator. All its times are by that participant's clock. */
    public static Context open(
            RosOptions options,
            Function<ParticipantOptions, Participant> participants,
            Function<Participant, Delays> delays) {
        var context = new Context(options, participants, delays);
        context.graphTopic.start();
        if (options.closeOnExit()) {
            context.exitHook.install();
        }
        return context;
    }

    /** For whoever runs a node's callbacks in place of an executor. */
    public static CallbackGroups groupsOf(Node node) {
        return ((LocalNode) node).parts.groups();
    }

    /** Replaces the random ids of goals, so that a test is the same on every run. */
    public void goalIds(Supplier<UUID> ids) {
        goalIds = ids;
    }

    @Override
    public List<String> arguments() {
        return arguments.remaining();
    }

    @Override
    public synchronized Node node(String name, NodeOptions options) {
        checkOpen();
        LocalNode node = LocalNode.open(this, name, options);
        nodes.add(node);
        graphTopic.onChanged();
        return node;
    }

    @Override
    public synchronized NodeExecutor executor(Node... members) {
        checkOpen();
        if (!executors.isEmpty()) {
            pinning.checkAnotherExecutor();
        }
        return newExecutor(false, members);
    }

    @Override
    public synchronized NodeExecutor multiThreadedExecutor(Node... members) {
        checkOpen();
        pinning.checkAnotherExecutor();
        return newExecutor(true, members);
    }

    @Override
    public synchronized NodeExecutor pinnedExecutor(Node... members) {
        checkOpen();
        SpinningExecutor executor = newExecutor(false, members);
        return orClose(executor, executor::choose);
    }

    @Override
    public Graph graph() {
        return graph;
    }

    @Override
    public Participant participant() {
        return participant;
    }

    @Override
    public boolean isRunning() {
        return !exitHook.isExiting() && !isClosed;
    }

    @Override
    public void close() {
        exitHook.beforeClose();
        if (!exitHook.defersClose()) {
            leave();
            exitHook.remove();
        }
    }

    UUID newGoalId() {
        Supplier<UUID> ids = goalIds;
        return ids == null ? UUID.randomUUID() : ids.get();
    }

    void onClosed(LocalNode node) {
        nodes.remove(node);
        graphTopic.onChanged();
    }

    private void wakeAll() {
        executors.forEach(SpinningExecutor::wake);
        nodes.forEach(node -> node.clock.wakeSleepers());
    }

    private SpinningExecutor newExecutor(boolean isMultiThreaded, Node... members) {
        var executor = new SpinningExecutor(participant, isMultiThreaded, pinning, exitHook, executors::remove);
        executors.add(executor);
        return orClose(executor, () -> Stream.of(members).forEach(executor::add));
    }

    private static SpinningExecutor orClose(SpinningExecutor executor, Runnable setUp) {
        try {
            setUp.run();
            return executor;
        } catch (RuntimeException e) {
            executor.close();
            throw e;
        }
    }

    /** A close that has begun is not waited for again: its thread may be the one that has called {@code exit}. */
    private void leaveUnlessClosing() {
        if (!isClosed) {
            leave();
        }
    }

    /** The participant closes all the endpoints, which so share one time to linger in. */
    private synchronized void leave() {
        isClosed = true;
        executors.forEach(SpinningExecutor::close);
        graphTopic.close();
        participant.close();
        nodes.forEach(LocalNode::close);
        delays.close();
    }

    private void checkOpen() {
        if (isClosed) {
            throw new IllegalStateException("ROS is closed");
        }
    }
}
