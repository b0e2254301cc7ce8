package dev.gyre.internal.cli;

import dev.gyre.internal.cli.common.Messages;
import java.lang.System.Logger;
import java.text.MessageFormat;
import java.util.Locale;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/**
 * Prints what the engine logs, one line each on standard error. The JDK's own logging closes its handlers when a signal
 * arrives, and would lose what is logged while a command ends.
 */
public final class OneLineLoggers extends System.LoggerFinder {
    public OneLineLoggers() {}

    @Override
    public Logger getLogger(String name, Module module) {
        return new OneLineLogger(name);
    }

    private record OneLineLogger(String name) implements Logger {
        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean isLoggable(Level level) {
            return level.getSeverity() >= Level.INFO.getSeverity();
        }

        @Override
        public void log(Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable thrown) {
            print(level, thrown == null ? message : message + ": " + Messages.describe(thrown));
        }

        @Override
        public void log(Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... values) {
            print(level, values == null || values.length == 0 ? format : MessageFormat.format(format, values));
        }

        private void print(Level level, String message) {
            if (isLoggable(level)) {
                Messages.print(level.getName().toLowerCase(Locale.ROOT) + ": " + message);
            }
        }
    }
}
