package dev.gyre.internal.typegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.SourceException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RosTest {
    private final Workspace files;

    RosTest(@TempDir Path root) {
        files = new Workspace(root);
    }

    @Test
    void fieldsKeepTheirBoundsDefaultsAndRosTypes() {
        Aggregate type =
                files.read("robot/msg/State.msg", """
                byte raw 0xff
                char letter  # a number in ROS 2
                string<=8[<=2] names ["a, b", 'c#']
                float32[2] gains [1, -2.5e0]
                bool on True
                string plain it's unquoted
                int8 LOW = -1
                string NAME="x = y"
                """).find("robot/msg/State").orElseThrow();
        assertThat(type.wireName()).isEqualTo("robot::msg::dds_::State_");
        assertThat(type.members())
                .map(member -> member.type() + " " + member.name() + " " + member.defaults())
                .containsExactly(
                        "octet raw [255]",
                        "uint8 letter []",
                        "sequence<string<8>, 2> names [a, b, c#]",
                        "float[2] gains [1.0, -2.5]",
                        "boolean on [true]",
                        "string plain [it's unquoted]");
        assertThat(type.members().get(2).defaults()).hasSize(2);
        assertThat(type.constants())
                .map(constant -> constant.name().simple() + " " + constant.value())
                .containsExactly("LOW -1", "NAME x = y");
    }

    @Test
    void anEmptySectionHoldsOneByte() {
        Model model = files.read("robot/srv/Stop.srv", "--- # reply\nbool done");
        assertThat(model.find("robot::srv::dds_::Stop_Request_").orElseThrow().members())
                .map(member -> member.type() + " " + member.name())
                .containsExactly("uint8 structure_needs_at_least_one_member");
    }

    @Test
    void anActionBringsTheMessagesThatCarryIt() {
        Model model = files.read("robot/action/Go.action", "int32 to\n---\n---\nint32 at\n");
        assertThat(model.types())
                .map(type -> type.name().simple())
                .containsExactly(
                        "Go_Goal",
                        "Go_Result",
                        "Go_Feedback",
                        "Time",
                        "UUID",
                        "Go_SendGoal_Request",
                        "Go_SendGoal_Response",
                        "Go_GetResult_Request",
                        "Go_GetResult_Response",
                        "Go_FeedbackMessage",
                        "ServiceEventInfo",
                        "Go_SendGoal_Event",
                        "Go_GetResult_Event");
        assertThat(model.find("robot/action/Go_GetResult_Response")
                        .orElseThrow()
                        .members())
                .map(member -> member.type() + " " + member.name())
                .containsExactly("int8 status", "robot::action::Go_Result result");
    }

    @Test
    void messagesAreFoundInTheirPackageBesideItAndOnTheIncludePath() {
        files.write("checkout/package.xml", "<package format=\"3\">\n  <name>robot</name>\n</package>");
        files.write("checkout/msg/Own.msg", "");
        files.write("sibling/msg/Near.msg", "");
        files.write("include/library/msg/Far.msg", "");
        assertThat(files.read("checkout/msg/All.msg", "Own a\nsibling/Near b\nlibrary/Far[] c")
                        .types())
                .hasToString("[robot::msg::Own, sibling::msg::Near, library::msg::Far, robot::msg::All]");
    }

    @ParameterizedTest
    @CsvSource({
        "door/msg/State.msg, '', robot::msg::State",
        "msg/door/State.msg, '', robot::msg::State",
        "State.msg, '', robot::msg::State",
        "door/services/Open.srv, ---, robot::srv::Open_Request"
    })
    void theManifestNamesThePackageWhateverFolderHoldsTheFile(String file, String text, String type) {
        files.write("checkout/package.xml", """
                \uFEFF<?xml version="1.0"?>
                <package format="3"><!-- <name>former</name> --><name>
                  robot
                </name></package>""");
        assertThat(files.read("checkout/" + file, text).types().get(0)).hasToString(type);
    }

    @Test
    void messagesAreFoundInAnyFolderOfTheirPackage() {
        files.write("checkout/package.xml", "<package><name>robot</name></package>");
        files.write("checkout/lift/msg/Floor.msg", "");
        files.write("checkout/nested/package.xml", "<package><name>nested</name></package>");
        files.write("checkout/nested/msg/Floor.msg", "int32 other");
        files.write("broken/package.xml", "<package>");
        files.write("near-main/package.xml", "<package><name>sibling</name></package>");
        files.write("near-main/arm/msg/Near.msg", "");
        files.write("include/far-1.0/package.xml", "<package><name>library</name></package>");
        files.write("include/far-1.0/msg/Far.msg", "");
        assertThat(files.read("checkout/door/msg/All.msg", "Floor a\nsibling/Near b\nlibrary/Far c")
                        .types())
                .hasToString("[robot::msg::Floor, sibling::msg::Near, library::msg::Far, robot::msg::All]");

        files.write("checkout/old/Floor.msg", "int8 level");
        assertThatThrownBy(() -> files.read("checkout/door/msg/All.msg", "Floor a"))
                .hasMessageContaining("also defined in");
    }

    @ParameterizedTest
    @CsvSource({
        "<package><name>robot</package>, package.xml: cannot be read",
        "<package/>, the package has no <name>",
        "<package><name>my-robot</name></package>, is not a ROS package name"
    })
    void aBadManifestIsNamed(String manifest, String cause) {
        files.write("robot/package.xml", manifest);
        assertThatThrownBy(() -> files.read("robot/msg/State.msg", ""))
                .isInstanceOf(SourceException.class)
                .hasMessageContainingAll("package.xml", cause);
    }

    @Test
    void copiesThatAnInstallationDerivedAreLeftOut() {
        files.write("robot/srv/Stop.srv", "---");
        files.write("robot/srv/Stop.idl", "not read");
        files.write("robot/srv/Stop_Request.msg", "not read");
        assertThat(Sources.read(List.of(files.root()), List.of()).types())
                .map(type -> type.name().simple())
                .containsExactly("Stop_Request", "Stop_Response", "Time", "ServiceEventInfo", "Stop_Event");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int32               | 6  | did not expect the end of the line
            int32 a;            | 8  | ';' is not a value of type int32
            float a             | 1  | 'float' is not a ROS type
            time stamp          | 1  | 'time' is from ROS 1
            int32 2a            | 7  | '2a' is not a name
            uint8 a 256         | 9  | 256 is out of range for uint8
            float64 a 1,5       | 11 | '1,5' is not a value of type double
            int32[2] a [1]      | 12 | the default has 1 elements, but the array holds exactly 2
            int32<=2 a          | 1  | only strings take '<=N'
            int32[] A=[1]       | 9  | a constant must be a primitive or a string
            int32 A=            | 7  | the constant has no value
            string a "open      | 10 | the text must end with its closing "
            other/Missing a     | 1  | cannot find other/msg/Missing.msg
            Bad[] children      | 1  | robot::msg::Bad contains itself
            ---                 | 1  | expected 0 of the separator '---' in a .msg file but found 1
            """)
    void aMistakeHasAPlaceAndACause(String line, int column, String cause) {
        assertThatThrownBy(() -> files.read("robot/msg/Bad.msg", "# line one\n" + line))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining("Bad.msg:2:" + column + ": " + cause);
    }

    @Test
    void aFileOutsideAPackageIsRefused() {
        assertThatThrownBy(() -> files.read("Loose.msg", ""))
                .hasMessageContaining("put the file in PACKAGE/msg/Loose.msg");
    }
}
