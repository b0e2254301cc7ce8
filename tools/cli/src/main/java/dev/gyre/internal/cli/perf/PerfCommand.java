package dev.gyre.internal.cli.perf;

import dev.gyre.DutyCycle;
import dev.gyre.Limits;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.Reliability;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.HistogramLog;
import dev.gyre.internal.cli.common.OutputFile;
import dev.gyre.internal.cli.common.PathWatch;
import dev.gyre.internal.cli.common.Results;
import dev.gyre.internal.cli.common.Shutdown;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of {@code gyre perf}, and the run that they describe. */
@Command(
        name = "perf",
        description = "Measure latency and throughput. Either end can be Cyclone DDS's ddsperf.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre perf pong --localhost &",
            "  gyre perf ping --localhost --size 64 --duration 10    round trips",
            "  gyre perf sub --localhost &",
            "  gyre perf pub --localhost --size 1M --rate 30         a stream"
        })
public final class PerfCommand implements Runnable {
    private static final long MAX_SIZE = (long) Limits.defaults().maxSampleLength() - PerfNode.HEADER_LENGTH;
    private static final Duration UNTIL_SIGNALLED = Duration.ofDays(36_500);
    private static final Duration SHORT_RUN = Duration.ofSeconds(6);

    private enum RoleName {
        PING,
        PONG,
        PUB,
        SUB
    }

    @Parameters(paramLabel = "ROLE", description = "ping times round trips to a pong; pub streams to a sub.")
    private RoleName roleName = RoleName.PING;

    @Option(
            names = "--size",
            paramLabel = "N",
            converter = Converters.Size.class,
            description = "The bytes in a sample, as ddsperf counts them: 64, 20k, 1M. Default: 12, the least.")
    private long size = PerfNode.MIN_SIZE;

    @Option(
            names = "--duration",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "Stop after this many seconds. Default: run until signalled.")
    private Duration duration = UNTIL_SIGNALLED;

    @Option(
            names = "--rate",
            paramLabel = "HZ",
            converter = Converters.Hertz.class,
            description = "Pings or samples a second. Default: as fast as possible.")
    private double rate = Pace.UNPACED;

    @Option(names = "--best-effort", description = "Use the best-effort topics, as ddsperf -u does.")
    private boolean bestEffort;

    @Option(names = "--touch", description = "Write and read every byte of a sample. Default: only its fixed fields.")
    private boolean touchesBaggage;

    @Option(names = "--cpu", paramLabel = "N", description = "Pin the spinning thread to this CPU.")
    private @Nullable Integer cpu;

    @Option(names = "--hlog", paramLabel = "FILE", description = "Write an HdrHistogram log, in nanoseconds.")
    private @Nullable Path histogramFile;

    @Option(names = "--force", description = "Replace the --hlog file if it exists.")
    private boolean force;

    @Option(
            names = "--warm-up",
            paramLabel = "S",
            description = "Whole seconds of traffic to leave out. Default: 2, or 1 in a run of under 6 s.")
    private @Nullable Integer warmUpSeconds;

    @Mixin
    private DomainOptions domain = new DomainOptions();

    PerfCommand() {}

    @Override
    public void run() {
        boolean isSubscriber = roleName == RoleName.SUB;
        ParticipantOptions options =
                domain.participantOptions().dutyCycle(dutyCycle()).userData(PerfNode.userData(isSubscriber));
        Reliability reliability = bestEffort ? Reliability.BEST_EFFORT : Reliability.RELIABLE;
        int baggageLength = baggageLength();
        var pace = new Pace(rate);
        boolean batchesData = roleName == RoleName.PUB && !pace.isPaced();
        int warmUp = warmUpSeconds();
        Results results = domain.results();

        try (var log = HistogramLog.open(
                        histogramFile == null ? null : new OutputFile("--hlog", histogramFile, force));
                var participant = Participant.open(options)) {
            var node = new PerfNode(participant, reliability, batchesData, new Payload(touchesBaggage));
            Role role = switch (roleName) {
                case PING -> new Pinger(node, baggageLength, pace, log);
                case PONG -> new Ponger(node, log);
                case PUB -> new Publisher(node, baggageLength, pace, log);
                case SUB -> new Subscriber(node, log);
            };
            try (var paths = new PathWatch(participant, options.sharedMemory(), role.endpoints())) {
                var hotLoop = new HotLoop(participant, node, role, paths);
                new PerfRun(role, warmUp, results).run(duration, hotLoop, () -> paths.transport(role::hasMeasured));
            }
            if (role.samples() == 0 && !Shutdown.isRequested()) {
                throw CommandFailure.notDone(nothingHappened(options.domain()));
            }
        }
    }

    private int baggageLength() {
        // To ddsperf, 0 means the least.
        if (size > MAX_SIZE || (size != 0 && size < PerfNode.MIN_SIZE)) {
            throw CommandFailure.badInput(
                    "--size must be from %d to %d bytes, not %d".formatted(PerfNode.MIN_SIZE, MAX_SIZE, size));
        }
        return (int) Math.max(0, size - PerfNode.MIN_SIZE);
    }

    private DutyCycle dutyCycle() {
        DutyCycle cycle = DutyCycle.application();
        return cpu == null ? cycle : cycle.pinnedTo(notNegative("--cpu", cpu));
    }

    private int warmUpSeconds() {
        if (warmUpSeconds != null) {
            return notNegative("--warm-up", warmUpSeconds);
        }
        return duration.compareTo(SHORT_RUN) < 0 ? 1 : 2;
    }

    private String nothingHappened(int domainId) {
        String problem = switch (roleName) {
            case PING -> "no pong came back: start 'gyre perf pong%1$s' or 'ddsperf%2$s pong'";
            case PONG -> "no ping arrived: start 'gyre perf ping%1$s' or 'ddsperf%2$s ping'";
            case PUB -> "no subscriber appeared: start 'gyre perf sub%1$s' or 'ddsperf%2$s sub'";
            case SUB -> "no sample arrived: start 'gyre perf pub%1$s' or 'ddsperf%2$s pub'";
        };
        return problem.formatted(bestEffort ? " --best-effort" : "", bestEffort ? " -u" : "") + " in domain "
                + domainId;
    }

    private static int notNegative(String option, int value) {
        if (value < 0) {
            throw CommandFailure.badInput(option + " must be 0 or more, not " + value);
        }
        return value;
    }
}
