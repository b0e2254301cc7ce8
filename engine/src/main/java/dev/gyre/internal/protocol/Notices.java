package dev.gyre.internal.protocol;

import dev.gyre.DataPath;
import dev.gyre.internal.codec.RingNotice;
import dev.gyre.internal.shm.ring.PathCodes;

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
final class Notices {
    private Notices() {}

    static int number(DataPath path) {
        return PathCodes.codeOf(path);
    }

    static DataPath path(RingNotice notice) {
        return PathCodes.pathOf(notice.path());
    }

    static boolean isUdp(DataPath path) {
        return path != DataPath.PENDING && path != DataPath.SHARED_MEMORY;
    }
}
