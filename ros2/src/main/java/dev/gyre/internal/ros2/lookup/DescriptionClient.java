package dev.gyre.internal.ros2.lookup;

import dev.gyre.Guid;
import dev.gyre.GyreException;
import dev.gyre.Participant;
import dev.gyre.cdr.ServiceType;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.ros2.entities.Delays;
import dev.gyre.internal.ros2.entities.Endpoints;
import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.internal.ros2.service.Client;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescriptionRequest;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescriptionResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Calls nodes' {@code get_type_description}. It has endpoints only while a call is open. One thread at a time uses it. */
public final class DescriptionClient implements AutoCloseable {
    /** Replies stay serialized, so that their size is checked before anything is made of them. */
    private static final ServiceType<GetTypeDescriptionRequest, DirectBuffer> SERVICE =
            ServiceType.of(GetTypeDescriptionRequest.TYPE, RawType.of(GetTypeDescriptionResponse.TYPE));

    /** For a server that has been discovered to match. It may then take as long as it likes: its node may not spin yet. */
    private static final Duration TIME_TO_MATCH = Duration.ofSeconds(30);

    private record Connection(
            Client<GetTypeDescriptionRequest, DirectBuffer> client, List<CompletableFuture<?>> calls) {}

    final Participant participant;

    private final Map<String, Connection> connections = new HashMap<>();
    private final Supplier<Delays> delays;
    private @Nullable NodeParts lazyParts;

    /** It asks for the delays when it first calls, and does not close them. */
    public DescriptionClient(Participant participant, Supplier<Delays> delays) {
        this.participant = participant;
        this.delays = delays;
    }

    /** Only the reply from that participant counts, since nodes may share a name. */
    CompletableFuture<DirectBuffer> call(String service, Guid server, String typeName, String hash) {
        var request = new GetTypeDescriptionRequest();
        request.typeName = typeName;
        request.typeHash = hash;
        request.includeTypeSources = true;
        try {
            Connection connection = connections.computeIfAbsent(
                    service,
                    _ -> new Connection(
                            new Client<>(parts(), service, SERVICE, QosProfiles.SERVICES), new ArrayList<>()));
            CompletableFuture<DirectBuffer> reply = connection
                    .client
                    .startUnlimited(request, TIME_TO_MATCH, server)
                    .response();
            connection.calls.add(reply);
            return reply;
        } catch (IllegalArgumentException | IllegalStateException | GyreException refusedOrClosed) {
            return CompletableFuture.failedFuture(refusedOrClosed);
        }
    }

    void closeIdle() {
        connections.values().removeIf(connection -> {
            connection.calls.removeIf(CompletableFuture::isDone);
            if (connection.calls.isEmpty()) {
                connection.client.close();
            }
            return connection.calls.isEmpty();
        });
    }

    @Override
    public void close() {
        if (lazyParts != null) {
            lazyParts.close();
        }
    }

    private NodeParts parts() {
        if (lazyParts == null) {
            lazyParts = new NodeParts(
                    new Endpoints(participant, true, () -> {}), delays.get(), System.getLogger("dev.gyre"));
        }
        return lazyParts;
    }
}
