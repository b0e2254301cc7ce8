package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.fuzz.Target;
import dev.gyre.internal.ros2.types.PeerDescription;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.ros2.types.TypeHash;
import dev.gyre.internal.ros2.types.TypeSources;
import dev.gyre.internal.ros2.wire.Codec;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.ros.RosBundle;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.ros2.type_description_interfaces.msg.TypeDescription;
import dev.gyre.ros2.type_description_interfaces.msg.TypeSource;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescriptionResponse;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Replies of {@code get_type_description}. The hash is worked out from the input, as a hostile peer would announce it.
 * What is accepted must have that hash, read a sample, and print as text that gives the hash again.
 */
public final class DescriptionTarget implements Target {
    private final Codec<GetTypeDescriptionResponse> replies = new Codec<>(GetTypeDescriptionResponse.TYPE);

    @Override
    public List<byte[]> seeds() {
        TypeCatalog catalog = TypeCatalog.of(List.of());
        return Stream.of(
                        "geometry_msgs/Pose",
                        "rcl_interfaces/ParameterDescriptor",
                        "sensor_msgs/NavSatStatus",
                        "std_srvs/srv/SetBool_Event")
                .map(name -> TypeDescriptions.describe(
                                catalog.find(name).orElseThrow().type())
                        .orElseThrow())
                .flatMap(description ->
                        Stream.of(replyOf(description, List.of()), replyOf(description, TypeSources.of(description))))
                .toList();
    }

    @Override
    public boolean run(byte[] input) {
        TypeDescription claimed =
                replies.decode(input).map(reply -> reply.typeDescription).orElseGet(TypeDescription::new);
        String hash = TypeHash.of(claimed);
        KnownType type;
        try {
            type = ForeignTypes.of(
                    PeerDescription.read(new UnsafeBuffer(input), claimed.typeDescription.typeName, hash));
        } catch (InvalidTypeException e) {
            return false;
        }
        assertThat(type.hash()).contains(hash);
        type.type().newDecoder().bind(new UnsafeBuffer(new byte[] {0, 1, 0, 0, 1, 0, 0, 0}), 0, 8);
        String text = DefinitionText.of(type);
        assertThat(text).doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\\n\\t]]");
        Model again = RosBundle.isBundle(text) ? Sources.readBundle(text, "printed") : Sources.readIdl(text, "printed");
        again.find(type.type().name())
                .ifPresent(compiled ->
                        assertThat(TypeDescriptions.hash(TreeType.of(compiled))).contains(hash));
        return true;
    }

    private byte[] replyOf(TypeDescription description, List<TypeSource> sources) {
        var reply = new GetTypeDescriptionResponse();
        reply.successful = true;
        reply.typeDescription = description;
        reply.typeSources = sources;
        return replies.encode(reply);
    }
}
