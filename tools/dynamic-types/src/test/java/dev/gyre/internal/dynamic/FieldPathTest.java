package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import constructs.Everything;
import dev.gyre.cdr.DataRepresentation;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldPathTest {
    private static final KnownType PATH =
            TypeCatalog.of(List.of()).find("nav_msgs/Path").orElseThrow();
    private static final KnownType COLLECTIONS =
            new KnownType("Everything", TreeType.of(Everything.SCHEMA), "", "", Optional.empty());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            header.frame_id           | "map"
            poses[1].pose.position    | {"x":2.0,"y":0.0,"z":0.0}
            poses.[0].pose.position.x | 1.0
            poses[2].pose             | null
            """)
    void readsAPart(String path, String json) {
        String sample = "{header: {frame_id: map}, poses: [{pose: {position: {x: 1}}}, {pose: {position: {x: 2}}}]}";

        assertThat(Notation.JSON.format(read(PATH, sample, path, 1))).isEqualTo(json);
    }

    @Test
    void indexesAndAbbreviatesEachDimension() {
        String sample = "collections: {grid: [[1, 2, 3], [4, 5, 6]]}";

        assertThat(read(COLLECTIONS, sample, "collections.grid[1][2]", 1)).isEqualTo(6L);
        assertThat(read(COLLECTIONS, sample, "collections.grid", 2))
                .isEqualTo(List.of(List.of(1L, 2L, "... 1 more"), List.of(4L, 5L, "... 1 more")));
    }

    @Test
    void anAbbreviatedListIsNotTakenForTheWhole() {
        KnownType joints =
                TypeCatalog.of(List.of()).find("sensor_msgs/JointState").orElseThrow();
        String printed = Notation.YAML.format(
                read(joints, "name: [" + "a, ".repeat(200) + "]", "name", Abbreviation.MAX_ELEMENTS));

        assertThatThrownBy(() -> read(joints, "name:\n" + printed, "name", 1)).hasMessageContaining("--full-length");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pose           | nav_msgs/msg/Path has no member 'pose'; it has header, poses
            header[0]      | header is not a list
            poses.pose     | poses has no members
            poses[0]header | is not a path
            poses[-1]      | is not a path
            ''             | is not a path
            """)
    void saysWhereAPathLeavesTheType(String path, String message) {
        assertThatThrownBy(() -> FieldPath.parse(path, PATH))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    private static Object read(KnownType known, String yaml, String path, int maxElements) {
        byte[] payload = Payloads.encode(known.type(), Notation.YAML.parse(yaml), DataRepresentation.XCDR2);
        return FieldPath.parse(path, known).read(Payloads.view(known.type(), payload), maxElements);
    }
}
