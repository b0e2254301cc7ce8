package dev.gyre.internal.cli.watch;

import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.DomainOptions;
import picocli.CommandLine.Mixin;

/** A command that joins a domain and prints what it finds there. */
public abstract class WatchCommand implements Runnable {
    @Mixin
    DomainOptions domain = new DomainOptions();

    Shell shell = Shell.ofProcess();

    abstract void execute();

    @Override
    public final void run() {
        try {
            execute();
        } catch (CommandFailure e) {
            if (!e.isBrokenPipe()) {
                throw e;
            }
        }
    }
}
