package dev.gyre.internal.ros2.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.gyre.cdr.DataType;
import dev.gyre.cdr.Opaque;
import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.Samples;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.ros2.action_msgs.srv.CancelGoal;
import dev.gyre.ros2.example_interfaces.action.Fibonacci;
import dev.gyre.ros2.example_interfaces.srv.AddTwoInts;
import dev.gyre.ros2.sensor_msgs.msg.Imu;
import dev.gyre.ros2.type_description_interfaces.msg.TypeDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class TypeDescriptionsTest {
    private static final String ROS_NAME = "robot::msg::dds_::Sample_";

    @ParameterizedTest
    @CsvFileSource(resources = "hashes.csv")
    void theHashIsTheOneThatRosComputes(String name, String hash) throws ReflectiveOperationException {
        int slash = name.lastIndexOf('/');
        String className = "dev.gyre.ros2." + name.substring(0, slash).replace('/', '.') + "."
                + name.substring(slash + 1).replace("_", "");
        var type = (DataType<?, ?, ?>) Class.forName(className).getField("TYPE").get(null);

        assertThat(TypeDescriptions.rosName(type)).isEqualTo(name);
        assertThat(TypeDescriptions.hash(type)).contains("RIHS01_" + hash);
    }

    @Test
    void servicesAndActionsHoldTheirPartsInOrder() {
        assertThat(AddTwoInts.TYPE.request().name()).endsWith("AddTwoInts_Request_");
        assertThat(AddTwoInts.TYPE.response().name()).endsWith("AddTwoInts_Response_");
        assertThat(Fibonacci.TYPE.goal().name()).endsWith("Fibonacci_Goal_");
        assertThat(Fibonacci.TYPE.result().name()).endsWith("Fibonacci_Result_");
        assertThat(Fibonacci.TYPE.feedback().name()).endsWith("Fibonacci_Feedback_");
    }

    @Test
    void referencedTypesAreTransitiveUniqueAndSorted() {
        assertThat(TypeDescriptions.describe(Imu.TYPE).orElseThrow().referencedTypeDescriptions)
                .map(type -> type.typeName)
                .containsExactly(
                        "builtin_interfaces/msg/Time",
                        "geometry_msgs/msg/Quaternion",
                        "geometry_msgs/msg/Vector3",
                        "std_msgs/msg/Header");
    }

    @Test
    void aMessageHasASourceAndARequestDoesNot() {
        assertThat(TypeSources.of(
                        TypeDescriptions.describe(CancelGoal.TYPE.request()).orElseThrow()))
                .map(source -> tuple(source.typeName, source.encoding, source.rawFileContents))
                .hasSize(4)
                .startsWith(tuple("action_msgs/srv/CancelGoal_Request", "implicit", ""))
                .endsWith(tuple("unique_identifier_msgs/msg/UUID", "msg", "uint8[16] uuid\n"));
    }

    @Test
    void fieldsHaveTheirBoundsAndDefaults() {
        TypeDescription description = TypeDescriptions.describe(struct(
                        ROS_NAME,
                        Schema.member(0, "a", Schema.sequence(Schema.wstring(7), 3))
                                .withDefault("x", "y"),
                        Schema.member(1, "b", Schema.array(Schema.OCTET, 1)).withDefault(-1),
                        Schema.member(2, "c", Schema.BOOLEAN).withDefault(true),
                        Schema.member(3, "d", Schema.INT16).withDefault(-2),
                        Schema.member(4, "e", Schema.FLOAT64).withDefault(1.0)))
                .orElseThrow();

        assertThat(description.typeDescription.fields)
                .map(field -> tuple(
                        Byte.toUnsignedInt(field.type.typeId),
                        field.type.capacity,
                        field.type.stringCapacity,
                        field.defaultValue))
                .containsExactly(
                        tuple(118, 3L, 7L, "('x', 'y')"),
                        tuple(64, 1L, 0L, "(255,)"),
                        tuple(15, 0L, 0L, "True"),
                        tuple(4, 0L, 0L, "-2"),
                        tuple(11, 0L, 0L, "1.0"));
    }

    @Test
    void whatRosCouldNotDeclareHasNoHash() {
        Schema.Member number = Schema.member(0, "a", Schema.INT32);
        assertThat(TypeDescriptions.hash(struct(ROS_NAME, number))).isPresent();

        assertThat(TypeDescriptions.hash(Opaque.named(ROS_NAME))).isEmpty();
        assertThat(TypeDescriptions.hash(struct("robot::Sample", number))).isEmpty();
        assertThat(TypeDescriptions.hash(struct(ROS_NAME, number.optional()))).isEmpty();
        assertThat(new Schema[] {
                    Schema.bitmask(4),
                    Schema.array(Schema.INT32, 2, 2),
                    Schema.sequence(Schema.sequence(Schema.INT32)),
                    Schema.struct("robot::msg::dds_::Part_", Extensibility.APPENDABLE, number)
                })
                .allSatisfy(field -> assertThat(TypeDescriptions.hash(struct(ROS_NAME, Schema.member(0, "a", field))))
                        .isEmpty());
    }

    @Test
    void aNameOutsideTheConventionStaysAsItIs() {
        assertThat(TypeDescriptions.rosName("robot::msg::Sample")).isEqualTo("robot::msg::Sample");
    }

    private static DataType<?, ?, ?> struct(String name, Schema.Member... members) {
        return Samples.type(
                Schema.struct(name, Extensibility.FINAL, members), in -> in, out -> out, (_, _) -> {}, view -> view);
    }
}
