package dev.gyre.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gyre.DataPath;
import dev.gyre.Endpoint;
import dev.gyre.Guid;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.linux.Linux;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The two ways in which samples pass between Gyre's participants. Every QoS means the same on both. */
public enum Medium {
    UDP(DataPath.UDP_TURNED_OFF),
    SHARED_MEMORY(DataPath.SHARED_MEMORY);

    private final DataPath path;

    Medium(DataPath path) {
        this.path = path;
    }

    /** Waits for the matches of an endpoint that has some to settle, and checks that it has some with other participants, all on this medium. */
    public void checkCarries(Endpoint endpoint) {
        Loopback.await("settled paths", () -> {
            Map<Guid, DataPath> paths = endpoint.paths();
            return !paths.isEmpty() && !paths.containsValue(DataPath.PENDING);
        });
        Map<Guid, DataPath> remote = new HashMap<>(endpoint.paths());
        remote.keySet()
                .removeIf(other -> other.participant().equals(endpoint.guid().participant()));
        assertThat(remote.values()).containsOnly(path);
    }

    DataPath path() {
        return path;
    }

    boolean isAvailable() {
        return this == UDP || Linux.unavailableReason().isEmpty();
    }

    void assumeAvailable() {
        assumeTrue(isAvailable(), "Shared memory needs Linux");
    }

    ParticipantOptions configure(ParticipantOptions options, Path directory) {
        return options.sharedMemory(this == SHARED_MEMORY).sharedMemoryDirectory(directory);
    }
}
