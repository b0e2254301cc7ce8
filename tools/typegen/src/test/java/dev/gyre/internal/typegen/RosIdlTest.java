package dev.gyre.internal.typegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.internal.typegen.java.JavaGenerator;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.ros.Library;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** ROS packages that are written in IDL, wholly or in part. */
class RosIdlTest {
    private final Workspace files;

    RosIdlTest(@TempDir Path root) {
        files = new Workspace(root);
        files.write("car/package.xml", "<package><name>car</name></package>");
    }

    private static String idl(String owner, String kind, String body) {
        return "module %s { module %s { %s }; };".formatted(owner, kind, body);
    }

    private Model readPackage(Library library) {
        return Sources.read(
                List.of(files.root().resolve("car")),
                List.of(files.root().resolve("include")),
                library,
                Extensibility.MUTABLE);
    }

    private static List<String> wireNames(Model model) {
        return model.types().stream().map(type -> ((Aggregate) type).wireName()).toList();
    }

    @Test
    void messagesInBothLanguagesUseEachOther() {
        files.write("car/msg/Wheel.msg", "float32 speed");
        files.write("car/msg/Car.msg", "Axle[2] axles");
        files.write("car/drive/Axle.idl", """
                #include "car/msg/Wheel.idl"
                #include "builtin_interfaces/msg/Time.idl"
                module car { module msg {
                  module Axle_Constants { const uint8 FRONT = 1; };
                  @vendor_hint(x) struct Axle {
                    builtin_interfaces::msg::Time stamp;
                    sequence<car::msg::Wheel, 2> wheels;
                    @default(value = -inf) double limit;
                    @default(value = "('a\\\\'\\"', '\\\\x41\\\\\\\\')") string names[2];
                  };
                }; };
                """);
        Model model = readPackage(Library.EMPTY);
        assertThat(wireNames(model))
                .containsExactlyInAnyOrder(
                        "builtin_interfaces::msg::dds_::Time_",
                        "car::msg::dds_::Wheel_",
                        "car::msg::dds_::Axle_",
                        "car::msg::dds_::Car_");
        Aggregate axle = model.find("car/msg/Axle").orElseThrow();
        assertThat(axle.extensibility()).isEqualTo(Extensibility.FINAL);
        assertThat(axle.constants()).map(constant -> constant.name().simple()).containsExactly("FRONT");
        assertThat(axle.members().get(2).defaults()).containsExactly(Double.NEGATIVE_INFINITY);
        assertThat(axle.members().get(3).defaults()).containsExactly("a'\"", "A\\");
    }

    @Test
    void servicesAndActionsGetAllTheirMessages() {
        files.write(
                "car/srv/Stop.idl",
                idl("car", "srv", "struct Stop_Request {}; struct Stop_Response { boolean done; };"));
        files.write(
                "car/action/Go.idl",
                idl("car", "action", "struct Go_Goal {}; struct Go_Result {}; struct Go_Feedback {};"));
        Model model = readPackage(Library.EMPTY);
        assertThat(model.operations())
                .map(operation -> operation.name().simple())
                .containsExactly("Go", "Stop");
        assertThat(wireNames(model))
                .contains("car::action::dds_::Go_SendGoal_Request_", "car::action::dds_::Go_GetResult_Event_");
        assertThat(model.find("car/srv/Stop_Event").orElseThrow().members())
                .map(member -> member.type() + " " + member.name())
                .containsExactly(
                        "service_msgs::msg::ServiceEventInfo info",
                        "sequence<car::srv::Stop_Request, 1> request",
                        "sequence<car::srv::Stop_Response, 1> response");
    }

    @Test
    void anEventDoesNotTakeTheClassNameOfAService() throws IOException {
        files.write("car/srv/Stop.srv", "---");
        files.write("car/srv/StopEvent.srv", "---");
        JavaGenerator.generate(readPackage(Library.EMPTY), "", files.root().resolve("out"));
        assertThat(files.root().resolve("out/car/srv/StopEvent.java"))
                .content()
                .contains("ServiceType<StopEventRequest");
    }

    @Test
    void anInstalledMessageIsOneTypeWhetherItsIdlOrItsOriginalIsUsed() {
        files.write("include/geo/msg/Point.msg", "float64 x");
        files.write("include/geo/msg/Point.idl", idl("geo", "msg", "struct Point { double x; };"));
        files.write("car/msg/A.msg", "geo/Point at");
        files.write(
                "car/msg/B.idl",
                "#include \"geo/msg/Point.idl\"\n" + idl("car", "msg", "struct B { geo::msg::Point at; };"));
        assertThat(wireNames(readPackage(Library.EMPTY)))
                .containsExactlyInAnyOrder("geo::msg::dds_::Point_", "car::msg::dds_::A_", "car::msg::dds_::B_");
    }

    @Test
    void aLibraryKeepsMessagesThatAreWrittenInIdl() throws IOException {
        files.write("elsewhere/geo/package.xml", "<package><name>geo</name></package>");
        files.write("elsewhere/geo/msg/Point.idl", idl("geo", "msg", "struct Point { char x; };"));
        Model geo = files.read(
                "elsewhere/geo/msg/Line.idl",
                "#include \"geo/msg/Point.idl\"\n" + idl("geo", "msg", "struct Line { geo::msg::Point end; };"));
        Path classes = files.root().resolve("classes");
        Library.write(geo.definitions(), JavaGenerator.classNames(geo, "vendor"), classes);
        files.write("car/msg/Route.msg", "geo/Line[] lines");

        assertThat(JavaGenerator.generate(
                        readPackage(Library.of(List.of(classes))),
                        "",
                        files.root().resolve("out")))
                .singleElement()
                .satisfies(file -> assertThat(file).content().contains("import vendor.geo.msg.Line;"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            loose/msg/S.idl | loose | struct S { long a; };
            car/msg/S.idl   | other | struct S { long a; };
            car/msg/All.idl | car   | struct S { long a; };
            car/msg/S.idl   | car   | enum E { A }; struct S { E a; };
            """)
    void otherIdlKeepsItsScopedNames(String file, String owner, String body) {
        assertThat(files.read(file, idl(owner, "msg", body))
                        .find(owner + "::msg::S")
                        .orElseThrow()
                        .wireName())
                .isEqualTo(owner + "::msg::S");
    }

    @Test
    void whatRosLacksIsRefused() {
        assertThatThrownBy(() -> files.read("car/msg/S.idl", idl("car", "msg", "struct S { long a[2][2]; };")))
                .hasMessageContaining("S.idl:1:43: a ROS message cannot hold int32[2][2]");
    }
}
