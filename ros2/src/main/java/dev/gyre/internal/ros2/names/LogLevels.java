package dev.gyre.internal.ros2.names;

import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The {@code --log-level} arguments. A logger without a level takes that of its nearest ancestor, by the dots. */
final class LogLevels {
    private static final String ROOT = "";

    private final Map<String, Level> levels = new HashMap<>();

    /** Takes {@code level} or {@code logger:=level}. */
    void set(String setting) {
        int separator = setting.indexOf(":=");
        if (separator == 0) {
            throw Refusals.refusal("write it as [logger:=]level");
        }
        String logger = separator < 0 ? ROOT : setting.substring(0, separator);
        String level = separator < 0 ? setting : setting.substring(separator + 2);
        switch (level.toLowerCase(Locale.ROOT)) {
            case "debug" -> levels.put(logger, Level.DEBUG);
            case "info" -> levels.put(logger, Level.INFO);
            case "warn" -> levels.put(logger, Level.WARNING);
            case "error", "fatal" -> levels.put(logger, Level.ERROR);
            case "unset" -> levels.remove(logger);
            default -> throw Refusals.refusal("the levels are debug, info, warn, error and fatal");
        }
    }

    void setAll(LogLevels overriding) {
        levels.putAll(overriding.levels);
    }

    Optional<Level> of(String logger) {
        String name = logger;
        while (!levels.containsKey(name) && !name.equals(ROOT)) {
            name = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        }
        return Optional.ofNullable(levels.get(name));
    }
}
