package dev.gyre.internal.cli.tf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.cli.Processes;
import dev.gyre.internal.testbed.Jvm;
import dev.gyre.internal.testbed.Program;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import dev.gyre.ros2.tf2.RigidTransform;
import dev.gyre.ros2.tf2.StaticTransformBroadcaster;
import dev.gyre.ros2.tf2.TransformBroadcaster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TfTest {
    @RegisterExtension
    final Processes processes = new Processes();

    /** Topics of its own keep a test apart from builds that run beside it. */
    private final String remaps = "--ros-args -r /tf:=/t%1$s/tf -r /tf_static:=/t%1$s/tf_static --"
            .formatted(UUID.randomUUID().toString().replace("-", ""));

    private final Ros ros = Ros.open(RosOptions.defaults()
            .participant(ParticipantOptions.defaults().domain(processes.domain()).localhostOnly(true))
            .arguments(List.of(remaps.split(" ", -1)))
            .environment(Map.of())
            .closeOnExit(false));

    TfTest() {
        Node node = ros.node("robot");
        var mounts = StaticTransformBroadcaster.open(node);
        mounts.send("base_link", "laser", new RigidTransform().setTranslation(0.5, 0, 0.25));
        mounts.send("dock", "tag\033c", new RigidTransform());
        var odometry = TransformBroadcaster.open(node);
        var pose = new RigidTransform().setTranslation(1, 2, 0).setRollPitchYaw(0, 0, Math.PI / 2);
        var stampNs = new AtomicLong(100_000_000_000L);
        node.timer(Duration.ofMillis(20), () -> odometry.send("odom", "base_link", stampNs.addAndGet(20_000_000), pose));
        Thread.ofPlatform().daemon().start(ros.executor(node)::spin);
    }

    @AfterEach
    void close() {
        ros.close();
    }

    @Test
    void echoPrintsThePoseOfTheSourceInTheTarget() {
        Program json = tf("echo odom laser --once --json");
        Program text = tf("echo laser base_link --rate 50");

        assertThat(json.awaitSuccess().jsonLines()).hasSize(1);
        JsonNode line = json.jsonLines().getFirst();
        assertThat(numbers(line.required("translation"), "x", "y", "z"))
                .containsExactly(new double[] {1, 2.5, 0.25}, within(1e-12));
        assertThat(numbers(line.required("rotation"), "x", "y", "z", "w"))
                .containsExactly(new double[] {0, 0, Math.sqrt(0.5), Math.sqrt(0.5)}, within(1e-12));
        assertThat(line.requiredAt("/stamp/sec").asInt()).isGreaterThanOrEqualTo(100);
        String block = """
                stamp: static
                translation: [-0.5, 0, -0.25]
                rotation: [0, 0, 0, 1]
                rpy: [0, 0, 0]
                rpy_degrees: [0, 0, 0]
                ---
                """;
        text.await("two transforms", _ -> text.output().startsWith(block + block));
        text.terminate().awaitSuccess();
    }

    @Test
    void echoSaysWhyThereIsNoTransform() {
        Program waiting = tf("echo dock laser");
        Program timed = tf("echo odom absent --timeout 0.2");

        waiting.await("the reason", _ -> waiting.errors().contains("separate trees, whose roots are"));
        assertThat(waiting.terminate().awaitSuccess().output()).isEmpty();
        assertThat(timed.awaitExit()).isEqualTo(1);
        assertThat(timed.errors()).contains("timed out after 0.2 s. No transform from 'absent' to 'odom'");
    }

    @Test
    void treePrintsEachFrameUnderItsParent() {
        Program text = tf("tree");
        Program json = tf("tree --json");
        Program none = processes.gyre(Jvm.BRIEF, "tf tree --wait 0.1 --ros-args -r /tf:=/no -r /tf_static:=/none --");

        assertThat(text.awaitSuccess().output().replaceFirst("newest [\\d.]+", "newest T")).isEqualTo("""
                dock
                  tag\\u001bc  (static)
                odom
                  base_link  (50.0 Hz, newest T)
                    laser  (static)
                """);
        assertThat(json.awaitSuccess().jsonLines())
                .map(link -> link.required("parent").asText() + " " + link.required("child").asText() + " "
                        + link.required("static"))
                .containsExactly("odom base_link false", "base_link laser true", "dock tag\033c true");
        assertThat(none.awaitExit()).isEqualTo(1);
        assertThat(none.errors()).contains("no transform came in 0.1 s");
    }

    private Program tf(String arguments) {
        return processes.gyre(Jvm.BRIEF, "tf " + arguments + " " + remaps);
    }

    private static double[] numbers(JsonNode object, String... keys) {
        return List.of(keys).stream().mapToDouble(key -> object.required(key).asDouble()).toArray();
    }
}
