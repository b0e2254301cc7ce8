package dev.gyre.internal.cli.bag;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagException;
import java.nio.file.Path;
import java.util.function.Supplier;
import picocli.CommandLine.Parameters;

/** A command that reads one bag. What is wrong with the bag is bad input. */
abstract class ReadingCommand implements Runnable {
    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "An MCAP or SQLite file, which may be compressed, or a bag's directory.")
    Path file = Path.of("");

    abstract void read(Bag bag);

    @Override
    public final void run() {
        try {
            Bag bag = Bag.open(file);
            bag.warnings().forEach(warning -> Messages.print("warning: " + warning));
            read(bag);
        } catch (BagException e) {
            throw CommandFailure.badInput(String.valueOf(e.getMessage()));
        } catch (CommandFailure e) {
            if (!e.isBrokenPipe()) {
                throw e;
            }
        }
    }

    /** Runs what checks the user's options against the bag. */
    static <T> T checked(Supplier<T> check) {
        try {
            return check.get();
        } catch (IllegalArgumentException e) {
            throw CommandFailure.badInput(String.valueOf(e.getMessage()));
        }
    }
}
