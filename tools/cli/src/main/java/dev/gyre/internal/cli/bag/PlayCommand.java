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
import dev.gyre.recorder.BagException;
import dev.gyre.recorder.PlayOptions;
import dev.gyre.recorder.Player;
import dev.gyre.ros2.Ros;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Plays a bag to its end, or until a signal comes. */
@Command(
        name = "play",
        description = "Publish the messages of an MCAP file with their recorded timing and QoS.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre play run.mcap",
            "  gyre play run.mcap --rate 0.5 --wait-matching 2",
            "  gyre play rosbag2_2025_06_01-12_00_00/"
        })
public final class PlayCommand implements Runnable {
    /** Enough for subscribers that are running already to be found. */
    private static final Duration DISCOVERY_TIME = Duration.ofSeconds(1);

    /** A program's other subscriptions follow closely on its first. */
    private static final Duration SETTLING_TIME = Duration.ofMillis(300);

    private static final Duration ACKNOWLEDGMENT_TIME = Duration.ofSeconds(30);

    @Parameters(paramLabel = "FILE", description = "An MCAP file, or a bag's directory.")
    private Path file = Path.of("");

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
    public void run() {
        if (waitMatching != null && waitMatching < 0) {
            throw CommandFailure.badInput("--wait-matching cannot be negative");
        }
        PlayOptions plain = PlayOptions.defaults().rate(rate).types(types.paths());
        PlayOptions options =
                types.defaultExtensibility().map(plain::defaultExtensibility).orElse(plain);
        try {
            Bag bag = Bag.open(file);
            if (!bag.isFinished()) {
                Messages.print("warning: %s is unfinished, and plays up to its last whole message".formatted(file));
            }
            try (Ros ros = domain.join(List.of());
                    Player player = Player.open(ros.participant(), bag, options)) {
                awaitSubscribers(player);
                play(bag, player);
            }
        } catch (BagException e) {
            throw CommandFailure.badInput(String.valueOf(e.getMessage()));
        }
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
    private void play(Bag bag, Player player) {
        var reporter = new Reporter(domain);
        double length = Reporter.seconds(bag.duration());
        Consumer<Results> figures = results -> results.decimal("seconds", Reporter.seconds(player.position()))
                .decimal("total_seconds", length)
                .count("total_messages", bag.messageCount());
        boolean isDelivered;
        try {
            boolean hasMore = true;
            while (hasMore && !Shutdown.isRequested()) {
                hasMore = player.play(Reporter.SLICE);
                if (reporter.isProgressDue() || !hasMore) {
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
        if (Reporter.messages(player.tallies()) == 0 && !Shutdown.isRequested()) {
            throw CommandFailure.notDone(file + " holds no message that can be played");
        }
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
