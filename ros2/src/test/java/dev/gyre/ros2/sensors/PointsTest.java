package dev.gyre.ros2.sensors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.within;

import dev.gyre.Qos;
import dev.gyre.WriteResult;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.ros2.sensor_msgs.msg.PointCloud2;
import dev.gyre.ros2.sensor_msgs.msg.PointField;
import dev.gyre.ros2.testing.TestRos;
import dev.gyre.ros2.tf2.RigidTransform;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected bytes are made and read with the JDK's {@link ByteBuffer}. */
class PointsTest {
    private static final double[] VALUES = {-2, 254, -300, 65_000, -70_000, 4_000_000_000.0, 1.5, Math.PI};

    private final Points points = new Points();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyTypeIsReadAndWrittenUnalignedInPaddedRows(boolean isBigEndian) {
        var cloud = new PointCloud2();
        int offset = 1;
        for (byte type = PointField.INT8; type <= PointField.FLOAT64; type++) {
            cloud.fields.add(field("f" + type, offset, type));
            offset += Datatypes.size(type);
        }
        cloud.width = 2;
        cloud.height = 2;
        cloud.pointStep = 27;
        cloud.rowStep = 60;
        cloud.isBigendian = isBigEndian;
        byte[] expected = new byte[60 + 54];
        ByteBuffer.wrap(expected)
                .order(order(isBigEndian))
                .position(60 + 27 + 1)
                .put((byte) -2)
                .put((byte) 254)
                .putShort((short) -300)
                .putShort((short) 65_000)
                .putInt(-70_000)
                .putInt((int) 4_000_000_000L)
                .putFloat(1.5f)
                .putDouble(Math.PI);
        List<PointAccessor> fields =
                cloud.fields.stream().map(field -> points.field(field.name)).toList();

        cloud.data = expected;
        assertThat(points.wrap(PointCloud2.TYPE.viewOf(cloud))).isTrue();
        assertThat(fields.stream().mapToDouble(field -> field.getDouble(3)).toArray())
                .containsExactly(VALUES);
        assertThat(fields.get(5).getLong(3)).isEqualTo(4_000_000_000L);
        assertThat(fields.get(6).getFloat(3)).isEqualTo(1.5f);
        assertThat(fields.get(6).getBits(3)).isEqualTo(0x3fc0_0000);
        assertThatIllegalStateException().isThrownBy(() -> fields.get(6).getLong(3));
        assertThatIllegalStateException().isThrownBy(() -> fields.get(6).set(3, 0));

        cloud.data = new byte[expected.length];
        assertThat(points.wrap(cloud)).isTrue();
        IntStream.range(0, VALUES.length).forEach(i -> fields.get(i).set(3, VALUES[i]));
        assertThat(cloud.data).isEqualTo(expected);
        for (double misfit : new double[] {256, -1, 0.5, Double.NaN}) {
            assertThatIllegalArgumentException().isThrownBy(() -> fields.get(1).set(0, misfit));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCloudIsBuiltInALoanAndCutToItsPoints(boolean isBigEndian) {
        PointLayout layout = PointLayout.xyz()
                .pad(4)
                .with("ring", PointField.UINT8)
                .with("échos", PointField.UINT16, 2)
                .order(order(isBigEndian));
        PointAccessor y = points.field("y");
        PointAccessor echoes = points.field("échos");

        PointCloud2 cloud = published(layout.loanSize("lidar", 5), builder -> {
            builder.header().frameId("lidar");
            points.build(builder, layout, 5);
            y.set(1, 2.5);
            echoes.set(1, 1, 513);
            points.truncate(2);
            assertThatIndexOutOfBoundsException().isThrownBy(() -> y.set(2, 1));
            builder.isDense(true);
        });

        PointCloud2 expected = layout.newCloud(2, 1);
        expected.header.frameId = "lidar";
        expected.isDense = true;
        ByteBuffer.wrap(expected.data)
                .order(order(isBigEndian))
                .putFloat(24 + 4, 2.5f)
                .putShort(24 + 20, (short) 513);
        assertThat(cloud).isEqualTo(expected);
        assertThat(cloud.fields).map(field -> field.offset).containsExactly(0, 4, 8, 16, 18);
        assertThat(List.of(cloud.pointStep, cloud.rowStep, cloud.data.length)).containsExactly(24, 48, 48);
        assertThatIndexOutOfBoundsException().as("after the loan").isThrownBy(() -> y.set(0, 1));
    }

    @Test
    void aCloudMayEndUpEmptyButNeedsRoomForItsPoints() {
        PointCloud2 cloud = published(PointLayout.xyz().loanSize("", 10), builder -> {
            points.build(builder, PointLayout.xyz(), 10);
            points.truncate(0);
        });

        assertThat(cloud).isEqualTo(PointLayout.xyz().newCloud(0, 1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> published(256, builder -> points.build(builder, PointLayout.xyz(), 100_000)))
                .withMessageContaining("need 1200000 bytes");
    }

    @Test
    void aCloudWhoseSizesDisagreeIsRefused() {
        assertRefused(cloud -> cloud.width = 4, "its row_step of 36 or point_step of 12");
        assertRefused(cloud -> cloud.pointStep = 0, "its row_step of 36 or point_step of 0");
        assertRefused(cloud -> cloud.height = 3, "do not fit its 72 bytes");
        assertRefused(cloud -> cloud.rowStep = -1, "do not fit");
        assertRefused(cloud -> cloud.height = Integer.MAX_VALUE, "do not fit");
        assertRefused(cloud -> cloud.width = -1, "2^31 or more");
        assertRefused(cloud -> cloud.fields.getLast().offset = 9, "'z' ends past the point_step of 12");
        assertRefused(cloud -> cloud.fields.getLast().offset = -4, "ends past");
        assertRefused(cloud -> cloud.fields.getLast().count = -1, "ends past");
        assertRefused(cloud -> cloud.fields.getLast().datatype = 9, "unknown datatype 9");
        assertRefused(cloud -> cloud.fields.removeLast(), "no field 'z'");
    }

    @Test
    void whatDriversGetWrongHarmlesslyIsAccepted() {
        PointAccessor z = points.field("z");
        PointAccessor intensity = points.optionalField("intensity");
        PointCloud2 cloud = PointLayout.xyz().newCloud(3, 1);
        cloud.rowStep = 0;
        cloud.fields.getLast().count = 0;
        cloud.fields.add(field("unused", 100, (byte) 42));
        ByteBuffer.wrap(cloud.data).order(ByteOrder.LITTLE_ENDIAN).putFloat(32, 7);

        assertThat(points.wrap(PointCloud2.TYPE.viewOf(cloud))).isTrue();
        assertThat(z.getFloat(2)).isEqualTo(7);
        assertThat(intensity.isPresent()).isFalse();
        assertThatIllegalStateException().isThrownBy(() -> intensity.getFloat(0));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> z.getFloat(3));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> z.getFloat(-1));
        assertThat(points.wrap(new PointCloud2())).isTrue();
        assertThat(points.size()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWholeCloudIsTransformedWithItsNormals(boolean isBigEndian) {
        PointLayout layout = PointLayout.xyz().order(order(isBigEndian)).with("ring", PointField.UINT16);
        for (String axis : List.of("x", "y", "z")) {
            layout = layout.with("normal_" + axis, PointField.FLOAT64);
        }
        PointCloud2 cloud = layout.newCloud(1, 2);
        cloud.header.stamp.sec = 5;
        cloud.isDense = true;
        ByteBuffer bytes = ByteBuffer.wrap(cloud.data).order(order(isBigEndian));
        bytes.putFloat(0, Float.NaN).putFloat(40, 1).putShort(52, (short) 9).putDouble(56, 1);
        var transform = new RigidTransform().setTranslation(1, 2, 3).setRollPitchYaw(0, 0, Math.PI / 2);
        var transformer = new CloudTransformer();
        PointCloud2.View view = PointCloud2.TYPE.viewOf(cloud);

        PointCloud2 copy = published(
                Points.loanSize("odom", view),
                builder -> assertThat(transformer.apply(transform, "odom", view, builder))
                        .isTrue());
        assertThat(transformer.apply(transform, "odom", cloud)).isTrue();

        assertThat(copy).isEqualTo(cloud);
        assertThat(cloud.header.frameId).isEqualTo("odom");
        assertThat(bytes.getFloat(0)).isNaN();
        assertThat(new double[] {
                    bytes.getFloat(40),
                    bytes.getFloat(44),
                    bytes.getFloat(48),
                    bytes.getShort(52),
                    bytes.getDouble(56),
                    bytes.getDouble(64),
                    bytes.getDouble(72)
                })
                .containsExactly(new double[] {1, 3, 3, 9, 0, 1, 0}, within(1e-12));

        cloud.fields.getFirst().datatype = PointField.INT32;
        assertThat(transformer.apply(transform, "map", cloud)).isFalse();
        assertThat(transformer.problem()).contains("integers");
    }

    private void assertRefused(Consumer<PointCloud2> damage, String cause) {
        var reader = new Points();
        PointAccessor z = reader.field("z");
        PointCloud2 cloud = PointLayout.xyz().newCloud(3, 2);
        assertThat(reader.wrap(cloud)).isTrue();
        damage.accept(cloud);

        assertThat(reader.wrap(cloud)).isFalse();
        assertThat(reader.wrap(PointCloud2.TYPE.viewOf(cloud))).isFalse();
        assertThat(reader.problem()).contains(cause);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> z.getFloat(0));
    }

    /** What a subscriber gets of a loan whose memory was used before. It must be the same in both encodings. */
    private static PointCloud2 published(int loanSize, Consumer<PointCloud2.Builder> fill) {
        List<PointCloud2> results = new ArrayList<>();
        try (var ros = TestRos.open()) {
            for (DataRepresentation encoding : PointCloud2.TYPE.representations()) {
                Qos qos = Qos.reliable().representations(encoding);
                var writer = ros.node("lidar").publisher("points_" + encoding, PointCloud2.TYPE, qos);
                var reader = ros.node("reader").subscription("points_" + encoding, PointCloud2.TYPE, qos);
                ros.runUntilIdle();
                try (var loan = writer.loan(loanSize)) {
                    var data = loan.builder().data().buffer();
                    data.setMemory(0, data.capacity(), (byte) -1);
                }
                try (var loan = writer.loan(loanSize)) {
                    fill.accept(loan.builder());
                    assertThat(loan.publish()).isEqualTo(WriteResult.WRITTEN);
                }
                reader.poll((view, _) -> results.add(view.copyTo(null)), 1);
            }
        }
        assertThat(results).hasSize(2).containsOnly(results.getFirst());
        return results.getFirst();
    }

    private static PointField field(String name, int offset, byte datatype) {
        var field = new PointField();
        field.name = name;
        field.offset = offset;
        field.datatype = datatype;
        field.count = 1;
        return field;
    }

    private static ByteOrder order(boolean isBigEndian) {
        return isBigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }
}
