package dev.gyre.internal.cli.tf;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.Words;
import dev.gyre.internal.cli.watch.NodeCommand;
import dev.gyre.internal.cli.watch.Wait;
import dev.gyre.internal.ros2.wire.Stamps;
import dev.gyre.ros2.tf2.RigidTransform;
import dev.gyre.ros2.tf2.TransformBuffer;
import dev.gyre.ros2.tf2.TransformException;
import dev.gyre.ros2.tf2.TransformListener;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
final class TfEchoCommand extends NodeCommand {
    /** Discovery takes a moment, so a transform that is missing at first is no news. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final int DECIMALS = 6;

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
    private @Nullable Duration timeout;

    private final RigidTransform transform = new RigidTransform();
    private @Nullable TransformException failure;
    private TransformException.@Nullable Reason reported;

    @Override
    protected void perform() {
        asNode((_, node) -> show(TransformListener.open(node).buffer()));
    }

    private void show(TransformBuffer buffer) {
        Wait all = shell().waitOf(timeout);
        Wait grace = shell().waitOf(GRACE);
        boolean hasPrinted = false;
        do {
            if (all.until(() -> tryLookup(buffer, grace))) {
                print();
                hasPrinted = true;
                if (!once) {
                    shell().waitOf(Duration.ofNanos(Math.round(1e9 / rate))).until(all::isOver);
                }
            }
        } while (!once && !all.isOver());
        if (!hasPrinted && timeout != null && failure != null && !shell().isSignalled()) {
            throw CommandFailure.notDone(
                    "timed out after %s s. %s".formatted(Words.seconds(timeout), failure.getMessage()));
        }
    }

    /** Says why there is no transform, each time that the reason changes. */
    private boolean tryLookup(TransformBuffer buffer, Wait grace) {
        try {
            buffer.lookup(target, source, TransformBuffer.LATEST, transform);
            reported = null;
            return true;
        } catch (TransformException e) {
            failure = e;
            if (e.reason() != reported && grace.isOver() && !shell().isSignalled()) {
                reported = e.reason();
                shell().say("waiting. " + e.getMessage());
            }
            return false;
        }
    }

    private void print() {
        RigidTransform t = transform;
        if (isJson()) {
            Map<String, Object> line = new LinkedHashMap<>();
            line.put("stamp", object(List.of("sec", "nanosec"), Stamps.sec(t.stampNs()), Stamps.nanosec(t.stampNs())));
            line.put("translation", object(List.of("x", "y", "z"), t.x(), t.y(), t.z()));
            line.put("rotation", object(List.of("x", "y", "z", "w"), t.qx(), t.qy(), t.qz(), t.qw()));
            line.put("rpy", object(List.of("roll", "pitch", "yaw"), t.roll(), t.pitch(), t.yaw()));
            shell().printJson(line);
            return;
        }
        shell().print(String.join(
                "\n",
                "stamp: " + (t.stampNs() == TransformBuffer.LATEST ? "static" : Stamps.seconds(t.stampNs())),
                "translation: " + list(t.x(), t.y(), t.z()),
                "rotation: " + list(t.qx(), t.qy(), t.qz(), t.qw()),
                "rpy: " + list(t.roll(), t.pitch(), t.yaw()),
                "rpy_degrees: " + list(Math.toDegrees(t.roll()), Math.toDegrees(t.pitch()), Math.toDegrees(t.yaw())),
                "---"));
    }

    private static Map<String, Object> object(List<String> keys, Number... values) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            object.put(keys.get(i), values[i]);
        }
        return object;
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
