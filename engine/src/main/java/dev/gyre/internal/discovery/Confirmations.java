package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.runtime.Task;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Tells writers when their best-effort readers know of them. Such a reader sends nothing, so the sign is that its
 * participant has acknowledged the writer's announcement.
 */
final class Confirmations extends Task {
    private static final long MIN_INTERVAL_NS = 500_000;
    private static final long MAX_INTERVAL_NS = 100_000_000;

    private record Pending(LocalEndpoint writer, Guid reader) {}

    private final Set<Pending> pending = new LinkedHashSet<>();
    private final ProtocolCore core;
    private final BiPredicate<LocalEndpoint, Guid> hasHeardOf;
    private long intervalNs;

    Confirmations(ProtocolCore core, BiPredicate<LocalEndpoint, Guid> hasHeardOf) {
        this.core = core;
        this.hasHeardOf = hasHeardOf;
    }

    void await(LocalEndpoint writer, Guid reader) {
        pending.add(new Pending(writer, reader));
        intervalNs = MIN_INTERVAL_NS;
        core.scheduler().runBy(this, core.nowNs());
    }

    @Override
    protected long run(long nowNs) {
        pending.removeIf(this::settle);
        intervalNs = Math.min(intervalNs + intervalNs / 2, MAX_INTERVAL_NS);
        return pending.isEmpty() ? NEVER : nowNs + intervalNs;
    }

    private boolean settle(Pending pair) {
        if (!pair.writer.isMatchedWith(pair.reader)) {
            return true;
        }
        boolean isConfirmed = hasHeardOf.test(pair.writer, pair.reader);
        if (isConfirmed) {
            pair.writer.confirm(pair.reader);
        }
        return isConfirmed;
    }
}
