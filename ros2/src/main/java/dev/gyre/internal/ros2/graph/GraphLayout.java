package dev.gyre.internal.ros2.graph;

import dev.gyre.Guid;
import dev.gyre.cdr.ArrayBuilder;
import dev.gyre.cdr.ArrayView;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.TextView;
import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.Samples;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.cdr.spi.ValueWriter;
import dev.gyre.internal.ros2.wire.Codec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;

/**
 * The two layouts of ParticipantEntitiesInfo, which have one type name and differ in the length of a Gid. A Humble node
 * that is sent the later one can run out of memory. A later node that is sent Humble's only reads it as having no nodes.
 */
enum GraphLayout {
    HUMBLE(24),
    LATER(16);

    /** All the nodes of one participant. */
    record Entities(Guid participant, List<NodeEntities> nodes) {}

    static final String TYPE_NAME = "rmw_dds_common::msg::dds_::ParticipantEntitiesInfo_";

    private static final int MAX_NAME_LENGTH = 256;
    private static final int AFTER_GUID = 4 + 16;
    private static final int SHORTEST_HUMBLE_PAYLOAD = 4 + 24 + 4;

    private final int gidLength;

    GraphLayout(int gidLength) {
        this.gidLength = gidLength;
    }

    /** After the GUID come Humble's zeros, or else the count of nodes, which is 0 only in a payload that ends there. */
    static GraphLayout of(byte[] payload) {
        return payload.length >= SHORTEST_HUMBLE_PAYLOAD
                        && ByteBuffer.wrap(payload).getInt(AFTER_GUID) == 0
                ? HUMBLE
                : LATER;
    }

    Codec<Entities> newCodec() {
        Schema gid = Schema.array(Schema.UINT8, gidLength);
        Schema node = Schema.struct(
                "NodeEntitiesInfo",
                Extensibility.FINAL,
                Schema.member(0, "node_namespace", Schema.string(MAX_NAME_LENGTH)),
                Schema.member(1, "node_name", Schema.string(MAX_NAME_LENGTH)),
                Schema.member(2, "reader_gid_seq", Schema.sequence(gid)),
                Schema.member(3, "writer_gid_seq", Schema.sequence(gid)));
        Schema participant = Schema.struct(
                TYPE_NAME,
                Extensibility.FINAL,
                Schema.member(0, "gid", gid),
                Schema.member(1, "node_entities_info_seq", Schema.sequence(node)));
        return new Codec<>(Samples.<Entities, ValueReader, ValueWriter>type(
                participant, in -> in, out -> out, this::write, GraphLayout::read));
    }

    private void write(ValueWriter out, Entities entities) {
        writeGid(out.member(0), entities.participant);
        out.member(1).putList(entities.nodes, (element, node) -> {
            element.member(0).putText(node.namespace());
            element.member(1).putText(node.name());
            element.member(2).putList(node.readers(), this::writeGid);
            element.member(3).putList(node.writers(), this::writeGid);
        });
    }

    private void writeGid(ValueWriter out, Guid guid) {
        out.as(ArrayBuilder.OfByte.class)
                .copyFrom(ByteBuffer.allocate(gidLength)
                        .putLong(guid.high())
                        .putLong(guid.low())
                        .array());
    }

    private static Entities read(ValueReader in) {
        return new Entities(
                readGid(in.member(0)),
                readList(
                        in.member(1),
                        node -> new NodeEntities(
                                node.member(0).as(TextView.class).toString(),
                                node.member(1).as(TextView.class).toString(),
                                readList(node.member(2), GraphLayout::readGid),
                                readList(node.member(3), GraphLayout::readGid))));
    }

    private static Guid readGid(ValueReader in) {
        DirectBuffer gid = in.as(ArrayView.OfByte.class).buffer();
        return new Guid(gid.getLong(0, ByteOrder.BIG_ENDIAN), gid.getLong(Long.BYTES, ByteOrder.BIG_ENDIAN));
    }

    private static <E> List<E> readList(ValueReader in, Function<ValueReader, E> element) {
        ListView<ValueReader> list = in.asList(value -> value);
        return IntStream.range(0, list.size())
                .mapToObj(i -> element.apply(list.get(i)))
                .toList();
    }
}
