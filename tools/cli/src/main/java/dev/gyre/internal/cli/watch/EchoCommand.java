package dev.gyre.internal.cli.watch;

import dev.gyre.EndpointData;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.cli.common.Words;
import dev.gyre.internal.dynamic.KnownType;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.ros2.Ros;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a topic's samples. */
@Command(
        name = "echo",
        description = {
            "Print a topic's samples as YAML. With --json, each line is the message itself.",
            "It asks each publisher for its type, and matches every one, unless --reliability or --durability forces a policy."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre echo /chatter",
            "  gyre echo /imu --field angular_velocity.z --count 10 --timeout 5",
            "  gyre echo Square --json"
        })
public final class EchoCommand extends WatchCommand {
    @Parameters(index = "0", paramLabel = "TOPIC", description = "A ROS name such as /chatter, or a DDS topic.")
    private String topic = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TYPE",
            description = "Such as std_msgs/msg/String. Default: the one that discovery shows.")
    private @Nullable String typeName;

    @Option(
            names = "--count",
            paramLabel = "N",
            converter = Counts.Positive.class,
            description = "End after N samples.")
    private @Nullable Integer count;

    @Option(names = "--once", description = "End after one sample.")
    private boolean once;

    @Option(
            names = "--timeout",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "End after S seconds, with status 1 if no sample came, or fewer than --count.")
    private @Nullable Duration timeout;

    @Option(names = "--field", paramLabel = "PATH", description = "Print only this part, such as poses[0].position.")
    private @Nullable String field;

    @Option(
            names = {"-f", "--full-length"},
            description = "Print long arrays whole in YAML too.")
    private boolean fullLength;

    @Mixin
    private QosOptions qos = new QosOptions();

    @Mixin
    private TypeOptions types = new TypeOptions();

    @Mixin
    private NodeArguments node = new NodeArguments();

    EchoCommand() {}

    @Override
    void execute() {
        types.catalog();
        Optional<KnownType> named = Optional.ofNullable(typeName).flatMap(types::find);
        try (Ros ros = node.join(domain);
                PeerTypes peerTypes = new PeerTypes(ros.participant(), types::find, PeerTypes.Use.READING)) {
            Wait wait = shell.waitOf(timeout);
            Target target = Target.of(ros, node, topic, typeName);
            Reminder reminder = new Reminder(shell, target::silence);
            var printer = new SamplePrinter(shell, peerTypes, domain.isJson(), fullLength, field);
            named.ifPresent(printer::pathIn);
            long printed = named.map(TopicType::of)
                    .or(() -> target.awaitExample(shell, wait, reminder)
                            .map(example -> typeOf(target, example, peerTypes, wait)))
                    .map(type -> echo(target, type, printer, wait, reminder))
                    .orElse(0L);
            if (timeout != null && !shell.isSignalled() && printed < (count == null ? 1 : wanted())) {
                String shortfall = printed == 0 ? target.silence() : "only " + Words.count(printed, "sample") + " came";
                throw CommandFailure.notDone("timed out after %s s; %s".formatted(Words.seconds(timeout), shortfall));
            }
        }
    }

    private long wanted() {
        return once ? 1 : count == null ? Long.MAX_VALUE : count;
    }

    private TopicType typeOf(Target target, EndpointData example, PeerTypes peerTypes, Wait wait) {
        String name = typeName;
        if (name == null) {
            return TopicType.of(example, peerTypes, wait);
        }
        return target.peers()
                .endpoints()
                .filter(endpoint -> TopicType.isNamed(endpoint, name))
                .findFirst()
                .map(endpoint -> TopicType.of(endpoint, peerTypes, wait))
                .orElseGet(() -> TopicType.named(name, example));
    }

    /** Returns how many samples it printed. Samples wait in the backlog until their publisher has told its type. */
    private long echo(Target target, TopicType type, SamplePrinter printer, Wait wait, Reminder reminder) {
        try (Subscription subscription = new Subscription(target, type, qos, domain, shell)) {
            Printing printing = new Printing(sample -> printer.print(sample, wait), wanted());
            subscription.onPublishers(printer::prepareFor);
            while (!printing.isDone() && !wait.isOver()) {
                reminder.unless(subscription.poll((publisher, payload, _) -> printing.add(payload, publisher)));
            }
            printing.stop(shell);
            sayIfAny(printing.refused(), "could not be decoded");
            sayIfAny(subscription.lost(), "did not arrive");
            sayIfAny(subscription.dropped() + printing.passedOver(), "came too fast to be printed");
            return printing.printed();
        }
    }

    private void sayIfAny(long samples, String fate) {
        if (samples > 0) {
            shell.say(Words.count(samples, "sample") + " " + fate);
        }
    }
}
