package dev.gyre.internal.cli.watch;

import dev.gyre.Counter;
import dev.gyre.DataWriter;
import dev.gyre.Durability;
import dev.gyre.EndpointData;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.WriteResult;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.common.TopicName;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.cli.common.Words;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.ros2.QosProfiles;
import dev.gyre.ros2.Ros;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Publishes samples that are written in YAML. */
@Command(
        name = "pub",
        description = {
            "Publish a sample that is written in YAML, once a second until it is stopped.",
            "It is reliable and volatile unless options say otherwise."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre pub /chatter 'data: hello' --count 1",
            "  gyre pub cmd_vel geometry_msgs/msg/Twist '{linear: {x: 0.5}}' --rate 10 \\",
            "      --node teleop --ros-args -r __ns:=/robot_a",
            "  gyre pub Square ShapeType '{color: RED, x: 20}' --types shapes.idl",
            "  gyre pub /goal geometry_msgs/msg/PoseStamped - --count 1 < goal.yaml"
        })
public final class PubCommand extends WatchCommand {
    private static final Duration FIRST_SUBSCRIBER_PATIENCE = Duration.ofSeconds(5);
    private static final long MAX_CATCH_UP_NS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final int MAX_DEFAULT_DEPTH = 16_384;

    @Parameters(index = "0", paramLabel = "TOPIC", description = "A ROS name such as /cmd_vel, or a DDS topic.")
    private String topic = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TYPE",
            description =
                    "Such as std_msgs/msg/String, or a scoped IDL name. Default: the one that the topic's subscribers have.")
    private @Nullable String typeName;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "YAML",
            description = "The sample, or - for standard input. Fields that are left out get their defaults."
                    + " Several documents are published in turn, each once unless there is a --count.")
    private @Nullable String yaml;

    @Option(
            names = {"--count", "-t", "--times"},
            paramLabel = "N",
            converter = Counts.Positive.class,
            description = "End after N samples, once reliable subscribers have them.")
    private @Nullable Integer count;

    @Option(
            names = {"-1", "--once"},
            description = "The same as --count 1.")
    private boolean once;

    @Option(
            names = {"-r", "--rate"},
            paramLabel = "HZ",
            converter = Converters.Hertz.class,
            description = "Samples a second. Default: 1.")
    private double rate = 1;

    @Option(
            names = {"-w", "--wait-matching"},
            paramLabel = "N",
            converter = Counts.NotNegative.class,
            description = "First wait for N subscribers. Default: with a count, up to 5 s for one.")
    private @Nullable Integer waitMatching;

    @Option(
            names = "--timeout",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "End with status 1 if the subscribers have not come in S seconds.")
    private @Nullable Duration timeout;

    @Option(
            names = "--keep-alive",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "Stay for S seconds after the last sample. Default: 0.1.")
    private Duration keepAlive = Duration.ofMillis(100);

    @Option(names = "--partition", paramLabel = "NAME", description = "The DDS partition to publish in.")
    private @Nullable String partition;

    @Mixin
    private QosOptions qos = new QosOptions();

    @Mixin
    private TypeOptions types = new TypeOptions();

    @Mixin
    private NodeArguments node = new NodeArguments();

    PubCommand() {}

    @Override
    void execute() {
        var given = TypeAndSample.of(typeName, yaml);
        types.catalog();
        Optional<KnownType> named = Optional.ofNullable(given.type()).flatMap(types::find);
        Optional<List<Map<String, Object>>> checked =
                named.map(known -> TypedSamples.read(given.yaml(), known.type(), shell));
        try (Ros ros = node.join(domain)) {
            Target target = Target.of(ros, node, topic, given.type());
            var type = named.orElseGet(() -> discoverType(target, given.type())).type();
            List<Map<String, Object>> samples = checked.orElseGet(() -> TypedSamples.read(given.yaml(), type, shell));
            long wanted = once ? 1 : count != null ? count : samples.size() > 1 ? samples.size() : Long.MAX_VALUE;
            DataWriter<Map<String, Object>, ?> writer = target.writer(type, offeredQos());
            Audience audience = new Audience(target, writer, shell);
            awaitSubscribers(audience, wanted != Long.MAX_VALUE);
            long published = publish(writer, samples, wanted);
            long subscribers = audience.size();
            boolean isAcknowledged = audience.awaitAcknowledgments();
            shell.waitOf(keepAlive).sleep();
            printSummary(target.name(), published, subscribers);
            long replaced = writer.metrics().count(Counter.SAMPLES_REPLACED);
            if (replaced > 0) {
                shell.say(
                        "newer samples replaced %s that a subscriber may have missed: give a greater --depth or a lower --rate"
                                .formatted(Words.count(replaced, "sample")));
            }
            if (!isAcknowledged && !shell.isSignalled()) {
                throw CommandFailure.notDone(
                        "a reliable subscriber has not acknowledged every sample: 'gyre doctor %s' looks for the cause"
                                .formatted(target.name().shown()));
            }
        }
    }

    /** It is a subscriber's, since that is who must understand it, or else another publisher's. */
    private KnownType discoverType(Target target, @Nullable String name) {
        String shown = target.name().shown();
        boolean endsByItself = (once || count != null) && waitMatching == null;
        // A name that nobody has is more likely a slip than early.
        boolean waits = name == null || timeout != null || waitMatching != null;
        Optional<Wait> wait = Optional.of(
                        shell.waitOf(timeout == null && endsByItself ? FIRST_SUBSCRIBER_PATIENCE : timeout))
                .filter(_ -> waits);
        try (var peerTypes = new PeerTypes(target.ros().participant(), types::find, PeerTypes.Use.WRITING)) {
            var search = new TypeSearch(target.ros(), shell, peerTypes);
            List<EndpointData> endpoints = search.awaitEndpoints(
                    () -> {
                        Census peers = target.peers();
                        return Stream.concat(peers.subscribers().stream(), peers.publishers().stream())
                                .filter(endpoint -> name == null || TopicType.isNamed(endpoint, name));
                    },
                    wait,
                    () -> "waiting for a subscriber on %s to take the type from".formatted(shown));
            if (endpoints.isEmpty()) {
                throw name != null
                        ? types.unknown(name)
                        : CommandFailure.notDone("nobody is on %s to take the type from, so give a TYPE: %s"
                                .formatted(
                                        shown,
                                        Census.of(target.ros().participant()).adviceOn(target.name())));
            }
            return search.choose(endpoints, shown).require();
        }
    }

    /** At a high rate, ROS's depth would replace samples before they could be repaired. */
    private Qos offeredQos() {
        int depth = Math.clamp((long) rate, QosProfiles.DEFAULT.depth(), MAX_DEFAULT_DEPTH);
        Qos offered = Qos.reliable()
                .reliability(Objects.requireNonNullElse(qos.reliability, Reliability.RELIABLE))
                .durability(Objects.requireNonNullElse(qos.durability, Durability.VOLATILE))
                .keepLast(Objects.requireNonNullElse(qos.depth, depth))
                .autodispose(false);
        return partition == null ? offered : offered.partitions(partition);
    }

    private void awaitSubscribers(Audience audience, boolean isCounted) {
        String name = audience.target().name().shown();
        if (waitMatching == null && timeout == null) {
            if (isCounted && !audience.await(1, shell.waitOf(FIRST_SUBSCRIBER_PATIENCE)) && !shell.isSignalled()) {
                shell.say("publishing on %s with no subscriber: --wait-matching 1 waits for one".formatted(name));
            }
            return;
        }
        int wanted = Objects.requireNonNullElse(waitMatching, 1);
        if (wanted > 0 && !audience.await(wanted, shell.waitOf(timeout)) && !shell.isSignalled()) {
            throw CommandFailure.notDone("timed out with %d of %s on %s: 'gyre doctor %3$s' looks for the cause"
                    .formatted(audience.size(), Words.count(wanted, "subscriber"), name));
        }
    }

    private long publish(DataWriter<Map<String, Object>, ?> writer, List<Map<String, Object>> samples, long wanted) {
        long periodNs = Math.round(1e9 / rate);
        long dueNs = System.nanoTime();
        long published = 0;
        while (published < wanted && !shell.isSignalled()) {
            WriteResult result = writer.write(samples.get((int) (published % samples.size())));
            if (result == WriteResult.TOO_MANY_INSTANCES) {
                throw CommandFailure.notDone("the samples have more than %d keys"
                        .formatted(writer.qos().maxInstances()));
            }
            published += result == WriteResult.WRITTEN ? 1 : 0;
            dueNs = Math.max(dueNs + periodNs, System.nanoTime() - MAX_CATCH_UP_NS);
            if (published < wanted) {
                shell.waitOf(Duration.ofNanos(dueNs - System.nanoTime())).sleep();
            }
        }
        return published;
    }

    private void printSummary(TopicName name, long published, long subscribers) {
        if (domain.isJson()) {
            shell.printJson(new Summary("summary", name.shown(), published, subscribers));
        } else {
            shell.print(Terminal.printable("Published %s on %s, which has %s."
                    .formatted(
                            Words.count(published, "sample"), name.shown(), Words.count(subscribers, "subscriber"))));
        }
    }

    record Summary(String event, String topic, long samples, long subscribers) {}
}
