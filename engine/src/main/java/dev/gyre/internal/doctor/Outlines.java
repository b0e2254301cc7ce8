package dev.gyre.internal.doctor;

import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Participant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Asks endpoints for their definitions. One thread uses it. */
public interface Outlines extends AutoCloseable {
    /** The answer so far, which fails if the endpoint cannot tell. Ask again until it is done: that moves it on. */
    CompletableFuture<Outline> of(EndpointData endpoint);

    @Override
    default void close() {}

    static Outlines byTypeLookup(Participant participant) {
        Map<Guid, CompletableFuture<Outline>> answers = new HashMap<>();
        return endpoint -> answers.computeIfAbsent(
                endpoint.guid(), _ -> participant.lookUpType(endpoint).thenApply(Outline::of));
    }
}
