package dev.gyre.internal.cli.tf;

import dev.gyre.internal.cli.common.CommandFailure;
import picocli.CommandLine.Command;

/** The parent of the commands for transforms. */
@Command(
        name = "tf",
        description = "Show the transforms between ROS's coordinate frames.",
        subcommands = {TfEchoCommand.class, TfTreeCommand.class},
        footerHeading = "%nExamples:%n",
        footer = {"  gyre tf tree", "  gyre tf echo map base_link", "  gyre tf echo base_link laser --once --json"})
public final class TfCommand implements Runnable {
    TfCommand() {}

    @Override
    public void run() {
        throw CommandFailure.badInput("tf needs a command, echo or tree; see 'gyre tf --help'");
    }
}
