package dev.gyre.internal.cli.common;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Remembers how each participant has been reached, and explains each kind of fallback to UDP once. */
final class PathLog {
    private final Set<Guid> sharing = new HashSet<>();
    private final Set<Guid> onUdp = new HashSet<>();
    private final Set<DataPath> needNoExplaining = EnumSet.of(DataPath.UDP_OTHER_VENDOR, DataPath.UDP_OTHER_HOST);
    private final Consumer<String> explanations;

    PathLog(Consumer<String> explanations) {
        this.explanations = explanations;
    }

    synchronized void note(Guid endpoint, DataPath path) {
        if (path == DataPath.SHARED_MEMORY) {
            sharing.add(endpoint.participant());
        } else if (path != DataPath.PENDING) {
            onUdp.add(endpoint.participant());
            if (needNoExplaining.add(path)) {
                explanations.accept("using UDP with a Gyre peer. " + path.description());
            }
        }
    }

    /** Whether some of these participants have shared memory, and none has used UDP. */
    synchronized boolean hasOnlyShared(Predicate<Guid> participants) {
        return sharing.stream().anyMatch(participants) && onUdp.stream().noneMatch(participants);
    }
}
