package dev.gyre.internal.bench.rivals;

import dev.gyre.internal.cli.common.Results;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.perf.PerfRun;
import dev.gyre.internal.cli.perf.Spin;
import dev.gyre.internal.linux.Scheduling;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.function.IntSupplier;
import java.util.function.LongConsumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** One end of a rival's round trips. It prints what {@code gyre perf --json} does. */
@Command(name = "rival", description = "Time round trips through Aeron IPC, or through one cache line each way.")
public final class Rival implements Runnable {
    /** Aeron's process needs aeron-all first on its class path. */
    private enum Kind {
        AERON,
        FLOOR
    }

    @Parameters(index = "0", paramLabel = "KIND", description = "aeron or floor.")
    private Kind kind = Kind.FLOOR;

    @Parameters(index = "1", paramLabel = "END", description = "ping or pong.")
    private End end = End.PING;

    @Parameters(index = "2", paramLabel = "PATH", description = "A new name in /dev/shm, the same for both ends.")
    private Path path = Path.of("");

    @Option(names = "--size", paramLabel = "N", description = "The bytes in one of Aeron's messages, from 8.")
    private int size = 64;

    @Option(names = "--cpu", paramLabel = "N", required = true, description = "The CPU of the spinning thread.")
    private int cpu;

    @Option(names = "--duration", paramLabel = "S", required = true, description = "Whole seconds to run for.")
    private int seconds;

    @Option(names = "--warm-up", paramLabel = "S", description = "Whole seconds of traffic to leave out.")
    private int warmUpSeconds = 2;

    private boolean isPinned;

    private Rival() {}

    public static void main(String[] args) {
        Shutdown.exitAfter(() -> new CommandLine(new Rival())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public void run() {
        Player player = end == End.PING ? new Player.Ping(this::open) : new Player.Pong(this::open);
        IntSupplier exchange = player::exchange;
        try (var _ = player.link()) {
            new PerfRun(player.measurement(), warmUpSeconds, Results.json())
                    .run(
                            Duration.ofSeconds(seconds),
                            () -> step(exchange),
                            () -> kind.name().toLowerCase(Locale.ROOT));
        }
    }

    private Link open(LongConsumer receiver) {
        return switch (kind) {
            case AERON -> new AeronLink(path, end, size, receiver);
            case FLOOR -> new CacheLineLink(path, end, receiver);
        };
    }

    private void step(IntSupplier exchange) {
        if (!isPinned) {
            Scheduling.pinTo(cpu);
            isPinned = true;
        }
        Spin.on(exchange);
    }
}
