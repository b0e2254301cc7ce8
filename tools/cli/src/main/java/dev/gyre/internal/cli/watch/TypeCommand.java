package dev.gyre.internal.cli.watch;

import dev.gyre.EndpointData;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.TopicName;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.discovery.AnnouncedTypes;
import dev.gyre.internal.discovery.TypeHash;
import dev.gyre.internal.dynamic.DefinitionText;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.PeerType;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.typegen.ros.RosBundle;
import dev.gyre.ros2.Ros;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the definition that a topic's endpoints have. */
@Command(
        name = "type",
        description = {
            "Print the definition of a topic's type, as one file that 'gyre gen' compiles.",
            "It is a publisher's, or else a subscriber's: .msg for a ROS message, and IDL for any other type."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  gyre type /battery > Battery.msg", "  gyre type Square > Shape.idl", "  gyre type /battery --json"
        })
public final class TypeCommand extends WatchCommand {
    @Parameters(index = "0", paramLabel = "TOPIC", description = "A ROS name such as /chatter, or a DDS topic.")
    private String topic = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "TYPE", description = "Which type, if the topic has several.")
    private @Nullable String typeName;

    @Option(names = "--idl", description = "Print IDL for a ROS message too, with the names that it has in DDS.")
    private boolean isIdl;

    @Option(
            names = "--timeout",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "End with status 1 if nobody is on the topic after S seconds. Default: 5.")
    private Duration timeout = Duration.ofSeconds(5);

    @Mixin
    private TypeOptions types = new TypeOptions();

    TypeCommand() {}

    @Override
    void execute() {
        types.catalog();
        TopicName name = TopicName.parse(topic, typeName);
        try (Ros ros = domain.join(List.of());
                PeerTypes peerTypes = new PeerTypes(ros.participant(), types::find, PeerTypes.Use.WRITING)) {
            var search = new TypeSearch(ros, shell, peerTypes);
            List<EndpointData> endpoints = search.awaitEndpoints(
                    () -> Census.of(ros.participant())
                            .on(name.dds())
                            .endpoints()
                            .filter(endpoint -> typeName == null || TopicType.isNamed(endpoint, typeName)),
                    Optional.of(shell.waitOf(timeout)),
                    () -> "waiting for a publisher or a subscriber on " + name.shown());
            if (endpoints.isEmpty()) {
                throw CommandFailure.notDone("nobody is on %s%s: %s"
                        .formatted(
                                name.shown(),
                                typeName == null ? "" : " with that type",
                                Census.of(ros.participant()).adviceOn(name)));
            }
            TypeSearch.Found found = search.choose(endpoints, name.shown());
            print(name, found);
            sayWhatIsUncertain(found, endpoints);
        }
    }

    private void print(TopicName name, TypeSearch.Found found) {
        String text = found.type()
                .definition()
                .map(known -> isIdl ? DefinitionText.asIdl(known) : DefinitionText.of(known))
                .or(() -> found.type().unreadable().map(type -> DefinitionText.printable(type.toIdl())))
                .orElseThrow(found::failure);
        boolean isMessage = RosBundle.isBundle(text);
        if (domain.isJson()) {
            Map<String, @Nullable Object> line = new LinkedHashMap<>();
            line.put("topic", name.shown());
            line.put("type", Census.typeOf(found.endpoint()));
            line.put("type_hash", TypeDescriptions.hashOf(found.endpoint()).orElse(null));
            line.put("language", isMessage ? "msg" : "idl");
            line.put("definition", text + "\n");
            shell.printJson(line);
            return;
        }
        shell.print(text);
        if (!isMessage
                && !isIdl
                && found.type().definition().flatMap(KnownType::hash).isPresent()) {
            shell.say("this is IDL, since a .msg file cannot define " + Census.typeOf(found.endpoint()));
        }
    }

    private void sayWhatIsUncertain(TypeSearch.Found found, List<EndpointData> endpoints) {
        EndpointData source = found.endpoint();
        if (found.type().definition().isPresent() && found.type().gap() == PeerType.Gap.DEFINITION) {
            shell.say("this is the known type of that name, since the endpoint has not told its own: "
                    + found.type().failure());
        }
        if (endpoints.stream().anyMatch(other -> differ(source, other))) {
            shell.say("the topic's endpoints announce several definitions: 'gyre doctor %s' compares them"
                    .formatted(topic));
        }
    }

    private static boolean differ(EndpointData one, EndpointData other) {
        return TypeHash.differ(one.qos(), other.qos())
                || (AnnouncedTypes.isGyres(one)
                        && AnnouncedTypes.isGyres(other)
                        && !AnnouncedTypes.areSame(one, other));
    }
}
