package dev.gyre.internal.ros2.service;

import dev.gyre.Guid;
import dev.gyre.internal.ros2.service.RemoteServers.RemoteServer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One call, from when it is made until its client has no more to do with it. The client's lock guards it.
 *
 * @param <R> the response
 */
public final class Call<R> {
    static final long NEVER = Long.MAX_VALUE;

    final CompletableFuture<R> response = new CompletableFuture<>();

    /** The servers that have the request and have not failed it, and its number for each. */
    final Map<RemoteServer, Long> servers = new HashMap<>();

    /** The request's sequence numbers, one for each dialect. */
    final List<Long> numbers = new ArrayList<>();

    /** The only participant whose reply counts, or null for any. */
    final @Nullable Guid participant;

    /** Whether it waits for its reply without a time limit. */
    final boolean isUnlimited;

    final int length;

    /** Emptied once it is sent. */
    byte[] payload;

    long sentNs;

    /** Since when none of its servers could answer. */
    long desertedNs = NEVER;

    /** Whether it has had a server, and waited only because the window was full. */
    boolean wasHeldBack;

    /** Made only if somebody asks for {@link Client#removalOf}. */
    @Nullable
    CompletableFuture<Void> removal;

    volatile @Nullable Guid answeredBy;
    volatile boolean mayBeDroppedSilently;
    volatile boolean isLost;

    Call(byte[] payload, @Nullable Guid participant, boolean isUnlimited) {
        this.payload = payload;
        this.length = payload.length;
        this.participant = participant;
        this.isUnlimited = isUnlimited;
    }

    public CompletableFuture<R> response() {
        return response;
    }

    /** The participant whose reply it had, or null if it has had none. */
    public @Nullable Guid answeredBy() {
        return answeredBy;
    }

    /** Whether it was sent to a server that cannot be asked if it still has the request. */
    public boolean mayBeDroppedSilently() {
        return mayBeDroppedSilently;
    }

    /** Whether it failed though its server is still there, so that making it again could succeed. */
    public boolean isLost() {
        return isLost;
    }
}
