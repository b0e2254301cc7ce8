package dev.gyre.internal.ros2.lookup;

import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.GyreException;
import dev.gyre.Participant;
import dev.gyre.internal.doctor.Outline;
import dev.gyre.internal.doctor.Outlines;
import dev.gyre.internal.ros2.entities.Delays;
import dev.gyre.internal.ros2.types.FieldTypes;
import dev.gyre.internal.ros2.types.PeerDescription;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Gives a diagnosis the definitions of ROS endpoints, in the words of a .msg file. */
public final class RosOutlines implements Outlines {
    private record Message(PeerDescription whole, String name) implements Outline {
        @Override
        public List<Field> fields() {
            return whole.message(name).fields.stream()
                    .map(field -> new Field(
                            field.name,
                            FieldTypes.spell(field.type),
                            FieldTypes.isNested(field.type)
                                    ? Optional.of(new Message(whole, field.type.nestedTypeName))
                                    : Optional.empty()))
                    .toList();
        }
    }

    private final Map<Guid, DescriptionInquiry> inquiries = new HashMap<>();
    private final DescriptionClient client;

    public RosOutlines(Participant participant, Delays delays) {
        client = new DescriptionClient(participant, () -> delays);
    }

    @Override
    public CompletableFuture<Outline> of(EndpointData endpoint) {
        DescriptionInquiry inquiry = inquiries.computeIfAbsent(
                endpoint.guid(),
                _ -> new DescriptionInquiry(
                        client, endpoint, TypeDescriptions.hashOf(endpoint).orElse(""), false));
        if (!inquiry.poll()) {
            return new CompletableFuture<>();
        }
        return inquiry.description()
                .map(found -> CompletableFuture.<Outline>completedFuture(new Message(found, found.name())))
                .orElseGet(() -> CompletableFuture.failedFuture(new GyreException(inquiry.failure())));
    }

    @Override
    public void close() {
        inquiries.values().forEach(DescriptionInquiry::end);
        client.close();
    }
}
