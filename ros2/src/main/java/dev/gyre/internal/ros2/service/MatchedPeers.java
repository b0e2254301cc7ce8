package dev.gyre.internal.ros2.service;

import dev.gyre.BuiltinTopic;
import dev.gyre.DataWriter;
import dev.gyre.Endpoint;
import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.Status;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the peers of one endpoint announce. Finding that out takes a copy of all that discovery knows, so it is done when
 * the matches have changed, and not for each call.
 */
final class MatchedPeers {
    private final Map<Guid, EndpointData> peers = new LinkedHashMap<>();
    private final Endpoint endpoint;
    private final Participant participant;
    private Status.@Nullable Matched seen;

    MatchedPeers(Endpoint endpoint, Participant participant) {
        this.endpoint = endpoint;
        this.participant = participant;
    }

    Map<Guid, EndpointData> byGuid() {
        return peers;
    }

    /** Brings {@link #byGuid()} up to date, and returns whether it may have changed. */
    boolean refresh() {
        Status.Matched status = endpoint.status(Status.Matched.class);
        if (status.equals(seen)) {
            return false;
        }
        Set<Guid> matched = endpoint.paths().keySet();
        peers.clear();
        if (!matched.isEmpty()) {
            participant
                    .discovered(
                            endpoint instanceof DataWriter<?, ?> ? BuiltinTopic.SUBSCRIPTION : BuiltinTopic.PUBLICATION)
                    .stream()
                    .filter(peer -> matched.contains(peer.guid()))
                    .forEach(peer -> peers.put(peer.guid(), peer));
        }
        // Discovery changes its directory and the matches one after the other.
        seen = peers.size() == matched.size() ? status : null;
        return true;
    }
}
