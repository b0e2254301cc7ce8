package dev.gyre.internal.cli.action;

import dev.gyre.internal.cli.common.CommandFailure;
import picocli.CommandLine.Command;

/** The parent of the commands for actions. */
@Command(
        name = "action",
        description = "Send a goal to a ROS action, or cancel goals.",
        subcommands = {SendCommand.class, CancelCommand.class},
        footerHeading = "%nExamples:%n",
        footer = {"  gyre action send /fibonacci 'order: 10' --feedback", "  gyre action cancel /fibonacci"})
public final class ActionCommand implements Runnable {
    ActionCommand() {}

    @Override
    public void run() {
        throw CommandFailure.badInput("action needs a command, send or cancel; see 'gyre action --help'");
    }
}
