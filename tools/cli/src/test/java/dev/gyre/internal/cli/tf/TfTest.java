package dev.gyre.internal.cli.tf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.cli.watch.Run;
import dev.gyre.internal.cli.watch.Scene;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.NodeOptions;
import dev.gyre.ros2.tf2.RigidTransform;
import dev.gyre.ros2.tf2.StaticTransformBroadcaster;
import dev.gyre.ros2.tf2.TransformBroadcaster;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TfTest {
    @RegisterExtension
    final Scene scene = new Scene();

    /** Topics of its own keep a test apart from builds that run beside it. */
    private final String remaps = "--ros-args -r /tf:=/t%1$s/tf -r /tf_static:=/t%1$s/tf_static --"
            .formatted(UUID.randomUUID().toString().replace("-", ""));

    TfTest() {
        Node node = scene.ros().node("robot", NodeOptions.defaults().arguments(List.of(remaps.split(" ", -1))));
        var mounts = StaticTransformBroadcaster.open(node);
        mounts.send("base_link", "laser", new RigidTransform().setTranslation(0.5, 0, 0.25));
        mounts.send("dock", "tag\033c", new RigidTransform());
        var odometry = TransformBroadcaster.open(node);
        var pose = new RigidTransform().setTranslation(1, 2, 0).setRollPitchYaw(0, 0, Math.PI / 2);
        var stampNs = new AtomicLong(100_000_000_000L);
        node.timer(
                Duration.ofMillis(20), () -> odometry.send("odom", "base_link", stampNs.addAndGet(20_000_000), pose));
        Thread.ofPlatform().daemon().start(scene.ros().executor(node)::spin);
    }

    @Test
    void echoPrintsThePoseOfTheSourceInTheTarget() {
        Run json = echo("odom laser --once --json");
        Run text = echo("laser base_link --rate 50");

        assertThat(json.succeeds().json()).hasSize(1);
        JsonNode line = json.json().getFirst();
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
        text.await(() -> text.output().startsWith(block + block));
        text.signal().succeeds();
    }

    @Test
    void echoSaysWhyThereIsNoTransform() {
        Run waiting = echo("dock laser");
        Run timed = echo("odom absent --timeout 0.2");

        waiting.awaitError("separate trees, whose roots are");
        assertThat(waiting.signal().succeeds().output()).isEmpty();
        assertThat(timed.endsWith(1).errors()).contains("timed out after 0.2 s. No transform from 'absent' to 'odom'");
    }

    @Test
    void treePrintsEachFrameUnderItsParent() {
        Run text = scene.run(new TfTreeCommand(), remaps);
        Run json = scene.run(new TfTreeCommand(), "--json " + remaps);
        Run none = scene.run(new TfTreeCommand(), "--wait 0.1 --ros-args -r /tf:=/no -r /tf_static:=/none --");

        assertThat(text.succeeds().output().replaceFirst("newest [\\d.]+", "newest T"))
                .isEqualTo("""
                dock
                  tag\\u001bc  (static)
                odom
                  base_link  (50.0 Hz, newest T)
                    laser  (static)
                """);
        assertThat(json.succeeds().json())
                .map(link -> link.required("parent").asText() + " "
                        + link.required("child").asText() + " " + link.required("static"))
                .containsExactly("odom base_link false", "base_link laser true", "dock tag\033c true");
        assertThat(none.endsWith(1).errors()).contains("no transform came in 0.1 s");
    }

    private Run echo(String arguments) {
        return scene.run(new TfEchoCommand(), arguments + " " + remaps);
    }

    private static double[] numbers(JsonNode object, String... keys) {
        return List.of(keys).stream()
                .mapToDouble(key -> object.required(key).asDouble())
                .toArray();
    }
}
