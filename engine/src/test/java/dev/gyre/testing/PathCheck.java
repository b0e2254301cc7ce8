package dev.gyre.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.DataPath;
import dev.gyre.Endpoint;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.internal.participant.LocalParticipant;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Watches the matches among some participants, so that a fallback cannot pass for a test of shared memory. */
final class PathCheck {
    private final Map<Guid, Set<?>> endpointsByParticipant = new HashMap<>();
    private final Medium medium;

    PathCheck(Medium medium) {
        this.medium = medium;
    }

    /** No API lists a participant's endpoints, and scenarios make them in many ways. */
    void add(Participant participant) {
        try {
            Field endpoints = LocalParticipant.class.getDeclaredField("endpoints");
            endpoints.setAccessible(true);
            endpointsByParticipant.put(participant.guid(), (Set<?>) endpoints.get(participant));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("A participant's endpoints have moved", e);
        }
    }

    /** Fails if a match is on the wrong path, and returns whether all have settled. */
    boolean check() {
        boolean isSettled = true;
        for (Set<?> endpoints : endpointsByParticipant.values()) {
            for (Object endpoint : endpoints) {
                for (var match : ((Endpoint) endpoint).paths().entrySet()) {
                    DataPath path = match.getValue();
                    boolean isLocal = match.getKey()
                            .participant()
                            .equals(((Endpoint) endpoint).guid().participant());
                    DataPath wanted = isLocal ? DataPath.SHARED_MEMORY : medium.path();
                    if (path != wanted
                            && endpointsByParticipant.containsKey(match.getKey().participant())) {
                        assertThat(path).as("a match that is not on %s", wanted).isEqualTo(DataPath.PENDING);
                        isSettled = false;
                    }
                }
            }
        }
        return isSettled;
    }
}
