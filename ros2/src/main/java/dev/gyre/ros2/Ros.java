package dev.gyre.ros2;

import dev.gyre.Participant;
import dev.gyre.internal.ros2.node.Context;
import java.util.List;

/**
 * A process's place in a ROS 2 system, which makes nodes. It is thread-safe.
 *
 * {@snippet :
 * try (var ros = Ros.open(args)) {
 *     var node = ros.node("listener");
 *     node.subscription("imu", Imu.TYPE, QosProfiles.SENSOR_DATA, (imu, info) -> use(imu.angularVelocity().z()));
 *     ros.executor(node).spin();
 * }
 * }
 */
public interface Ros extends AutoCloseable {
    /** Joins the system that the environment names, with the {@code --ros-args} of a command line. */
    static Ros open(String... arguments) {
        return open(RosOptions.defaults().arguments(List.of(arguments)));
    }

    /**
     * As {@link #open(String...)}.
     *
     * @throws IllegalArgumentException if an argument, a parameter file or a variable is wrong; the message says which
     * @throws dev.gyre.GyreException if the environment enforces ROS's security, which Gyre does not have
     */
    static Ros open(RosOptions options) {
        return Context.open(options);
    }

    /** The arguments that were not ROS's. */
    List<String> arguments();

    /** A node in the root namespace, unless the arguments move or rename it. */
    default Node node(String name) {
        return node(name, NodeOptions.defaults());
    }

    Node node(String name, NodeOptions options);

    /**
     * Makes an executor for the callbacks of some nodes.
     *
     * @throws IllegalStateException if one of them has an executor that is still open, or if the duty cycle pins an
     *     executor's thread, this is a second executor, and none is a {@link #pinnedExecutor}
     */
    NodeExecutor executor(Node... nodes);

    /**
     * Makes an executor whose {@link NodeExecutor#spin()} runs each {@link CallbackGroup} on a thread of its own.
     *
     * @throws IllegalStateException if one of the nodes has an executor that is still open, or if the duty cycle pins an
     *     executor's thread and there is no {@link #pinnedExecutor} yet
     */
    NodeExecutor multiThreadedExecutor(Node... nodes);

    /**
     * Makes the executor that runs an {@link dev.gyre.DutyCycle#application()} duty cycle, and whose thread gets its CPU
     * and its priority. A program that has only one executor need not choose.
     *
     * @throws IllegalStateException if the duty cycle is another, there is a pinned executor already, or another
     *     executor's thread has been pinned
     */
    NodeExecutor pinnedExecutor(Node... nodes);

    Graph graph();

    /** The DDS participant underneath, for its metrics, its wait sets and topics that are not ROS's. */
    Participant participant();

    /**
     * The condition for a loop of your own. It is false once this is closed, or the JVM is exiting, as on Ctrl-C. The exit
     * then waits up to {@link RosOptions#exitTimeout()} for the threads that have asked, and they can still publish. It
     * neither blocks nor allocates, after a thread's first call.
     */
    boolean isRunning();

    /**
     * Ends every spin, closes every node and tells the peers. It always succeeds, however often it is called. While
     * another of the program's shutdown hooks runs, it returns at once, and Gyre closes when the clean-up has ended.
     */
    @Override
    void close();
}
