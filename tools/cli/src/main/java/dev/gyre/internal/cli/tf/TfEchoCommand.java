package dev.gyre.internal.cli.tf;

import dev.gyre.Qos;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.common.Words;
import dev.gyre.internal.ros2.wire.Stamps;
import dev.gyre.ros2.tf2.RigidTransform;
import dev.gyre.ros2.tf2.TransformBuffer;
import dev.gyre.ros2.tf2.TransformException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the latest transform between two frames. */
@Command(
        name = "echo",
        description = "Print the latest pose of SOURCE in TARGET, which takes coordinates in SOURCE to TARGET.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre tf echo map base_link --rate 10", "  gyre tf echo base_link laser --once --timeout 5 --json"})
final class TfEchoCommand extends ListeningCommand {
    /** Discovery takes a moment, so a transform that is missing at first is no news. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final int DECIMALS = 6;

    record Stamp(int sec, int nanosec) {}

    record Translation(double x, double y, double z) {}

    record Rotation(double x, double y, double z, double w) {}

    record Angles(double roll, double pitch, double yaw) {}

    record Line(String target, String source, Stamp stamp, Translation translation, Rotation rotation, Angles rpy) {}

    @Parameters(index = "0", paramLabel = "TARGET", description = "The frame that the pose is given in.")
    private String target = "";

    @Parameters(index = "1", paramLabel = "SOURCE", description = "The frame whose pose it is.")
    private String source = "";

    @Option(names = "--once", description = "End after one transform.")
    private boolean once;

    @Option(
            names = "--rate",
            paramLabel = "HZ",
            converter = Converters.Hertz.class,
            description = "How often to print. Default: 1.")
    private double rate = 1;

    @Option(
            names = "--timeout",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "End after S seconds, with status 1 if there was no transform.")
    private Duration timeout = Qos.INFINITE;

    private final RigidTransform transform = new RigidTransform();
    private TransformException.@Nullable Reason reported;
    private long startNs;

    @Override
    void show(TransformBuffer buffer) {
        startNs = System.nanoTime();
        Duration period = Duration.ofNanos(Math.round(1e9 / rate));
        boolean hasPrinted = false;
        while (await(() -> tryLookup(buffer), remaining())) {
            print();
            hasPrinted = true;
            if (once) {
                return;
            }
            await(() -> false, period.compareTo(remaining()) < 0 ? period : remaining());
            if (Shutdown.isRequested() || !remaining().isPositive()) {
                return;
            }
        }
        if (!hasPrinted && !Shutdown.isRequested()) {
            try {
                buffer.lookup(target, source, TransformBuffer.LATEST, transform);
                print();
            } catch (TransformException e) {
                throw CommandFailure.notDone("timed out after %s s. %s".formatted(Words.seconds(timeout), e.getMessage()));
            }
        }
    }

    /** Says why there is no transform, each time that the reason changes. */
    private boolean tryLookup(TransformBuffer buffer) {
        try {
            buffer.lookup(target, source, TransformBuffer.LATEST, transform);
            reported = null;
            return true;
        } catch (TransformException e) {
            if (e.reason() != reported && elapsed().compareTo(GRACE) > 0) {
                reported = e.reason();
                Messages.print("waiting. " + e.getMessage());
            }
            return false;
        }
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNs);
    }

    private Duration remaining() {
        return timeout.minus(elapsed());
    }

    private void print() {
        RigidTransform t = transform;
        if (domain.isJson()) {
            Terminal.printJson(new Line(
                    target,
                    source,
                    new Stamp(Stamps.sec(t.stampNs()), Stamps.nanosec(t.stampNs())),
                    new Translation(t.x(), t.y(), t.z()),
                    new Rotation(t.qx(), t.qy(), t.qz(), t.qw()),
                    new Angles(t.roll(), t.pitch(), t.yaw())));
            return;
        }
        Terminal.println(String.join(
                "\n",
                "stamp: " + (t.stampNs() == TransformBuffer.LATEST ? "static" : Stamps.seconds(t.stampNs())),
                "translation: " + list(t.x(), t.y(), t.z()),
                "rotation: " + list(t.qx(), t.qy(), t.qz(), t.qw()),
                "rpy: " + list(t.roll(), t.pitch(), t.yaw()),
                "rpy_degrees: " + list(Math.toDegrees(t.roll()), Math.toDegrees(t.pitch()), Math.toDegrees(t.yaw())),
                "---"));
    }

    private static String list(double... numbers) {
        return DoubleStream.of(numbers).mapToObj(TfEchoCommand::rounded).collect(Collectors.joining(", ", "[", "]"));
    }

    /** Finite links can add up to more than a double holds. */
    private static String rounded(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number)
                        .setScale(DECIMALS, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(number);
    }
}
