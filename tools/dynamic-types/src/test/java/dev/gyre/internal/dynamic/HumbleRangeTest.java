package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.Schema;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Humble's {@code sensor_msgs/Range} ends before {@code variance}, under the same type name. */
class HumbleRangeTest {
    private static final Schema HUMBLE = range("min_range", "range");
    private static final Schema JAZZY = range("min_range", "range", "variance");

    @Test
    void aRangeFromHumbleHasAVarianceOfZero() {
        byte[] humble = payload(HUMBLE, "{min_range: 1, range: 2}");
        assertThat(read(JAZZY, humble)).isEqualTo(tree(JAZZY, "{min_range: 1, range: 2, variance: 0}"));
        assertThat(Payloads.isValid(TreeType.of(JAZZY), Arrays.copyOf(humble, humble.length - 4)))
                .isFalse();
    }

    @Test
    void aLaterRangeKeepsItsVariance() {
        assertThat(read(JAZZY, payload(JAZZY, "{variance: 0.5}"))).containsEntry("variance", 0.5f);
    }

    @Test
    void rangesWithinAnotherMessageAreReadToo() {
        String yaml = "{ranges: [{range: 1}, {range: 2}, {range: 3}], count: 3}";
        assertThat(read(sonars(JAZZY), payload(sonars(HUMBLE), yaml))).isEqualTo(tree(sonars(JAZZY), yaml));
    }

    @Test
    void aVarianceWhereHumbleHasPaddingIsKept() {
        String yaml = "{range: {frame_id: sonar, variance: 0.5}, angle: 2}";
        byte[] jazzy = payload(aimed(JAZZY), yaml);
        byte[] humble = payload(aimed(HUMBLE), "{range: {frame_id: sonar}, angle: 2}");
        assertThat(jazzy).hasSameSizeAs(humble).startsWith(Payloads.hex("00010000"));

        assertThat(read(aimed(JAZZY), jazzy).get("range")).isEqualTo(tree(JAZZY, "{frame_id: sonar, variance: 0.5}"));
        assertThat(read(aimed(JAZZY), humble).get("range")).isEqualTo(tree(JAZZY, "{frame_id: sonar}"));
    }

    private static Schema aimed(Schema range) {
        return Schema.struct(
                "robot::msg::dds_::Aimed_",
                Extensibility.FINAL,
                Schema.member(0, "range", range),
                Schema.member(1, "angle", Schema.FLOAT64));
    }

    private static Schema range(String... reals) {
        Stream.Builder<Schema.Member> members = Stream.builder();
        members.add(Schema.member(0, "frame_id", Schema.STRING));
        for (int i = 0; i < reals.length; i++) {
            members.add(Schema.member(i + 1, reals[i], Schema.FLOAT32));
        }
        return Schema.struct(
                "sensor_msgs::msg::dds_::Range_",
                Extensibility.FINAL,
                members.build().toArray(Schema.Member[]::new));
    }

    private static Schema sonars(Schema range) {
        return Schema.struct(
                "robot::msg::dds_::Sonars_",
                Extensibility.FINAL,
                Schema.member(0, "ranges", Schema.sequence(range, 8)),
                Schema.member(1, "count", Schema.INT32));
    }

    private static byte[] payload(Schema schema, String yaml) {
        return encode(TreeType.of(schema), Notation.YAML.parse(yaml), XCDR1);
    }

    private static Map<String, Object> read(Schema schema, byte[] payload) {
        return Trees.of(view(TreeType.of(schema), payload));
    }

    private static Map<String, Object> tree(Schema schema, String yaml) {
        return read(schema, payload(schema, yaml));
    }
}
