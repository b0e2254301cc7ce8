package dev.gyre.internal.ros2.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Guid;
import dev.gyre.internal.ros2.graph.GraphLayout.Entities;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a node named talker, with two publishers, said of itself on Humble and on Jazzy. */
class RecordedGraphTest {
    private static final String ONE_NODE_WITH_TWO_WRITERS =
            "01000000090000002f726f626f745f61000000000700000074616c6b657200000000000002000000";

    @Test
    void humble() {
        assertAgrees(
                GraphLayout.HUMBLE,
                new Guid(0x010f7f011a00e3faL, 0x1c1),
                "00010000010f7f011a00e3fa00000000000001c10000000000000000"
                        + ONE_NODE_WITH_TWO_WRITERS
                        + "010f7f011a00e3fa00000000000003030000000000000000"
                        + "010f7f011a00e3fa00000000000004030000000000000000");
    }

    @Test
    void jazzy() {
        assertAgrees(
                GraphLayout.LATER,
                new Guid(0x010f7f011b0066b9L, 0x1c1),
                "00010000010f7f011b0066b900000000000001c1"
                        + ONE_NODE_WITH_TWO_WRITERS
                        + "010f7f011b0066b90000000000000303"
                        + "010f7f011b0066b90000000000000403");
    }

    private static void assertAgrees(GraphLayout layout, Guid participant, String recorded) {
        byte[] payload = HexFormat.of().parseHex(recorded);
        List<Guid> writers = List.of(participant.withEntityId(0x303), participant.withEntityId(0x403));
        var entities = new Entities(participant, List.of(new NodeEntities("/robot_a", "talker", List.of(), writers)));

        assertThat(GraphLayout.of(payload)).isEqualTo(layout);
        assertThat(layout.newCodec().decode(payload)).contains(entities);
        assertThat(layout.newCodec().encode(entities)).isEqualTo(payload);
    }
}
