package dev.gyre.internal.cli.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicBuilder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.cli.gen.GenCommand;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.Notation;
import dev.gyre.internal.dynamic.TreeType;
import dev.gyre.internal.dynamic.Trees;
import dev.gyre.internal.dynamic.TypeCatalog;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.ros2.wire.Codec;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.ros2.Node;
import dev.gyre.ros2.QosProfiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The commands take from their peers the types that they have no files for. */
class WireTypesTest {
    private static final String TANK = """
            module plant {
                enum Fluid { WATER, OIL };
                @mutable struct Gauge { @id(7) uint64 serial; @optional float reading; };
                @appendable struct Tank { @key string<8> id; Fluid fluid; sequence<Gauge> gauges; uint8 grid[2][2]; };
            };""";
    private static final String FULL_TANK =
            "{\"id\":\"a\",\"fluid\":\"OIL\",\"gauges\":[{\"serial\":18446744073709551615}],\"grid\":[[1,2],[3,255]]}";
    private static final String CELL = "# One cell.\nuint8 FULL=100\nuint8 percent 50\nstring<=4[<=2] tags [\"a\"]\n";
    private static final String PACK = "std_msgs/Header header\nCell[2] cells\nfloat64 volts 12.5\n";

    @RegisterExtension
    final Scene scene = new Scene();

    @TempDir
    Path directory;

    @Test
    void echoShowsTheValuesOfATypeThatItLooksUp() {
        write(scene.writer("Tanks", idl(TANK, "plant::Tank"), QosProfiles.LATCHED), FULL_TANK);

        Run whole = scene.run(new EchoCommand(), "Tanks --once --json");
        Run named = scene.run(new EchoCommand(), "Tanks plant::Tank --once --field grid[1][1]");
        Run mistaken = scene.run(new EchoCommand(), "Tanks --field level");

        assertThat(whole.succeeds().output()).isEqualTo(FULL_TANK + "\n");
        assertThat(named.succeeds().output()).isEqualTo("255\n---\n");
        assertThat(mistaken.endsWith(2).errors()).contains("plant::Tank has no member 'level'");
    }

    @Test
    void aPublisherThatLeavesAtOnceIsStillDecoded() {
        Run echo = scene.run(new EchoCommand(), "Tanks --once --json");
        try (Participant brief = Participant.open(scene.options())) {
            write(
                    Scene.matched(brief.writer(brief.topic("Tanks", idl(TANK, "plant::Tank")), Qos.reliable())),
                    FULL_TANK);
        }

        assertThat(echo.succeeds().output()).isEqualTo(FULL_TANK + "\n");
    }

    @Test
    void eachPublisherIsReadByItsOwnDefinitionWhateverTheFilesSay() {
        var older = idl("@final struct P { int32 a; int32 b; };", "P");
        var newer = idl("@final struct P { float b; int32 a; };", "P");
        write(scene.writer("P", older, QosProfiles.LATCHED), "{a: 1, b: 2}");
        write(scene.writer("P", newer, QosProfiles.LATCHED), "{a: 3, b: 4.5}");
        Path file = save("known/P.idl", "@final struct P { int32 a; int32 b; };");

        Run echo = scene.run(new EchoCommand(), "P --count 2 --json --types", file.toString())
                .succeeds();

        assertThat(echo.output().lines()).containsExactlyInAnyOrder("{\"a\":1,\"b\":2}", "{\"b\":4.5,\"a\":3}");
        assertThat(echo.errors()).contains("b is float in the publisher's and int32 in the known one");
    }

    @Test
    void samplesWaitForANodeThatIsSlowToDescribeItsType() {
        save("std_msgs/msg/Int32.msg", "float32 data");
        var changed = find("std_msgs/Int32").type();
        Node node = scene.ros().node("driver");
        var writer = node.publisher("count", RawType.of(changed), QosProfiles.LATCHED.keepLast(3));
        for (int i = 1; i <= 3; i++) {
            byte[] payload = new Codec<>(changed).encode(Map.of("data", i + 0.5));
            assertThat(writer.write(new UnsafeBuffer(payload))).isEqualTo(WriteResult.WRITTEN);
        }

        Run echo = scene.run(new EchoCommand(), "/count --count 3 --field data --json");
        echo.await(() -> !scene.ros().graph().clients().isEmpty());
        assertThat(echo.output()).isEmpty();
        spin(node);

        assertThat(echo.succeeds().output()).isEqualTo("1.5\n2.5\n3.5\n");
    }

    @Test
    void pubTakesASubscribersTypeWithItsDefaults() {
        var pack = pack().type();
        spin(scene.ros().node("bystander"));
        Node node = scene.ros().node("monitor");
        var reader = node.subscription("pack", pack, QosProfiles.DEFAULT);
        spin(scene.ros().node("another"));
        spin(node);

        scene.run(new PubCommand(), "/pack --once", "header: {frame_id: a}").succeeds();
        scene.run(new PubCommand(), "pack power/msg/Pack --once", "volts: 3").succeeds();

        List<Map<String, Object>> samples = new ArrayList<>();
        reader.poll((sample, _) -> samples.add(Trees.of(sample)), 10);
        assertThat(samples).extracting(sample -> sample.get("volts")).containsExactly(12.5, 3.0);
        assertThat(samples.getFirst().get("cells")).hasToString("[{percent=50, tags=[a]}, {percent=50, tags=[a]}]");
    }

    @Test
    void pubWritesADdsTypeAndRefusesToChooseBetweenTwo() {
        Participant participant = scene.ros().participant();
        var reader = participant.reader(participant.topic("Tanks", idl(TANK, "plant::Tank")), Qos.reliable());
        scene.writer("Mixed", idl("struct A { long a; };", "A"), Qos.reliable());
        try (Participant other = Participant.open(scene.options())) {
            other.writer(other.topic("Mixed", idl("struct B { long b; };", "B")), Qos.reliable());
            Run tank = scene.run(new PubCommand(), "Tanks --once", FULL_TANK);
            Run mixed = scene.run(new PubCommand(), "Mixed {} --once");
            Run absent = scene.run(new PubCommand(), "Nobody {} --timeout 0.2");

            tank.succeeds();
            assertThat(mixed.endsWith(2).errors()).contains("Mixed has the types A and B");
            assertThat(absent.endsWith(1).errors()).contains("give a TYPE");
        }
        List<String> samples = new ArrayList<>();
        reader.poll((sample, _) -> samples.add(Notation.JSON.format(Trees.of(sample))), 10);
        assertThat(samples).containsExactly(FULL_TANK);
    }

    @Test
    void callTakesTheServersType() {
        save("power/srv/Add.srv", "int64 a\nint64 b 10\n---\nint64 sum\n");
        var add = TypeCatalog.of(List.of(directory)).findService("power/Add").orElseThrow();
        Node node = scene.ros().node("adder");
        node.service("add", add, request -> Map.of("sum", (Long) request.get("a") + (Long) request.get("b")));
        spin(node);

        Run bare = scene.run(new CallCommand(), "/add", "a: 1");
        Run named = scene.run(new CallCommand(), "/add power/srv/Add", "{a: 1, b: 2}");

        assertThat(bare.succeeds().output()).isEqualTo("sum: 11\n");
        assertThat(named.succeeds().output()).isEqualTo("sum: 3\n");
    }

    @Test
    void whatTypePrintsCompilesToTheSameIdentifiers() {
        var tank = idl(TANK, "plant::Tank");
        scene.writer("Tanks", tank, Qos.reliable());

        String printed = scene.run(new TypeCommand(), "Tanks").succeeds().output();

        assertThat(WireType.of(compile("Tank.idl", printed, "plant::Tank"))
                        .descriptor()
                        .briefInformation())
                .isEqualTo(WireType.of(tank).descriptor().briefInformation());
    }

    @Test
    void whatTypePrintsOfARosMessageCompilesToTheSameHash() {
        KnownType pack = pack();
        Node node = scene.ros().node("driver");
        node.publisher("pack", RawType.of(pack.type()), QosProfiles.DEFAULT);
        spin(node);

        Run messages = scene.run(new TypeCommand(), "/pack");
        Run idl = scene.run(new TypeCommand(), "/pack --idl --json");

        assertThat(messages.succeeds().output()).startsWith("MSG: power/Pack\n");
        assertThat(TypeDescriptions.hash(compile("saved.msg", messages.output(), "power/msg/Pack")))
                .isEqualTo(pack.hash());
        JsonNode line = idl.succeeds().json().getFirst();
        assertThat(TypeDescriptions.hash(compile(
                        "saved.idl",
                        line.get("definition").asText(),
                        pack.type().name())))
                .isEqualTo(pack.hash())
                .contains(line.get("type_hash").asText());
    }

    @Test
    void theDefaultExtensibilityAppliesToTheFiles() {
        var mutable = idl("@mutable struct P { int32 a; };", "P");
        write(scene.writer("P", TreeType.of(((CdrType<?, ?, ?>) mutable).shape()), QosProfiles.LATCHED), "a: 7");
        String file = save("known/P.idl", "struct P { int32 a; };").toString();

        Run right = scene.run(new EchoCommand(), "P --once -x mutable --types", file);
        Run unknown = scene.run(new EchoCommand(), "P --once -x open --types", file);

        assertThat(right.succeeds().output()).isEqualTo("a: 7\n---\n");
        assertThat(unknown.endsWith(2).errors()).contains("final, appendable or mutable");
    }

    @Test
    void aDiagnosisShowsTheFieldsInWhichDdsTypesDiffer() {
        String ours =
                "@final struct At { double x; double y; }; @final struct P { At at; int32 a; int32 b; string c; };";
        String theirs = "@final struct At { double x; }; @final struct P { At at; int32 b; int32 a; float c; };";
        scene.writer("P", idl(theirs, "P"), Qos.reliable());
        try (Participant other = Participant.open(scene.options())) {
            var reader = other.reader(other.topic("P", idl(ours, "P")), Qos.reliable());

            assertThat(reader.diagnose(Run.PATIENCE).findings().getFirst().message())
                    .endsWith("The fields that differ: c is float in the publisher and string in the subscriber;"
                            + " b comes before a in the publisher and after it in the subscriber;"
                            + " at.y (double) is only in the subscriber.");
        }
    }

    @Test
    void aDiagnosisShowsTheFieldsInWhichRosTypesDiffer() {
        Node driver = scene.ros().node("driver");
        driver.publisher("pack", RawType.of(pack().type()), QosProfiles.DEFAULT);
        spin(driver);
        save("power/msg/Cell.msg", "float32 percent\nstring<=4[<=2] tags\nbool ok");
        var reader = scene.ros()
                .node("monitor")
                .subscription("pack", find("power/Pack").type(), QosProfiles.DEFAULT);

        assertThat(reader.diagnose(Run.PATIENCE).findings().getFirst().message())
                .endsWith(
                        "The fields that differ: cells.percent is uint8 in the publisher and float32 in the subscriber;"
                                + " cells.ok (bool) is only in the subscriber.");
    }

    private KnownType pack() {
        save("power/msg/Cell.msg", CELL);
        save("power/msg/Pack.msg", PACK);
        return find("power/Pack");
    }

    private KnownType find(String name) {
        return TypeCatalog.of(List.of(directory)).find(name).orElseThrow();
    }

    private DataType<Map<String, Object>, DynamicData, DynamicBuilder> idl(String text, String name) {
        return TypeCatalog.of(List.of(save("own.idl", text)))
                .find(name)
                .orElseThrow()
                .type();
    }

    /** The type that {@code gyre gen} generates classes for. */
    private DataType<?, ?, ?> compile(String fileName, String text, String name) {
        Path file = save("printed/" + fileName, text);
        Path out = directory.resolve("generated");
        assertThat(new CommandLine(GenCommand.class).execute("--out", out.toString(), file.toString()))
                .isZero();
        return TreeType.of(Sources.read(List.of(file), List.of()).find(name).orElseThrow());
    }

    private Path save(String name, String text) {
        try {
            Files.createDirectories(directory.resolve(name).getParent());
            return Files.writeString(directory.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void spin(Node node) {
        Thread.ofPlatform().daemon().start(scene.ros().executor(node)::spin);
    }

    private static void write(DataWriter<Map<String, Object>, ?> writer, String yaml) {
        assertThat(writer.write(Notation.YAML.parse(yaml))).isEqualTo(WriteResult.WRITTEN);
    }
}
