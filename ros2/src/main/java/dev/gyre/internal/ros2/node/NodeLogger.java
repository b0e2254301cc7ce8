package dev.gyre.internal.ros2.node;

import dev.gyre.DataWriter;
import dev.gyre.internal.ros2.entities.Endpoints;
import dev.gyre.internal.ros2.names.Arguments;
import dev.gyre.internal.ros2.wire.Stamps;
import dev.gyre.ros2.rcl_interfaces.msg.Log;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.text.MessageFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a node's log as ROS does, to standard error and to {@code /rosout}. */
final class NodeLogger implements System.Logger {
    /** Messages quote what peers have sent, which must not be able to drive a terminal. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private static final Set<String> OWN_CLASSES = Set.of(NodeLogger.class.getName(), System.Logger.class.getName());

    private final String name;
    private final Level threshold;
    private final boolean logsToConsole;
    private final Endpoints endpoints;
    private final @Nullable DataWriter<Log, ?> rosout;

    NodeLogger(String name, Arguments arguments, Endpoints endpoints, @Nullable DataWriter<Log, ?> rosout) {
        this.name = name;
        this.threshold = arguments.logLevel(name).orElse(Level.INFO);
        this.logsToConsole = arguments.logsToConsole();
        this.endpoints = endpoints;
        this.rosout = rosout;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public boolean isLoggable(Level level) {
        return level != Level.OFF && level.getSeverity() >= threshold.getSeverity();
    }

    @Override
    public void log(
            Level level, @Nullable ResourceBundle bundle, @Nullable String message, @Nullable Throwable thrown) {
        if (isLoggable(level)) {
            var text = new StringWriter().append(localize(bundle, message));
            if (thrown != null) {
                thrown.printStackTrace(new PrintWriter(text.append('\n')));
            }
            write(level, text.toString().stripTrailing());
        }
    }

    @Override
    public void log(
            Level level, @Nullable ResourceBundle bundle, @Nullable String format, Object @Nullable ... values) {
        if (isLoggable(level)) {
            String text = localize(bundle, format);
            write(level, values == null || values.length == 0 ? text : MessageFormat.format(text, values));
        }
    }

    private static String localize(@Nullable ResourceBundle bundle, @Nullable String key) {
        return bundle != null && key != null && bundle.containsKey(key) ? bundle.getString(key) : String.valueOf(key);
    }

    private void write(Level level, String text) {
        var entry = new Log();
        Stamps.set(entry.stamp, endpoints.participant().wallClockNs()); // As in ROS, also in simulated time.
        entry.name = name;
        entry.msg = text.replace("\0", "\\u0000");
        entry.level = switch (level) {
            case ALL, TRACE, DEBUG -> Log.DEBUG;
            case INFO -> Log.INFO;
            case WARNING -> Log.WARN;
            case ERROR, OFF -> Log.ERROR;
        };
        if (logsToConsole) {
            System.err.printf(
                    Locale.ROOT,
                    "[%s] [%d.%09d] [%s]: %s%n",
                    level == Level.WARNING ? "WARN" : entry.level == Log.DEBUG ? "DEBUG" : level.getName(),
                    entry.stamp.sec,
                    entry.stamp.nanosec,
                    name,
                    UNPRINTABLE
                            .matcher(text)
                            .replaceAll(m -> "\\\\u%04x".formatted(m.group().codePointAt(0))));
        }
        if (rosout != null) {
            publish(rosout, entry);
        }
    }

    private static void publish(DataWriter<Log, ?> rosout, Log entry) {
        StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> !OWN_CLASSES.contains(frame.getClassName()))
                        .findFirst())
                .ifPresent(caller -> {
                    entry.file = Objects.requireNonNullElse(caller.getFileName(), "");
                    entry.function = caller.getMethodName();
                    entry.line = Math.max(0, caller.getLineNumber());
                });
        Endpoints.writeIfOpen(rosout, entry);
    }
}
