package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** YAML means what it means to {@code ros2 topic pub}, and what {@code ros2 topic echo} prints can be published. */
class RosValuesTest {
    private static final TypeCatalog CATALOG = TypeCatalog.of(List.of());

    private static Map<String, Object> sent(String name, String yaml) {
        var type = CATALOG.find(name).orElseThrow().type();
        return Trees.of(view(type, encode(type, Notation.YAML.parse(yaml), XCDR1)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Int32           | 010                   | 8
            Int32           | -010                  | -8
            Int32           | '010'                 | 10
            Int32           | 09                    | 9
            Int32           | 0b1_01                | 5
            Int32           | -0x1F                 | -31
            Int32           | +1_000                | 1000
            Int32           | 1:01:30               | 3690
            Int32           | 2.0                   | 2
            Int32           | 1.5e+3                | 1500
            Int32           | yes                   | 1
            Int32           | ' 7 '                 | 7
            UInt8           | '5'                   | 5
            UInt64          | 0xffffffffffffffff    | 18446744073709551615
            Float64         | 010                   | 8.0
            Float64         | 010.5                 | 10.5
            Float64         | 0x10                  | 16.0
            Float64         | 1_000.2_5             | 1000.25
            Float64         | -1:30.5               | -90.5
            Float64         | 1e3                   | 1000.0
            Float64         | -0                    | 0.0
            Float64         | -0.0                  | -0.0
            Float64         | true                  | 1.0
            Bool            | 1                     | true
            Bool            | 0                     | false
            Bool            | 2                     | true
            Bool            | 0.0                   | false
            Bool            | yes                   | true
            Bool            | Off                   | false
            Bool            | !!bool on             | true
            Byte            | 5                     | 5
            Byte            | '5'                   | 53
            Byte            | a                     | 97
            Byte            | "\\x01"               | 1
            Byte            | "\\0"                 | 0
            Byte            | "\\t"                 | 9
            Byte            | "\\N"                 | 133
            Byte            | ' '                   | 32
            Byte            | ÿ                     | 255
            Byte            | [5]                   | 5
            Byte            | !!binary /w==         | 255
            ByteMultiArray  | ['5', "\\x01", 5]     | [53, 1, 5]
            ByteMultiArray  | [!!binary Aw==]       | [3]
            UInt8MultiArray | !!binary AQL/         | [1, 2, 255]
            Int8MultiArray  | !!binary AQL/         | [1, 2, -1]
            Int32MultiArray | [010, &a 3, *a]       | [8, 3, 3]
            """)
    void aValueIsReadAsRosReadsIt(String type, String yaml, String value) {
        assertThat(sent("std_msgs/" + type, "data: " + yaml).get("data")).hasToString(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Int32           | data: 1.5             | needs an integer
            Int32           | data: 1e999999999     | needs an integer
            Int32           | data: 0o10            | needs an integer
            Int8            | data: 0200            | needs an integer from -128 to 127, not '0200'
            Bool            | data: n               | needs true or false
            Byte            | data: ab              | needs an integer
            Byte            | data: !!binary AQI=   | not !!binary of length 2
            String          | data: !!binary AQI=   | needs a string
            Int32MultiArray | data: !!binary AQI=   | needs a list
            Empty           | data: 1               | it has none
            """)
    void whatWouldBeChangedIsRefused(String type, String yaml, String message) {
        assertThatThrownBy(() -> sent("std_msgs/" + type, yaml)).hasMessageContaining(message);
    }

    @Test
    void mappingsCanBeMerged() {
        assertThat(sent("geometry_msgs/Twist", "{linear: &v {x: 1, y: 2}, angular: {<<: *v, y: 3}}"))
                .containsEntry("angular", Map.of("x", 1.0, "y", 3.0, "z", 0.0));
    }

    @Test
    void aListThatRosHasCutShortIsRefused() {
        assertThatThrownBy(() -> sent("sensor_msgs/JointState", "name: [" + "a, ".repeat(128) + "'...']"))
                .hasMessageContaining("abbreviated");
    }

    @Test
    void anEmptyMessageIsShownEmptyAtAnyDepth() {
        Map<String, Object> empty = sent("std_msgs/Empty", "{}");

        assertThat(Notation.JSON.format(Trees.shown(Map.of("all", List.of(Map.of("one", empty))))))
                .isEqualTo("{\"all\":[{\"one\":{}}]}");
    }
}
