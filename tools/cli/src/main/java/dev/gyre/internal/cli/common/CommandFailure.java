package dev.gyre.internal.cli.common;

import java.io.Serial;
import picocli.CommandLine.ExitCode;

/** Ends a command with an exit status and a line that names the cause and the cure. */
public final class CommandFailure extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    private final int exitStatus;

    private CommandFailure(int exitStatus, String message) {
        super(message);
        this.exitStatus = exitStatus;
    }

    /** The thing asked for did not happen. */
    public static CommandFailure notDone(String message) {
        return new CommandFailure(ExitCode.SOFTWARE, message);
    }

    /** The usage or the input is wrong. */
    public static CommandFailure badInput(String message) {
        return new CommandFailure(ExitCode.USAGE, message);
    }

    /** Whether standard output's reader has had enough, as head has, which is no failure. */
    public boolean isBrokenPipe() {
        return String.valueOf(getMessage()).endsWith("standard output: Broken pipe");
    }

    public int exitStatus() {
        return exitStatus;
    }
}
