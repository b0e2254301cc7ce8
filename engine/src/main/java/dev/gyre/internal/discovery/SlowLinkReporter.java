package dev.gyre.internal.discovery;

import dev.gyre.internal.rtps.rate.RemoteHosts;
import dev.gyre.internal.runtime.Task;
import java.util.function.Consumer;

/** Keeps a participant's announced {@link SlowLinks} up to date. It runs only while there are some. */
final class SlowLinkReporter extends Task {
    private static final long PERIOD_NS = 1_000_000_000;

    private final RemoteHosts hosts;
    private final Consumer<SlowLinks> announce;
    private SlowLinks announced = SlowLinks.NONE;

    SlowLinkReporter(RemoteHosts hosts, Consumer<SlowLinks> announce) {
        this.hosts = hosts;
        this.announce = announce;
    }

    @Override
    protected long run(long nowNs) {
        var current = new SlowLinks(
                hosts.slowLinks(nowNs).stream().limit(SlowLinks.MAX_LINKS).toList());
        if (!current.resembles(announced)) {
            announce.accept(current);
            announced = current;
        }
        return current.links().isEmpty() ? NEVER : nowNs + PERIOD_NS;
    }
}
