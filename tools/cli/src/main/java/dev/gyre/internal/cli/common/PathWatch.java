package dev.gyre.internal.cli.common;

import dev.gyre.DataPath;
import dev.gyre.Endpoint;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.Status;
import dev.gyre.Watch;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Follows the paths of some endpoints on a thread of its own, since their peers may be gone by the time of a summary.
 * Asking for paths allocates, so it asks only when a match has changed or has yet to settle.
 */
public final class PathWatch implements AutoCloseable {
    private static final long SETTLING_INTERVAL_MS = 10;

    private final Participant participant;
    private final List<? extends Endpoint> endpoints;
    private final PathLog log;
    private final Semaphore changes = new Semaphore(0);
    private final List<Watch> watches;
    private final Thread thread;
    private volatile boolean isAllShared;

    /** With {@code wantsSharing}, it says on standard error why a peer that might share memory does not. */
    public PathWatch(Participant participant, boolean wantsSharing, List<? extends Endpoint> endpoints) {
        this.participant = participant;
        this.endpoints = endpoints;
        this.log = new PathLog(wantsSharing ? Messages::print : _ -> {});
        this.watches = endpoints.stream()
                .map(endpoint -> endpoint.watch(Status.Matched.class, _ -> changes.release()))
                .toList();
        this.thread = Thread.ofPlatform().name("gyre-paths").daemon().start(this::follow);
    }

    /** Whether there are matches now, and all of them share memory. It costs one load. */
    public boolean isAllShared() {
        return isAllShared;
    }

    /** What has carried the samples of these participants, as a summary names it. */
    public String transport(Predicate<Guid> participants) {
        return log.hasOnlyShared(participants) ? "shm" : DomainOptions.nameOf(participant.transport());
    }

    @Override
    public void close() {
        watches.forEach(Watch::close);
        thread.interrupt();
    }

    private void follow() {
        try {
            while (true) {
                if (noteSettledPaths()) {
                    changes.acquire();
                } else {
                    TimeUnit.MILLISECONDS.sleep(SETTLING_INTERVAL_MS);
                }
                changes.drainPermits();
            }
        } catch (InterruptedException _) {
            // Closed.
        }
    }

    /** Returns whether that was all of them. */
    private boolean noteSettledPaths() {
        List<Map.Entry<Guid, DataPath>> paths = endpoints.stream()
                .flatMap(endpoint -> endpoint.paths().entrySet().stream())
                .toList();
        paths.forEach(path -> log.note(path.getKey(), path.getValue()));
        isAllShared = !paths.isEmpty() && paths.stream().allMatch(path -> path.getValue() == DataPath.SHARED_MEMORY);
        return paths.stream().noneMatch(path -> path.getValue() == DataPath.PENDING);
    }
}
