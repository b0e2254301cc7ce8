package dev.gyre.internal.discovery;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.rtps.Match;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.shm.ring.SharingOffer;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Logs and announces the matches within this host that use UDP, though nobody turned shared memory off. */
final class FallbackReporter extends Task {
    /** A writer that closes deletes its file before its readers hear of that, which is nothing to report. */
    private static final long SETTLING_NS = 250_000_000;

    private static final Set<DataPath> OF_PARTICIPANTS =
            EnumSet.of(DataPath.UDP_OTHER_USER, DataPath.UDP_OTHER_CONTAINER, DataPath.UDP_OTHER_VERSION);

    /** Each is logged once, however many matches it affects. */
    private record Cause(Guid participant, DataPath path) {}

    private final ProtocolCore core;
    private final boolean canShare;
    private final Supplier<List<LocalEndpoint>> endpoints;
    private final Predicate<Guid> isOnThisHost;
    private final Consumer<UdpFallbacks> announce;
    private Set<Cause> logged = Set.of();
    private long dueNs = NEVER;

    FallbackReporter(
            ProtocolCore core,
            SharingOffer ownOffer,
            Supplier<List<LocalEndpoint>> endpoints,
            Predicate<Guid> isOnThisHost,
            Consumer<UdpFallbacks> announce) {
        this.core = core;
        this.canShare = !ownOffer.equals(SharingOffer.UNAVAILABLE);
        this.endpoints = endpoints;
        this.isOnThisHost = isOnThisHost;
        this.announce = announce;
    }

    /** For any thread. */
    void onFallback() {
        core.scheduler().wake(this);
    }

    void onMatched(Match match) {
        if (isUnwanted(match.peer().path(), match.guid())) {
            onFallback();
        }
    }

    void onUnmatched() {
        if (!logged.isEmpty()) {
            onFallback();
        }
    }

    @Override
    protected long run(long nowNs) {
        if (dueNs == NEVER) {
            dueNs = nowNs + SETTLING_NS;
        } else if (nowNs >= dueNs) {
            report();
            dueNs = NEVER;
        }
        return dueNs;
    }

    private void report() {
        Set<Cause> causes = new HashSet<>();
        Map<Guid, DataPath> reasons = new HashMap<>();
        for (LocalEndpoint local : endpoints.get()) {
            local.paths().forEach((other, path) -> {
                if (!isUnwanted(path, other)) {
                    return;
                }
                var cause = new Cause(other.participant(), path);
                // A participant that cannot share at all said so when it opened.
                if (causes.add(cause) && !logged.contains(cause) && canShare) {
                    Log.warning("Topic \"%s\" goes by UDP %s participant %s, though that is on this host. %s"
                            .formatted(
                                    local.announcement().topicName(),
                                    local.announcement().isWriter() ? "to" : "from",
                                    other.participant(),
                                    path.description()));
                }
                if (!local.announcement().isWriter() && reasons.size() < UdpFallbacks.MAX_REASONS) {
                    reasons.put(OF_PARTICIPANTS.contains(path) ? other.participant() : other, path);
                }
            });
        }
        logged = causes;
        announce.accept(new UdpFallbacks(reasons));
    }

    private boolean isUnwanted(DataPath path, Guid other) {
        return switch (path) {
            case PENDING, SHARED_MEMORY, UDP_TURNED_OFF, UDP_OTHER_VENDOR, UDP_OTHER_HOST -> false;
            case UDP_OTHER_USER, UDP_OTHER_CONTAINER, UDP_OTHER_VERSION, UDP_NO_SPACE, UDP_NO_DESCRIPTORS -> true;
            // A participant without shared memory does not say which host it is on.
            case UDP_UNAVAILABLE -> isOnThisHost.test(other);
        };
    }
}
