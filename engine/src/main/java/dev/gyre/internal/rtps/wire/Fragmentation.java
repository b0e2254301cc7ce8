package dev.gyre.internal.rtps.wire;

import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.rtps.Route;

/** How a change is cut up for a route. It depends on nothing else, so a repair matches what was first sent. */
public final class Fragmentation {
    /** Fits an Ethernet frame with room for a tunnel's headers. Where datagrams may be longer, they carry many. */
    private static final int FRAGMENT_SIZE = 1320;

    public static final int MAX_HEADERS_LENGTH = MessageWriter.HEADER_LENGTH
            + MessageWriter.INFO_DST_LENGTH
            + MessageWriter.INFO_TS_LENGTH
            + MessageWriter.DATA_FRAG_HEADER_LENGTH;

    private Fragmentation() {}

    static boolean isWhole(Route route, Slot change) {
        return change.length <= fragmentSize(route)
                || MAX_HEADERS_LENGTH + inlineQosLength(change) + change.length <= route.maxDatagramLength();
    }

    static int fragmentSize(Route route) {
        return Math.min(FRAGMENT_SIZE, (route.maxDatagramLength() - MAX_HEADERS_LENGTH) & -Integer.BYTES);
    }

    /** A change that goes whole counts as one fragment. */
    public static int fragments(Route route, Slot change) {
        return isWhole(route, change) ? 1 : Math.ceilDiv(change.length, fragmentSize(route));
    }

    /** Whether the inline QoS is to have the key hash and the status info. */
    static boolean namesInstance(Slot change) {
        return change.statusInfo != 0 || change.hasKeyHash;
    }

    /** With the sentinel, or 0 if the change needs no inline QoS. */
    static int inlineQosLength(Slot change) {
        Slot parameters = change.inlineQos();
        int length = (parameters == null ? 0 : parameters.length)
                + (namesInstance(change) ? MessageWriter.INSTANCE_STATUS_LENGTH : 0);
        return length == 0 ? 0 : length + MessageWriter.SENTINEL_LENGTH;
    }
}
