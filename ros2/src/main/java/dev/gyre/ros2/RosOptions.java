package dev.gyre.ros2;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.ParticipantOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How a process joins a ROS 2 system. It is immutable: each method that takes a value returns a changed copy. */
public final class RosOptions {
    private final List<String> arguments;
    private final Map<String, String> environment;
    private final ParticipantOptions participant;
    private final boolean closesOnExit;
    private final Duration exitTimeout;

    private RosOptions(
            List<String> arguments,
            Map<String, String> environment,
            ParticipantOptions participant,
            boolean closesOnExit,
            Duration exitTimeout) {
        this.arguments = List.copyOf(arguments);
        this.environment = Map.copyOf(environment);
        this.participant = Objects.requireNonNull(participant);
        this.closesOnExit = closesOnExit;
        this.exitTimeout = exitTimeout;
    }

    public static RosOptions defaults() {
        return new RosOptions(List.of(), System.getenv(), ParticipantOptions.defaults(), true, Duration.ofSeconds(10));
    }

    /** A command line, whose {@code --ros-args} apply to every node. */
    @CheckReturnValue
    public RosOptions arguments(List<String> commandLine) {
        return new RosOptions(commandLine, environment, participant, closesOnExit, exitTimeout);
    }

    public List<String> arguments() {
        return arguments;
    }

    /** Where {@code ROS_DOMAIN_ID} and its kin are read: the process's environment by default. */
    @CheckReturnValue
    public RosOptions environment(Map<String, String> variables) {
        return new RosOptions(arguments, variables, participant, closesOnExit, exitTimeout);
    }

    public Map<String, String> environment() {
        return environment;
    }

    /** The participant's options, such as its duty cycle. A variable of the environment that is set overrides them. */
    @CheckReturnValue
    public RosOptions participant(ParticipantOptions options) {
        return new RosOptions(arguments, environment, options, closesOnExit, exitTimeout);
    }

    public ParticipantOptions participant() {
        return participant;
    }

    /**
     * Whether Gyre handles the JVM's exit, as on Ctrl-C: it ends the spins, waits for the program to clean up, and leaves
     * the graph. It does by default. Turn it off if a framework's shutdown hook closes {@link Ros}.
     */
    @CheckReturnValue
    public RosOptions closeOnExit(boolean closes) {
        return new RosOptions(arguments, environment, participant, closes, exitTimeout);
    }

    public boolean closeOnExit() {
        return closesOnExit;
    }

    /** How long the program may take to clean up when the JVM exits, and can still publish: 10 s by default. */
    @CheckReturnValue
    public RosOptions exitTimeout(Duration timeout) {
        if (timeout.isNegative()) {
            throw new IllegalArgumentException("exitTimeout must not be negative, but is " + timeout);
        }
        return new RosOptions(arguments, environment, participant, closesOnExit, timeout);
    }

    public Duration exitTimeout() {
        return exitTimeout;
    }
}
