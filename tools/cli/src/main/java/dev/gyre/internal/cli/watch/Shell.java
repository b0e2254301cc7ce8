package dev.gyre.internal.cli.watch;

import dev.gyre.Qos;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.dynamic.Notation;
import java.io.InputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds a command.
 *
 * @param results takes lines for standard output
 * @param messages takes lines for standard error
 * @param signal whether the user has asked the command to end
 */
public record Shell(InputStream input, Consumer<String> results, Consumer<String> messages, BooleanSupplier signal) {
    static Shell ofProcess() {
        return new Shell(System.in, Terminal::println, Messages::print, Shutdown::isRequested);
    }

    /** The caller has made whatever came from a peer printable. */
    public void print(String text) {
        results.accept(text);
    }

    public void printJson(@Nullable Object tree) {
        print(Notation.JSON.format(tree));
    }

    public void printYaml(@Nullable Object tree) {
        print(Notation.YAML.format(tree).stripTrailing());
    }

    public void say(String message) {
        messages.accept(message);
    }

    public boolean isSignalled() {
        return signal.getAsBoolean();
    }

    /** Without a time, only a signal ends it. */
    public Wait waitOf(@Nullable Duration time) {
        return new Wait(Objects.requireNonNullElse(time, Qos.INFINITE), signal);
    }
}
