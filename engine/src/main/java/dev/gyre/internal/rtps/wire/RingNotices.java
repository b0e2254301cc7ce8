package dev.gyre.internal.rtps.wire;

import dev.gyre.DataPath;
import dev.gyre.internal.codec.RingNotice;

/**
 * What a notice says of a match and its ring.
 *
 * <table>
 *   <caption>The paths in a notice</caption>
 *   <tr><th>Path<th>From the writer<th>From the reader
 *   <tr><td>PENDING<td>attach to this ring<td>which path are we on?
 *   <tr><td>SHARED_MEMORY<td>look at the ring<td>I have a ring: add a HEARTBEAT
 *   <tr><td>any other<td>I use UDP, for this reason<td>I refuse the ring, for this reason
 * </table>
 */
public final class RingNotices {
    private RingNotices() {}

    static int number(DataPath path) {
        return PathCodes.codeOf(path);
    }

    public static DataPath path(RingNotice notice) {
        return PathCodes.pathOf(notice.path());
    }

    public static boolean isUdp(DataPath path) {
        return path != DataPath.PENDING && path != DataPath.SHARED_MEMORY;
    }
}
