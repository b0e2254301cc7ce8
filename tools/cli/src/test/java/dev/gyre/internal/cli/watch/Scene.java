package dev.gyre.internal.cli.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Qos;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cli.Processes;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import dev.gyre.ros2.std_msgs.msg.Int32;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One test's domain on loopback, with a ROS process of its own and the commands that it runs. */
public final class Scene implements AfterEachCallback {
    private final List<Run> runs = new ArrayList<>();
    private final int domain = new Processes().domain();
    private @Nullable Ros ros;

    ParticipantOptions options() {
        return ParticipantOptions.defaults().domain(domain).localhostOnly(true);
    }

    public Ros ros() {
        if (ros == null) {
            ros = Ros.open(RosOptions.defaults()
                    .participant(options())
                    .environment(Map.of())
                    .closeOnExit(false));
        }
        return ros;
    }

    <T> DataWriter<T, ?> writer(String ddsTopic, DataType<T, ?, ?> type, Qos qos) {
        Participant participant = ros().participant();
        return participant.writer(participant.topic(ddsTopic, type), qos);
    }

    /** The words are separated by spaces. Each further argument is taken whole. */
    public Run run(WatchCommand command, String words, String... more) {
        return runWithInput("", command, words, more);
    }

    public Run runWithInput(String input, WatchCommand command, String words, String... more) {
        List<String> arguments = new ArrayList<>(Commands.withWords(List.of(), words));
        arguments.addAll(List.of(more));
        runs.add(new Run(command, input, Commands.withWords(arguments, "--localhost --domain " + domain)));
        return runs.getLast();
    }

    static Int32 number(int value) {
        Int32 number = new Int32();
        number.data = value;
        return number;
    }

    static <T> DataWriter<T, ?> matched(DataWriter<T, ?> writer) {
        assertThat(writer.waitForMatch(1, Run.PATIENCE)).isTrue();
        return writer;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        runs.forEach(Run::signal);
        runs.forEach(Run::status);
        if (ros != null) {
            ros.close();
        }
    }
}
