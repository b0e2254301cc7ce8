package dev.gyre.internal.cli.bag;

import dev.gyre.Qos;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.Results;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.PlayOptions;
import dev.gyre.recorder.Player;
import dev.gyre.ros2.Ros;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Plays a bag to its end, or until a signal comes. */
@Command(
        name = "play",
        description = {
            "Publish the messages of a bag with their recorded timing and QoS.",
            "In a terminal, " + Keyboard.HELP + "."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre play run.mcap",
            "  gyre play run.mcap --rate 0.5 --wait-matching 2",
            "  gyre play run.mcap --exclude /cmd_vel --clock --loop",
            "  gyre play run.mcap --topics '/camera/.*' --start-offset 60 --duration 10",
            "  gyre play run.mcap --remap /scan:=/old_scan --start-paused",
            "  gyre play rosbag2_2025_06_01-12_00_00/"
        })
public final class PlayCommand extends ReadingCommand {
    /** Enough for subscribers that are running already to be found. */
    private static final Duration DISCOVERY_TIME = Duration.ofSeconds(1);

    /** A program's other subscriptions follow closely on its first. */
    private static final Duration SETTLING_TIME = Duration.ofMillis(300);

    private static final Duration ACKNOWLEDGMENT_TIME = Duration.ofSeconds(30);

    /** How long a step waits for a subscriber that has no room. */
    private static final Duration STEP_TIME = Duration.ofSeconds(1);

    /** How soon a key is obeyed. */
    private static final Duration KEY_SLICE = Duration.ofMillis(20);

    /** Gives --clock ROS's usual rate, unless a number follows it. */
    static final class DefaultClockRate implements IParameterPreprocessor {
        @Override
        @SuppressWarnings("JdkObsolete") // picocli's interface has the Stack.
        public boolean preprocess(
                Stack<String> arguments, CommandSpec command, ArgSpec option, Map<String, Object> info) {
            boolean isAttached = !" ".equals(info.get("separator"));
            if (!isAttached && (arguments.isEmpty() || !arguments.peek().matches("[\\d.]+"))) {
                arguments.push("40");
            }
            return false;
        }
    }

    @Mixin
    private SelectionOptions part = new SelectionOptions();

    @Option(
            names = {"-m", "--remap"},
            paramLabel = "OLD:=NEW",
            arity = "1..*",
            parameterConsumer = ValueList.class,
            description = "Publish a topic under another name.")
    private List<String> remappings = new ArrayList<>();

    @Option(
            names = {"-l", "--loop"},
            description = "Start again at the end, until a signal comes.")
    private boolean loop;

    @Option(
            names = "--clock",
            paramLabel = "HZ",
            arity = "0..1",
            converter = Converters.Hertz.class,
            preprocessor = DefaultClockRate.class,
            description = "Publish the bag's time on /clock, for use_sim_time. Default rate: 40.")
    private double clock;

    @Option(
            names = {"--qos-overrides", "--qos-profile-overrides-path"},
            paramLabel = "YAML",
            description = "A file that changes topics' QoS, in the form that ros2 bag takes.")
    private @Nullable Path qosOverrides;

    @Option(
            names = {"-p", "--start-paused"},
            description = "Start paused. Keys may then come from a pipe too.")
    private boolean startPaused;

    @Option(names = "--disable-keyboard-controls", description = "Leave the terminal alone.")
    private boolean hasNoKeys;

    @Option(
            names = {"-r", "--rate"},
            paramLabel = "X",
            converter = Converters.Factor.class,
            description = "Play this many times faster. Default: 1.")
    private double rate = 1;

    @Option(
            names = "--wait-matching",
            paramLabel = "N",
            description = "Start when its topics have N subscriptions between them. Default: start after a second.")
    private @Nullable Integer waitMatching;

    @Option(
            names = "--timeout",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "Give up waiting for those subscriptions after this many seconds.")
    private Duration timeout = Qos.INFINITE;

    @Mixin
    private TypeOptions types = new TypeOptions();

    @Mixin
    private DomainOptions domain = new DomainOptions();

    PlayCommand() {}

    @Override
    void read(Bag bag) {
        if (waitMatching != null && waitMatching < 0) {
            throw CommandFailure.badInput("--wait-matching cannot be negative");
        }
        if (startPaused && hasNoKeys) {
            throw CommandFailure.badInput("--start-paused needs the keyboard controls, to resume");
        }
        PlayOptions options = options();
        try (Ros ros = domain.join(List.of());
                Player player = checked(() -> Player.open(ros.participant(), bag, options))) {
            awaitSubscribers(player);
            try (Keyboard keyboard = hasNoKeys ? Keyboard.none() : Keyboard.open(startPaused)) {
                if (keyboard.isTerminal()) {
                    Messages.print(Keyboard.HELP);
                }
                if (startPaused) {
                    player.pause();
                    sayState(player);
                }
                play(bag, player, keyboard);
            }
        }
    }

    private PlayOptions options() {
        PlayOptions options = PlayOptions.defaults()
                .rate(rate)
                .selection(part.selection(List.of()))
                .loop(loop)
                .clock(clock)
                .types(types.paths());
        for (String rule : remappings) {
            String[] names = rule.split(":=", -1);
            if (names.length != 2 || names[0].isEmpty() || names[1].isEmpty()) {
                throw CommandFailure.badInput("--remap takes OLD:=NEW, not '%s'".formatted(rule));
            }
            if (options.remappings().containsKey(names[0])) {
                throw CommandFailure.badInput("--remap gives %s two names".formatted(names[0]));
            }
            options = options.remap(names[0], names[1]);
        }
        options = qosOverrides == null ? options : options.overrideQos(qosOverrides);
        return types.defaultExtensibility().map(options::defaultExtensibility).orElse(options);
    }

    private void awaitSubscribers(Player player) {
        if (waitMatching == null) {
            pause(player, DISCOVERY_TIME);
        } else if (waitMatching > 0) {
            int count = waitMatching;
            Messages.print("waiting for subscriptions: %d needed".formatted(count));
            if (!await(timeout, slice -> player.waitForMatch(count, slice))) {
                throw CommandFailure.notDone(
                        "fewer than %d subscriptions matched: 'gyre doctor' finds out why".formatted(count));
            }
            pause(player, SETTLING_TIME);
        }
    }

    private static void pause(Player player, Duration time) {
        await(time, slice -> player.waitForMatch(Integer.MAX_VALUE, slice));
    }

    /** What was played before any damage is still delivered and summed up. */
    private void play(Bag bag, Player player, Keyboard keyboard) {
        var reporter = new Reporter(domain);
        double length = Reporter.seconds(bag.duration());
        Consumer<Results> figures = results -> results.decimal("seconds", Reporter.seconds(player.position()))
                .decimal("total_seconds", length)
                .count("total_messages", bag.messageCount());
        boolean isDelivered;
        boolean hasMore = true;
        try {
            while (hasMore && !Shutdown.isRequested() && obey(keyboard, player)) {
                hasMore = player.play(KEY_SLICE);
                if ((reporter.isProgressDue() && !player.isPaused()) || !hasMore) {
                    double position = Reporter.seconds(player.position());
                    String text = String.format(
                            Locale.ROOT,
                            "%.1f of %.1f s (%.0f%%)",
                            position,
                            length,
                            length > 0 ? 100 * position / length : 100);
                    reporter.progress(text, player.tallies(), figures);
                }
            }
        } finally {
            isDelivered = await(ACKNOWLEDGMENT_TIME, player::waitForAcknowledgments);
            reporter.summary(player.tallies(), figures);
        }
        if (!isDelivered) {
            throw CommandFailure.notDone(
                    "a subscriber has not acknowledged the last messages: it may have stopped taking them");
        }
        if (Reporter.messages(player.tallies()) == 0 && !hasMore) {
            throw CommandFailure.notDone(file + " holds no message that is selected and can be played");
        }
    }

    /** Acts on the next key, if there is one. Returns whether to play on. */
    private static boolean obey(Keyboard keyboard, Player player) {
        Optional<Keyboard.Key> key = keyboard.poll();
        if (key.isEmpty()) {
            return true;
        }
        switch (key.get()) {
            case PAUSE -> {
                if (player.isPaused()) {
                    player.resume();
                } else {
                    player.pause();
                }
            }
            case STEP -> player.step(STEP_TIME);
            case QUIT -> {
                return false;
            }
            case END_OF_INPUT -> {
                if (player.isPaused()) {
                    Messages.print("standard input has ended, so no key can resume");
                }
                return !player.isPaused();
            }
        }
        sayState(player);
        return true;
    }

    private static void sayState(Player player) {
        Messages.print(String.format(
                Locale.ROOT,
                "%s at %.3f s, %d messages",
                player.isPaused() ? "paused" : "resumed",
                Reporter.seconds(player.position()),
                Reporter.messages(player.tallies())));
    }

    /** Returns false if the time was up before the wait succeeded or a signal came. */
    private static boolean await(Duration limit, Predicate<Duration> wait) {
        long startNs = System.nanoTime();
        while (!Shutdown.isRequested() && !wait.test(Reporter.SLICE)) {
            if (System.nanoTime() - startNs >= limit.toNanos()) {
                return false;
            }
        }
        return true;
    }
}
