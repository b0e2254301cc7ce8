package dev.gyre.internal.cli.top;

import dev.gyre.ParticipantOptions;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.monitor.HostMetrics;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Shows the metrics files of this host. It joins no domain. */
@Command(
        name = "top",
        description = "Show live rates, queues, losses and latencies of this host's Gyre processes.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre top                       everything, until q is pressed",
            "  gyre top /camera --sort age    the longest wait first",
            "  gyre top --once --json         one frame, for a script",
            "  gyre top --serve 9464          for Prometheus to scrape"
        })
public final class TopCommand implements Runnable {
    private static final Duration MIN_INTERVAL = Duration.ofMillis(10);
    private static final int MAX_PORT = 65_535;

    @Mixin
    private Selection selection = new Selection();

    @Option(
            names = "--interval",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "Seconds between frames. Default: 1.")
    private Duration interval = Duration.ofSeconds(1);

    @Option(names = "--count", paramLabel = "N", description = "Print this many frames and exit.")
    private @Nullable Long count;

    @Option(names = "--once", description = "The same as --count 1.")
    private boolean once;

    @Option(names = "--cumulative", description = "Take percentiles over an endpoint's life. Default: over a frame.")
    private boolean isCumulative;

    @Option(names = "--directory", paramLabel = "DIR", description = "The shared-memory directory. Default: /dev/shm.")
    private Path directory = ParticipantOptions.defaults().sharedMemoryDirectory();

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    @Option(names = "--serve", paramLabel = "PORT", description = "Serve the metrics to Prometheus, and print none.")
    private @Nullable Integer port;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address to serve on. Default: 127.0.0.1.")
    private @Nullable String bind;

    TopCommand() {}

    @Override
    public void run() {
        if (count != null && (count < 1 || once)) {
            throw CommandFailure.badInput("--count must be at least 1, and cannot go with --once");
        }
        if (interval.compareTo(MIN_INTERVAL) < 0) {
            throw CommandFailure.badInput("--interval must be at least 0.01 seconds");
        }
        if (!Files.isDirectory(directory)) {
            throw CommandFailure.badInput(
                    directory + " is not a directory: give the participants' shared-memory directory with --directory");
        }
        if (port != null) {
            serve(port);
        } else if (bind != null) {
            throw CommandFailure.badInput("--bind needs --serve PORT");
        } else if (Terminal.IS_INTERACTIVE && !json && !once && count == null) {
            watch();
        } else {
            print(once ? 1 : count == null ? Long.MAX_VALUE : count);
        }
    }

    private void serve(int port) {
        if (port < 0 || port > MAX_PORT) {
            throw CommandFailure.badInput("--serve needs a port from 1 to 65535, or 0 for any that is free");
        }
        if (json || once || count != null) {
            throw CommandFailure.badInput("--serve prints no frames, so it cannot go with --json, --once or --count");
        }
        Set<String> said = ConcurrentHashMap.newKeySet();
        Supplier<Frame> frames = () -> {
            HostMetrics now = read();
            now.problems().stream().filter(said::add).forEach(Messages::print);
            return Frame.between(now, now, selection, true, directory);
        };
        var _ = read(); // A directory that cannot be read fails now, and not at each scrape.
        try (var exporter = new Exporter(address(), port, frames)) {
            Messages.print("serving " + exporter.url());
            while (!Shutdown.isRequested()) {
                LockSupport.park();
            }
        }
    }

    private InetAddress address() {
        try {
            return InetAddress.ofLiteral(bind == null || bind.equals("localhost") ? "127.0.0.1" : bind);
        } catch (IllegalArgumentException e) {
            throw CommandFailure.badInput("--bind needs an IP address of this host, or 0.0.0.0 for all, not " + bind);
        }
    }

    private void watch() {
        HostMetrics earlier = read();
        try (var screen = new Screen()) {
            screen.draw(frame(earlier, earlier));
            while (awaitNextFrame(screen::wantsToQuit)) {
                HostMetrics now = read();
                screen.draw(frame(earlier, now));
                earlier = now;
            }
        }
    }

    private void print(long frames) {
        Set<String> said = new HashSet<>();
        boolean hasShownAny = false;
        HostMetrics earlier = read();
        for (long number = 1; number <= frames && awaitNextFrame(() -> false); number++) {
            HostMetrics now = read();
            Frame frame = frame(earlier, now);
            earlier = now;
            hasShownAny |= !frame.isEmpty();
            now.problems().stream().filter(said::add).forEach(Messages::print);
            if (!hasShownAny && number == frames) {
                throw CommandFailure.notDone(frame.whyEmpty());
            } else if (frame.isEmpty() && frames == Long.MAX_VALUE && said.add(frame.whyEmpty())) {
                Messages.print(frame.whyEmpty());
            } else if (json) {
                JsonFrames.objects(frame, number).forEach(Terminal::printJson);
            } else if (!frame.isEmpty()) {
                Terminal.println(String.join("\n", TextFrames.plain(frame)) + (number == frames ? "" : "\n"));
            }
        }
    }

    private Frame frame(HostMetrics earlier, HostMetrics now) {
        return Frame.between(earlier, now, selection, isCumulative, directory);
    }

    private HostMetrics read() {
        try {
            return HostMetrics.read(directory);
        } catch (UncheckedIOException e) {
            throw CommandFailure.badInput("cannot list %s: check its permissions".formatted(directory));
        }
    }

    /** Returns false if the command is to end instead. */
    private boolean awaitNextFrame(BooleanSupplier wantsToQuit) {
        long endNs = System.nanoTime() + interval.toNanos();
        while (!Shutdown.isRequested() && !wantsToQuit.getAsBoolean()) {
            long leftNs = endNs - System.nanoTime();
            if (leftNs <= 0) {
                return true;
            }
            LockSupport.parkNanos(leftNs);
        }
        return false;
    }
}
