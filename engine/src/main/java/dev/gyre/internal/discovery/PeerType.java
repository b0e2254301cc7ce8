package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.internal.xtypes.TypeCollector;
import dev.gyre.internal.xtypes.TypeGraph;
import dev.gyre.internal.xtypes.TypeIdentifier;
import dev.gyre.internal.xtypes.TypeInformation;
import dev.gyre.internal.xtypes.TypeObject;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One type of one peer, from the first request for it until it is whole or refused. */
final class PeerType {
    final KnownParticipant owner;

    /** The owner's endpoints that it was looked up for. */
    final Set<Guid> endpoints = new HashSet<>();

    /** The requests that have brought nothing. */
    int requests;

    long nextRequestNs;

    /** Whether matches have stopped waiting for it. It may still come. */
    boolean isOverdue;

    private final TypeInformation information;
    private @Nullable TypeCollector collector;
    private @Nullable TypeGraph graph;
    private @Nullable String failure;
    private long bytes;

    PeerType(KnownParticipant owner, TypeInformation information) {
        this.owner = owner;
        this.information = information;
        this.collector = new TypeCollector(information.best());
    }

    boolean isOpen() {
        return collector != null;
    }

    @Nullable
    TypeGraph graph() {
        return graph;
    }

    /** Why there is no graph, once matches no longer wait for one. */
    @Nullable
    String failure() {
        return failure == null && isOverdue && isOpen() ? "its participant has not answered" : failure;
    }

    /** Of the TypeObjects that it holds. */
    long bytes() {
        return bytes;
    }

    /** What to ask for. The first request has all the dependencies that were announced, which saves the later ones. */
    List<TypeIdentifier> missing() {
        Set<TypeIdentifier> wanted = new LinkedHashSet<>(collector == null ? List.of() : collector.missing());
        if (bytes == 0) {
            wanted.addAll(information.dependencies());
        }
        return List.copyOf(wanted);
    }

    /**
     * Cyclone DDS 0.10 makes its objects anew for a reply, and writes an array such as {@code [16][16]} otherwise than its
     * compiler did. The objects then name each other by their new hashes, so the type is taken under those.
     */
    void followRehashing(Map<TypeIdentifier, TypeObject> asClaimed) {
        TypeObject root = asClaimed.get(information.best());
        if (root != null && collector != null && bytes == 0) {
            collector = new TypeCollector(root.rehashed().identifier());
        }
    }

    /** Returns whether any of them was needed. */
    boolean offer(Map<TypeIdentifier, TypeObject> objects) {
        TypeCollector open = collector;
        try {
            if (open == null || !(open.offer(objects) || open.missing().isEmpty())) {
                return false;
            }
            bytes = open.bytes();
            if (open.missing().isEmpty()) {
                graph = open.finish();
                collector = null;
            }
        } catch (InvalidTypeException e) {
            fail(String.valueOf(e.getMessage()));
        }
        return true;
    }

    void fail(String reason) {
        failure = reason;
        collector = null;
        graph = null;
        bytes = 0;
    }
}
