package dev.gyre.internal.metrics;

import dev.gyre.Counter;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.System.LoggerFinder;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The engine's log. Nothing on the hot path writes to it, unless that path has just thrown. */
public final class Log {
    private static final Logger LOGGER = System.getLogger("dev.gyre");

    private static final Map<Counters, Map<Counter, Repeats>> REPEATS = new WeakHashMap<>();

    private Log() {}

    /**
     * Initializes what logging needs while there are memory and descriptors to do so. A class whose initialization
     * fails stays broken, for the application too, and a line's timestamp reads the time zones from a file.
     */
    public static void load() {
        var _ = ZoneId.systemDefault().getRules();
    }

    public static void debug(String message) {
        log(Level.DEBUG, message, null);
    }

    /** For a message that is slow to make. */
    public static void debug(Supplier<String> message) {
        if (LOGGER.isLoggable(Level.DEBUG)) {
            debug(message.get());
        }
    }

    public static void warning(String message) {
        log(Level.WARNING, message, null);
    }

    /** Counts a problem that may repeat without end, and logs it as {@link Repeats} decides. */
    public static void warning(Counters counters, Counter counter, String message) {
        counters.add(counter, 1);
        repeats(counters, counter).onProblem(message).ifPresent(Log::warning);
    }

    /** As {@link #warning(Counters, Counter, String)}, for an exception. It never throws. */
    public static void error(Counters counters, String message, Throwable error) {
        counters.add(Counter.ERRORS, 1);
        try {
            repeats(counters, Counter.ERRORS)
                    .onProblem(message + ": " + error)
                    .ifPresent(text -> log(Level.ERROR, text, error));
        } catch (RuntimeException | Error _) {
            // The heap is full, and the count has to do.
        }
    }

    private static void log(Level level, String message, @Nullable Throwable error) {
        try {
            if (LOGGER.isLoggable(level)) {
                if (hasLostItsHandlers()) {
                    System.err.println(level + ": " + printable(message));
                } else {
                    LOGGER.log(level, printable(message), error);
                }
            }
        } catch (RuntimeException | Error _) {
            // A logger that lacks memory or a descriptor must not stop the agent's work, and there is nobody to tell.
        }
    }

    /** The JDK's own logging drops its handlers when the JVM begins to exit, which is when many programs close. */
    private static boolean hasLostItsHandlers() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException _) {
            return "java.logging"
                    .equals(LoggerFinder.getLoggerFinder()
                            .getClass()
                            .getModule()
                            .getName());
        }
    }

    private static Repeats repeats(Counters counters, Counter counter) {
        synchronized (REPEATS) {
            return REPEATS.computeIfAbsent(counters, _ -> new EnumMap<>(Counter.class))
                    .computeIfAbsent(counter, _ -> new Repeats());
        }
    }

    /** Peers choose their names, and must not be able to forge a line or drive a terminal. */
    public static String printable(String text) {
        var shown = new StringBuilder();
        text.codePoints().forEach(c -> {
            switch (Character.getType(c)) {
                case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                    shown.append("\\u%04x".formatted(c));
                default -> shown.appendCodePoint(c);
            }
        });
        return shown.toString();
    }
}
