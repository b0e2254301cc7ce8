package dev.gyre.internal.rtps;

import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.pool.Slot;
import java.util.Set;

/**
 * What discovery tells a writer or a reader about an endpoint that it matches.
 *
 * @param mayShare whether the two are to try shared memory
 * @param isReliable whether the two run the reliable protocol
 * @param includesHistory whether the samples that the writer offers from before the match are to be delivered
 * @param group its publisher or subscriber, or else its participant
 */
public record Match(
        Guid guid,
        Peer peer,
        Route route,
        boolean mayShare,
        boolean isReliable,
        boolean includesHistory,
        Qos qos,
        Guid group) {

    /** Of a reader: whether a change is written for it. */
    public boolean isInAudience(Slot change) {
        Set<Guid> audience = change.audience;
        return audience == null || audience.contains(guid) || audience.contains(peer.guid());
    }
}
