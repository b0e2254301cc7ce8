package dev.gyre.internal.metrics;

import dev.gyre.Counter;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * A participant's metrics file: a header, and then records, one for each agent, endpoint and other host. Numbers are in the
 * host's byte order, and text is UTF-8 padded with zeros.
 *
 * <pre>
 *  Header   0          8         12       16        24              32
 *           +----------+---------+--------+---------+---------------+
 *           |  magic   | version | domain |   pid   | pid namespace |   the magic is written last
 *           +----------+---------+--------+---------+---------------+
 *        32 |       participant's GUID    | unseen  |  data port    |
 *           +-----------------------------+---------+---------------+
 *        64   UDP transport, as text     256  command, as text
 *
 *  Record   0          8         12       16         20
 *           +----------+---------+--------+----------+
 *           |    id    |  kind   | flags  | capacity |   the id is written last, and is 0 in a free record
 *           +----------+---------+--------+----------+
 *       128   gauges                     256  counters
 *       512   gauges of the thread that takes, on cache lines of its own
 *       640   topic                      896  type
 *      1152   rings that a reader takes from, each:
 *           +---------------------+------+----------+
 *           |    writer's GUID    | line | capacity |   the capacity is 0 in a free one
 *           +---------------------+------+----------+
 *      2688   {@link LatencyBuckets}
 *      6784   a reader's second {@link LatencyBuckets}, of the times from the source timestamp
 * </pre>
 */
public final class MetricsLayout {
    public static final long MAGIC_VALUE = 0x706f_742e_6572_7967L; // "gyre.top", little-endian

    /** Raise it with any change to this layout, to a {@link Gauge}, or to the order of the {@link Counter}s. */
    public static final int LAYOUT_VERSION = 8;

    public static final int MAGIC = 0;
    public static final int VERSION = 8;
    public static final int DOMAIN = 12;
    public static final int PID = 16;
    public static final int PID_NAMESPACE = 24;
    public static final int GUID = 32;
    public static final int UNSEEN = 48;
    public static final int DATA_PORT = 56;
    public static final Text TRANSPORT = new Text(64, 16);
    public static final Text COMMAND = new Text(256, 256);
    public static final int HEADER_LENGTH = 512;

    public static final int ID = 0;
    public static final int KIND = 8;
    public static final int FLAGS = 12;
    public static final int CAPACITY = 16;
    public static final Text TOPIC = new Text(640, 256);
    public static final Text TYPE = new Text(896, 256);
    public static final int RINGS = 1152;
    public static final int BUCKETS = 2688;
    public static final int SOURCE_BUCKETS = BUCKETS + LatencyBuckets.COUNT * Long.BYTES;
    public static final int RECORD_LENGTH = SOURCE_BUCKETS + LatencyBuckets.COUNT * Long.BYTES;
    public static final int MAX_RECORDS = 8192;

    public static final int RING_LINE = 16;
    public static final int RING_CAPACITY = 20;
    public static final int RING_LENGTH = 24;
    public static final int MAX_RINGS = (BUCKETS - RINGS) / RING_LENGTH;

    /** The kinds of record. */
    public static final int AGENT = 1;

    public static final int WRITER = 2;
    public static final int READER = 3;

    /** Another host that writers send to. Its address is in the topic's place. */
    public static final int HOST = 4;

    /** The capacity is each instance's. */
    public static final int PER_INSTANCE = 1;

    /** A sample that finds the history full costs one, where otherwise it would wait. */
    public static final int DROPS_WHEN_FULL = 2;

    private static final int COUNTERS = 256;

    /** A field of text. */
    public record Text(int offset, int length) {
        /** Into a zeroed field, as many whole characters as fit. */
        public void put(MutableDirectBuffer buffer, String text) {
            ByteBuffer bytes = ByteBuffer.allocate(length);
            StandardCharsets.UTF_8
                    .newEncoder()
                    .onMalformedInput(CodingErrorAction.REPLACE)
                    .encode(CharBuffer.wrap(text), bytes, true);
            buffer.putBytes(offset, bytes, 0, bytes.position());
        }

        public String get(DirectBuffer buffer) {
            int used = 0;
            while (used < length && buffer.getByte(offset + used) != 0) {
                used++;
            }
            return buffer.getStringWithoutLengthUtf8(offset, used);
        }
    }

    private MetricsLayout() {}

    public static long recordPosition(int index) {
        return HEADER_LENGTH + (long) index * RECORD_LENGTH;
    }

    @SuppressWarnings("EnumOrdinal") // A test ties the order to the layout's version.
    public static int offsetOf(Counter counter) {
        return counter == Counter.SAMPLES_TAKEN ? Gauge.TAKEN.offset() : COUNTERS + counter.ordinal() * Long.BYTES;
    }
}
