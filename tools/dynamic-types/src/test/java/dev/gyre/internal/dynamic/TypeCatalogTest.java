package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.typegen.model.SourceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypeCatalogTest {
    @Test
    void aTypeThatHoldsARangeHasHumblesFormToo(@TempDir Path workspace) throws IOException {
        Path messages = Files.createDirectories(workspace.resolve("sonar/msg"));
        Files.writeString(messages.resolve("Ring.msg"), "sensor_msgs/Range[] ranges\nfloat32 variance\n");
        KnownType later = TypeCatalog.of(List.of(workspace)).find("sonar/Ring").orElseThrow();
        KnownType humble = later.humble().orElseThrow();
        Map<String, Object> sample = Map.of("ranges", List.of(Map.of("range", 1), Map.of("range", 2)));

        assertThat(humble.definition()).containsOnlyOnce("float32 variance").contains("ranges\nfloat32 variance");
        for (KnownType written : List.of(later, humble)) {
            var payload = new UnsafeBuffer(Payloads.encode(written.type(), sample, DataRepresentation.XCDR1));
            assertThat(later.writtenAs(Optional.empty(), payload)).containsSame(written);
        }
    }

    private static final TypeCatalog BUILT_IN = TypeCatalog.of(List.of());
    private static final String RULE = "\n" + "=".repeat(80) + "\n";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"std_msgs/msg/Header", "std_msgs/Header", "std_msgs::msg::dds_::Header_"})
    void findsABuiltInTypeByEachOfItsNames(String name) {
        KnownType header = BUILT_IN.find(name).orElseThrow();

        assertThat(header.name()).isEqualTo("std_msgs/msg/Header");
        assertThat(header.type().name()).isEqualTo("std_msgs::msg::dds_::Header_");
        assertThat(header.hash()).contains("RIHS01_f49fb3ae2cf070f793645ff749683ac6b06203e41c891e17701b1cb597ce6a01");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Header", "std_msgs/msg/Nope", "std_srvs/srv/Trigger", "../msg/Header", "a\0/B"})
    void findsNothingForOtherNames(String name) {
        assertThat(BUILT_IN.find(name)).isEmpty();
    }

    @Test
    void findsServices() {
        for (String name : List.of("std_srvs/srv/SetBool", "std_srvs/SetBool")) {
            var service = BUILT_IN.findService(name).orElseThrow();
            assertThat(service.request().name()).isEqualTo("std_srvs::srv::dds_::SetBool_Request_");
            assertThat(service.response().name()).isEqualTo("std_srvs::srv::dds_::SetBool_Response_");
        }
        assertThat(BUILT_IN.findService("std_msgs/msg/String")).isEmpty();
    }

    @Test
    void aDefinitionHasEachPartOnceAndDepthFirst() throws IOException {
        write("arm/msg/Reach.msg", "# How far\nTip tip\narm/Base[] bases\n");
        write("arm/msg/Tip.msg", "Joint joint\n");
        write("arm/msg/Base.msg", "Joint[2] joints\n");
        write("arm/msg/Joint.msg", "float64 angle\n");

        KnownType reach = TypeCatalog.of(List.of(directory)).find("arm/Reach").orElseThrow();

        assertThat(reach.encoding()).isEqualTo("ros2msg");
        assertThat(reach.definition())
                .isEqualTo("# How far\nTip tip\narm/Base[] bases\n"
                        + (RULE + "MSG: arm/Base\nJoint[2] joints\n")
                        + (RULE + "MSG: arm/Joint\nfloat64 angle\n")
                        + (RULE + "MSG: arm/Tip\nJoint joint\n"));
    }

    @Test
    void theMessagesOfAnActionAreDefinedByTheirFields() throws IOException {
        write("arm/action/Move.action", "---\n---\nbool[<=3] near\nstring<=8[2] names\nbyte[] raw\n");
        TypeCatalog catalog = TypeCatalog.of(List.of(directory));

        assertThat(catalog.find("arm::action::dds_::Move_FeedbackMessage_")
                        .orElseThrow()
                        .definition())
                .startsWith("unique_identifier_msgs/UUID goal_id\narm/Move_Feedback feedback\n"
                        + (RULE + "MSG: arm/Move_Feedback\nbool[<=3] near\nstring<=8[2] names\nbyte[] raw\n")
                        + (RULE + "MSG: unique_identifier_msgs/UUID\n"));
        assertThat(catalog.findService("arm/action/Move_SendGoal")).isPresent();
    }

    @Test
    void theUsersFileReplacesABuiltInOne() throws IOException {
        write("std_msgs/msg/Header.msg", "uint32 seq\n");

        assertThat(TypeCatalog.of(List.of(directory))
                        .find("sensor_msgs/Imu")
                        .orElseThrow()
                        .definition())
                .endsWith("MSG: std_msgs/Header\nuint32 seq\n");
    }

    @Test
    void aBrokenRosFileMattersOnlyToTypesThatUseIt() throws IOException {
        write("arm/msg/Good.msg", "std_msgs/Header header\n");
        write("arm/msg/Bad.msg", "float angle\n");
        TypeCatalog catalog = TypeCatalog.of(List.of(directory));

        assertThatThrownBy(() -> catalog.find("arm/Bad"))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining("Bad.msg:1:1");
        assertThat(catalog.find("arm/Good")).isPresent();
    }

    @Test
    void anIdlDefinitionNeedsNoOtherFile() throws IOException {
        write("parts.idl", "#define SIDES 4\nstruct Side { long length; }; // in mm\n");
        Path shapes = write("shapes.idl", """
                #include "parts.idl"
                module flat {
                  struct Box { @key long id; Side sides[SIDES]; sequence<sequence<long, (8 >> 1)>> rows; };
                };
                """);

        KnownType box = TypeCatalog.of(List.of(shapes)).find("flat::Box").orElseThrow();
        Path alone = write("elsewhere/alone.idl", box.definition());

        assertThat(box.encoding()).isEqualTo("omgidl");
        assertThat(box.type().isKeyed()).isTrue();
        assertThat(box.hash()).isEmpty();
        assertThat(box.definition()).contains("struct Side", "sides[4]").doesNotContain("#");
        assertThat(TypeCatalog.of(List.of(alone)).find("flat::Box")).isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "h.p", "x id"})
    void anIdlDefinitionKeepsTheKeysOfPragmas(String keys) throws IOException {
        Path file = write(
                "keyed.idl",
                "module m { struct H { long p, q; }; struct S { long id; H h; long x, y; };\n#pragma keylist S %s\n};"
                        .formatted(keys));
        KnownType type = TypeCatalog.of(List.of(file)).find("m::S").orElseThrow();
        KnownType again = TypeCatalog.of(List.of(write("alone.idl", type.definition())))
                .find("m::S")
                .orElseThrow();

        assertThat(type.type().isKeyed()).isTrue();
        assertThat(((CdrType<?, ?, ?>) again.type()).shape()).isEqualTo(((CdrType<?, ?, ?>) type.type()).shape());
    }

    @Test
    void aFileThatCannotBeReadStopsOnlyTheTypesThatNeedIt() throws IOException {
        write("broken.idl", "module odd { struct Header { long a }");
        write("user.idl", "#include \"broken.idl\"\nstruct User { long a; };");
        write("good.idl", "struct Good { long a; };");
        write("copy/good.idl", "struct Good { long a; };");
        write("one.idl", "struct Twice { long a; };");
        write("two.idl", "struct Twice { short a; };");
        write("arm/grip/Force.msg", "float64 newtons");
        write("checkout/package.xml", "<package>");
        write("checkout/msg/Lost.msg", "");
        write("src/arm/msg/Level.msg", "int32 value");
        write("install/arm/msg/Level.msg", "int64 value");
        write("src/arm/msg/Tip.msg", "int32 value");
        write("install/arm/msg/Tip.msg", "int32 value");
        Files.createSymbolicLink(directory.resolve("loop"), directory);
        TypeCatalog catalog = TypeCatalog.of(List.of(directory));

        Map.of(
                        "odd::Header",
                        "broken.idl:1:37",
                        "User",
                        "broken.idl:1:37",
                        "Twice",
                        "differs between",
                        "arm/Force",
                        "the ROS package is unknown",
                        "bad/Lost",
                        "package.xml: cannot be read",
                        "arm/Level",
                        "also defined in")
                .forEach((name, cause) -> assertThatThrownBy(() -> catalog.find(name))
                        .isInstanceOf(SourceException.class)
                        .hasMessageContaining(cause));
        assertThat(List.of("Good", "arm/Tip", "std_msgs/Header"))
                .allMatch(name -> catalog.find(name).isPresent());
        assertThat(catalog.find("Missing")).isEmpty();
    }

    @Test
    void aMessageInIdlHasTheNameAndTheHashOfItsTwin() throws IOException {
        write("a/car/package.xml", "<package><name>car</name></package>");
        write(
                "a/car/msg/Speed.idl",
                "module car { module msg { struct Speed { std_msgs::msg::Header header; octet raw[2]; }; }; };");
        write("b/car/msg/Speed.msg", "std_msgs/Header header\nbyte[2] raw\n");
        TypeCatalog catalog = TypeCatalog.of(List.of(directory.resolve("a")));
        KnownType idl = catalog.find("car/Speed").orElseThrow();
        KnownType twin = TypeCatalog.of(List.of(directory.resolve("b")))
                .find("car/Speed")
                .orElseThrow();

        assertThat(idl.type().name()).isEqualTo("car::msg::dds_::Speed_");
        assertThat(idl.hash()).isPresent().isEqualTo(twin.hash());
        assertThat(idl.definition()).isEqualTo(twin.definition());
        // A peer that compiled the same file with a DDS vendor's compiler announces its scoped name.
        KnownType scoped = catalog.find("car::msg::Speed").orElseThrow();
        assertThat(scoped.type().name()).isEqualTo("car::msg::Speed");
        assertThat(scoped.definition()).containsSubsequence("struct Time", "struct Header", "struct Speed");
    }

    private Path write(String name, String text) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
