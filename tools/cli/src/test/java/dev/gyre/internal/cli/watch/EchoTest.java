package dev.gyre.internal.cli.watch;

import static dev.gyre.internal.cli.watch.Scene.matched;
import static dev.gyre.internal.cli.watch.Scene.number;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Counter;
import dev.gyre.DataWriter;
import dev.gyre.Ownership;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cli.common.TopicName;
import dev.gyre.internal.dynamic.TreeType;
import dev.gyre.internal.dynamic.TypeCatalog;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.ros2.GraphEndpoint;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.sensor_msgs.msg.Image;
import dev.gyre.ros2.std_msgs.msg.Int32;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class EchoTest {
    @RegisterExtension
    final Scene scene = new Scene();

    @Test
    void findsTheTypeOfAPublisherThatComesLater() {
        Run echo = scene.run(new EchoCommand(), "/count --count 2");
        echo.await(() -> scene.ros().graph().nodes().contains("/" + TopicName.TOOL_NODE));

        var writer = matched(scene.writer("rt/count", Int32.TYPE, QosProfiles.DEFAULT));
        echo.await(() -> !scene.ros().graph().subscriptions("/count").isEmpty());
        GraphEndpoint subscription = scene.ros().graph().subscriptions("/count").getFirst();
        IntStream.of(1, 2, 3)
                .forEach(value -> assertThat(writer.write(number(value))).isEqualTo(WriteResult.WRITTEN));

        assertThat(echo.succeeds().output()).isEqualTo("data: 1\n---\ndata: 2\n---\n");
        assertThat(subscription.typeHash()).isEqualTo(TypeDescriptions.hash(Int32.TYPE));
    }

    @Test
    void showsEachSampleOfEveryKindOfPublisherOnce() {
        List<Qos> offers = List.of(
                Qos.reliable().transientLocal(),
                Qos.reliable(),
                Qos.bestEffort(),
                Qos.reliable().partitions("left").ownership(Ownership.EXCLUSIVE),
                Qos.bestEffort().latencyBudget(Duration.ofMillis(5)));
        List<DataWriter<Int32, ?>> writers = new ArrayList<>();
        offers.forEach(qos -> writers.add(scene.writer("rt/count", Int32.TYPE, qos.keepLast(100))));
        assertThat(writers.getFirst().write(number(-1))).isEqualTo(WriteResult.WRITTEN);

        Run echo = scene.run(new EchoCommand(), "/count --json");
        echo.await(() -> !echo.output().isEmpty());
        for (int i = 0; i < 20 * writers.size(); i++) {
            assertThat(matched(writers.get(i % writers.size())).write(number(i)))
                    .isEqualTo(WriteResult.WRITTEN);
        }
        echo.await(() -> echo.json().size() > 100).signal().succeeds();

        assertThat(echo.json().stream().map(sample -> sample.get("data").asInt()))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(-1, 100).boxed().toList());
        assertThat(writers).allMatch(writer -> writer.metrics().count(Counter.INCOMPATIBLE_PEERS) == 0);
    }

    @Test
    void saysWhichPublishersItCannotMatch() {
        scene.writer("rt/count", Int32.TYPE, Qos.bestEffort());

        Run forced = scene.run(new EchoCommand(), "/count --reliability reliable --durability transient_local");
        Run mistyped = scene.run(new EchoCommand(), "/count std_msgs/Bool");

        forced.awaitError("--reliability reliable asks for more than its best-effort, and "
                + "--durability transient-local asks for more than its volatile");
        mistyped.awaitError("its type is std_msgs/msg/Int32, not std_msgs/msg/Bool");
    }

    @Test
    void timesOutUnlessEnoughHasCome() {
        assertThat(scene.writer("rt/count", Int32.TYPE, QosProfiles.LATCHED).write(number(7)))
                .isEqualTo(WriteResult.WRITTEN);

        Run tooFew = scene.run(new EchoCommand(), "/count --count 2 --timeout 1");
        Run absent = scene.run(new EchoCommand(), "/other --timeout 0.2");

        assertThat(tooFew.endsWith(1).errors()).contains("timed out after 1 s");
        assertThat(absent.endsWith(1).errors()).contains("nothing publishes on /other");
        assertThat(absent.output()).isEmpty();
    }

    @Test
    void abbreviatesOnlyYaml() {
        Image image = new Image();
        image.data = new byte[1000];
        Arrays.fill(image.data, (byte) 200);
        assertThat(scene.writer("rt/image", Image.TYPE, QosProfiles.LATCHED).write(image))
                .isEqualTo(WriteResult.WRITTEN);

        Run yaml = scene.run(new EchoCommand(), "/image --once");
        Run whole = scene.run(new EchoCommand(), "/image --once --full-length --field data");
        Run json = scene.run(new EchoCommand(), "/image --once --json");

        assertThat(yaml.succeeds().output()).endsWith("data:\n" + "- 200\n".repeat(128) + "- \"... 872 more\"\n---\n");
        assertThat(whole.succeeds().output()).isEqualTo("- 200\n".repeat(1000) + "---\n");
        assertThat(json.succeeds().json().getFirst().get("data")).hasSize(1000).allMatch(pixel -> pixel.asInt() == 200);
    }

    @Test
    void showsAKeyedTypeThatIsNotAnnouncedInHexUntilItIsGiven(@TempDir Path directory) throws IOException {
        Path idl = Files.writeString(directory.resolve("tank.idl"), "struct Tank { @key octet id; uint8 level; };");
        var type = TypeCatalog.of(List.of(idl)).find("Tank").orElseThrow().type();
        var untold = TreeType.of(((CdrType<?, ?, ?>) type).shape());
        var writer = scene.writer("Tanks", untold, QosProfiles.LATCHED);
        assertThat(writer.write(Map.of("id", 1, "level", 255))).isEqualTo(WriteResult.WRITTEN);
        assertThat(writer.write(Map.of("id", 2, "level", 15))).isEqualTo(WriteResult.WRITTEN);
        assertThat(writer.write(Map.of("id", 2, "level", 16))).isEqualTo(WriteResult.WRITTEN);

        Run unknown = scene.run(new EchoCommand(), "Tanks --count 2 --json");
        Run known = scene.run(new EchoCommand(), "Tanks --count 2 --json --types", idl.toString());

        assertThat(unknown.succeeds().json().stream()
                        .map(sample -> sample.get("hex").asText().substring(8, 12)))
                .containsExactly("01ff", "0210");
        assertThat(unknown.errors()).contains("Tank is unknown", "--types");
        assertThat(known.succeeds().output()).isEqualTo("{\"id\":1,\"level\":255}\n{\"id\":2,\"level\":16}\n");
        assertThat(known.errors()).doesNotContain("did not arrive");
    }

    @Test
    void goesOnAfterASampleThatItCannotDecode() {
        var writer = scene.writer("rt/count", RawType.of(Int32.TYPE), QosProfiles.LATCHED.keepLast(2));
        assertThat(writer.write(new UnsafeBuffer(new byte[] {0, 1, 0, 0}))).isEqualTo(WriteResult.WRITTEN);
        assertThat(writer.write(new UnsafeBuffer(new byte[] {0, 1, 0, 0, 9, 0, 0, 0})))
                .isEqualTo(WriteResult.WRITTEN);

        Run echo = scene.run(new EchoCommand(), "/count --once").succeeds();

        assertThat(echo.output()).isEqualTo("data: 9\n---\n");
        assertThat(echo.errors()).contains("is not a valid std_msgs/msg/Int32", "1 sample could not be decoded");
    }

    @Test
    void neverDecodesWhatAnotherDefinitionWrote() {
        byte[] otherHash = ("typehash=RIHS01_" + "1".repeat(64) + ";").getBytes(StandardCharsets.UTF_8);
        var other = scene.writer("rt/count", Int32.TYPE, QosProfiles.LATCHED.userData(otherHash));
        var same = scene.ros().node("same").publisher("/count", Int32.TYPE, QosProfiles.LATCHED);
        assertThat(List.of(other.write(number(9)), same.write(number(7)))).containsOnly(WriteResult.WRITTEN);

        Run whole = scene.run(new EchoCommand(), "/count --count 2 --json");
        Run part = scene.run(new EchoCommand(), "/count --field data --json");

        assertThat(whole.succeeds().output().lines())
                .containsExactlyInAnyOrder(
                        "{\"data\":7}", "{\"type\":\"std_msgs/msg/Int32\",\"length\":8,\"hex\":\"0001000009000000\"}");
        assertThat(whole.errors()).contains("another definition of std_msgs/msg/Int32", "shown in hex");
        part.awaitError("left out").await(() -> !part.output().isEmpty());
        assertThat(part.signal().succeeds().output()).isEqualTo("7\n");
    }

    @Test
    void showsARangeAsItsDistributionDefinesIt() {
        var jazzy = TypeCatalog.of(List.of()).find("sensor_msgs/Range").orElseThrow();
        var humble = scene.writer("rt/range", jazzy.humble().orElseThrow().type(), QosProfiles.LATCHED);
        var later = scene.writer("rt/range", jazzy.type(), QosProfiles.LATCHED);
        assertThat(List.of(humble.write(Map.of("range", 1.5)), later.write(Map.of("range", 2.5, "variance", 0.5))))
                .containsOnly(WriteResult.WRITTEN);

        Run whole = scene.run(new EchoCommand(), "/range --count 2 --json");
        Run part = scene.run(new EchoCommand(), "/range --count 2 --json --field variance");

        assertThat(whole.succeeds().output().lines().map(line -> line.substring(line.indexOf("\"range\""))))
                .containsExactlyInAnyOrder("\"range\":1.5}", "\"range\":2.5,\"variance\":0.5}");
        assertThat(part.succeeds().output().lines()).containsExactlyInAnyOrder("null", "0.5");
    }

    @Test
    void aSignalStopsTheWaitForAFullPipe() {
        var blocked = new CompletableFuture<Void>();
        var released = new CompletableFuture<Void>();
        Shell signalled = new Shell(InputStream.nullInputStream(), _ -> {}, _ -> {}, () -> true);
        Printing printing = new Printing(_ -> blocked.complete(null) && released.join() == null, 1);
        printing.add(new UnsafeBuffer(new byte[4]), null);
        blocked.join();

        printing.stop(signalled);

        assertThat(printing.isDone()).isFalse();
        released.complete(null);
    }

    @Test
    void theBacklogGivesUpItsOldestSamples() {
        Backlog backlog = new Backlog();
        for (int i = 0; i < 3; i++) {
            backlog.add(new UnsafeBuffer(new byte[(30 << 20) + i]), null);
        }

        assertThat(backlog.dropped()).isEqualTo(1);
        assertThat(backlog.take().orElseThrow().payload().length).isEqualTo((30 << 20) + 1);
    }
}
