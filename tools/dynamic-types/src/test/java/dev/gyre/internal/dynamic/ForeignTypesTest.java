package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.ros2.types.PeerDescription;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.ros2.type_description_interfaces.msg.Field;
import dev.gyre.ros2.type_description_interfaces.msg.FieldType;
import dev.gyre.ros2.type_description_interfaces.msg.IndividualTypeDescription;
import dev.gyre.ros2.type_description_interfaces.msg.TypeDescription;
import dev.gyre.ros2.type_description_interfaces.msg.TypeSource;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescriptionResponse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Definitions that a peer has described, or that a recording holds. */
class ForeignTypesTest {
    private static final TypeCatalog BUILT_IN = TypeCatalog.of(List.of());
    private static final String NAME = "p/msg/M";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sensor_msgs/NavSatFix",
                "geometry_msgs/PoseWithCovarianceStamped",
                "rcl_interfaces/ParameterDescriptor",
                "std_msgs/Empty",
                "std_msgs/Byte",
                "nav_msgs/srv/GetPlan_Request",
                "tf2_msgs/action/LookupTransform_GetResult_Response"
            })
    void aDescriptionGivesTheTypeBackWithItsDefaults(String name) {
        KnownType known = BUILT_IN.find(name).orElseThrow();

        KnownType learnt = learn(
                replyOf(TypeDescriptions.describe(known.type()).orElseThrow()),
                known.name(),
                known.hash().orElseThrow());

        assertThat(learnt.hash()).isEqualTo(known.hash());
        assertThat(Payloads.encode(learnt.type(), Map.of(), DataRepresentation.XCDR1))
                .isEqualTo(Payloads.encode(known.type(), Map.of(), DataRepresentation.XCDR1));
    }

    @Test
    void aPartOfTheWholeThatWasDescribedIsFound() {
        KnownType event = BUILT_IN.find("std_srvs/srv/SetBool_Event").orElseThrow();
        KnownType request = BUILT_IN.find("std_srvs/srv/SetBool_Request").orElseThrow();
        var reply = replyOf(TypeDescriptions.describe(event.type()).orElseThrow());

        assertThat(learn(reply, request.name(), request.hash().orElseThrow()).hash())
                .isEqualTo(request.hash());
    }

    @Test
    void aSourceIsTakenOnlyIfItHasTheHashAndIsPrintedAsText() {
        KnownType known = ForeignTypes.ofSchema(NAME, "ros2msg", "int32 a\n");
        Function<String, String> printed = text -> {
            var reply = replyOf(TypeDescriptions.describe(known.type()).orElseThrow());
            var source = new TypeSource();
            source.typeName = NAME;
            source.encoding = "msg";
            source.rawFileContents = text;
            reply.typeSources.add(source);
            return DefinitionText.of(learn(reply, NAME, known.hash().orElseThrow()));
        };

        assertThat(printed.apply("int8 LOW=1\r\nint32 a # \033c\u202e"))
                .isEqualTo("MSG: p/M\nint8 LOW=1\nint32 a # \\u001bc\\u202e");
        assertThat(printed.apply("float32 a")).isEqualTo("MSG: p/M\nint32 a");
        assertThat(printed.apply("not a message at all")).isEqualTo("MSG: p/M\nint32 a");
    }

    @Test
    void whatAMessageFileCannotSayIsPrintedAsIdl() {
        assertThat(DefinitionText.of(BUILT_IN.find("tf2_msgs/action/LookupTransform_FeedbackMessage")
                        .orElseThrow()))
                .contains("struct LookupTransform_FeedbackMessage_ {");
    }

    @Test
    void printedIdlHasAbsoluteNamesOnlyWhereAModuleHidesAName() {
        String idl =
                "struct P { long a; }; struct Q { long b; }; module m { struct P { short c; }; struct T { ::P outer; P inner; Q q; }; };";
        var type = ForeignTypes.ofSchema("m::T", "omgidl", idl).type();

        String printed = DynamicType.of(type).toIdl();

        assertThat(printed).contains(" ::P outer;", " m::P inner;", " Q q;");
        assertThat(WireType.of(ForeignTypes.ofSchema("m::T", "omgidl", printed).type())
                        .descriptor()
                        .briefInformation())
                .isEqualTo(WireType.of(type).descriptor().briefInformation());
    }

    @Test
    void humblesRangeIsPrintedWithoutItsVariance() {
        KnownType range = BUILT_IN.find("sensor_msgs/Range").orElseThrow();

        assertThat(DefinitionText.asIdl(range.humble().orElseThrow()))
                .contains("float range;")
                .doesNotContain("variance");
    }

    @Test
    void aDescriptionWithAnotherHashIsRefused() {
        assertRefused("does not have the hash", message(NAME, field("a", "")));
    }

    @Test
    void whatRosDoesNotAllowIsRefused() {
        Field negative = field("a", "");
        negative.type.typeId = FieldType.FIELD_TYPE_INT8_ARRAY;
        negative.type.capacity = -1;
        Field unknown = field("a", "");
        unknown.type.typeId = 47;

        for (Field field : List.of(negative, unknown, field("a\nint32 b", ""), field("\"", ""))) {
            assertRefused("fields that ROS does not allow", message(NAME, field));
        }
        assertRefused("fields that ROS does not allow", message(NAME));
        assertRefused("fields that ROS does not allow", message(NAME, field("a", ""), field("a", "")));
        assertRefused("lacks a message", message(NAME, field("a", "p/msg/Absent")));
        assertRefused("does not allow", message(NAME, field("a", "../msg/X")), message("../msg/X", field("a", "")));
    }

    @Test
    void aDescriptionBeyondTheLimitsIsRefused() {
        assertRefused("64 levels", message(NAME, field("a", NAME)));
        assertRefused("64 levels", chain(65, 1));
        assertRefused("does not have the hash", chain(64, 1));
        assertRefused("65536 fields", chain(40, 2));
        assertRefused("1024 types", chain(1025, 1));
        assertRefused("1000 fields", chain(1, 1001));
        Field bulky = field("a", "");
        bulky.defaultValue = "1".repeat(1 << 20);
        assertRefused("1048576 bytes", message(NAME, bulky));
    }

    @Test
    void aStoredSchemaReachesNoFileAndNoLargeSample(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("a.idl"), "struct A { long a; };");

        assertThatThrownBy(() -> ForeignTypes.ofSchema("A", "omgidl", "#include \"" + file + "\"\n"))
                .isInstanceOf(InvalidTypeException.class)
                .hasMessageContaining("no directive");
        assertThatThrownBy(() -> ForeignTypes.ofSchema(NAME, "ros2msg", "uint8[1000000000] a"))
                .isInstanceOf(InvalidTypeException.class)
                .hasMessageContaining("more than");
    }

    private static void assertRefused(String reason, IndividualTypeDescription... messages) {
        var description = new TypeDescription();
        description.typeDescription = messages[0];
        description.referencedTypeDescriptions.addAll(List.of(messages).subList(1, messages.length));
        assertThatThrownBy(() -> learn(replyOf(description), NAME, "RIHS01_" + "1".repeat(64)))
                .isInstanceOf(InvalidTypeException.class)
                .hasMessageContaining(reason);
    }

    /** Each message but the last has the next one in each of its fields. */
    private static IndividualTypeDescription[] chain(int length, int width) {
        return IntStream.range(0, length)
                .mapToObj(level -> message(
                        level == 0 ? NAME : NAME + level,
                        IntStream.range(0, width)
                                .mapToObj(i -> field("f" + i, level + 1 < length ? NAME + (level + 1) : ""))
                                .toArray(Field[]::new)))
                .toArray(IndividualTypeDescription[]::new);
    }

    private static IndividualTypeDescription message(String name, Field... fields) {
        var message = new IndividualTypeDescription();
        message.typeName = name;
        message.fields.addAll(List.of(fields));
        return message;
    }

    private static Field field(String name, String nested) {
        var field = new Field();
        field.name = name;
        field.type.typeId = nested.isEmpty() ? FieldType.FIELD_TYPE_INT8 : FieldType.FIELD_TYPE_NESTED_TYPE;
        field.type.nestedTypeName = nested;
        return field;
    }

    private static GetTypeDescriptionResponse replyOf(TypeDescription description) {
        var reply = new GetTypeDescriptionResponse();
        reply.successful = true;
        reply.typeDescription = description;
        return reply;
    }

    private static KnownType learn(GetTypeDescriptionResponse reply, String name, String hash) {
        byte[] payload = Payloads.encode(GetTypeDescriptionResponse.TYPE, reply, DataRepresentation.XCDR1);
        return ForeignTypes.of(PeerDescription.read(new UnsafeBuffer(payload), name, hash));
    }
}
