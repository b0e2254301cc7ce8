package dev.gyre.internal.cli.bag;

import dev.gyre.internal.cli.common.CommandFailure;
import picocli.CommandLine.Command;

/** The parent of the commands that work on bags with no network. */
@Command(
        name = "bag",
        description = "Look into bags and convert them, with no network.",
        subcommands = {BagInfoCommand.class, CatCommand.class, BagConvertCommand.class},
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre bag info run.mcap",
            "  gyre bag cat run.mcap /imu",
            "  gyre bag convert killed.mcap -o repaired.mcap",
        })
public final class BagCommand implements Runnable {
    BagCommand() {}

    @Override
    public void run() {
        throw CommandFailure.badInput("bag needs a command: info, cat or convert; see 'gyre bag --help'");
    }
}
