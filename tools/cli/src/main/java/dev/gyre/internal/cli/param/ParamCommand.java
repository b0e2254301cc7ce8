package dev.gyre.internal.cli.param;

import dev.gyre.internal.cli.common.CommandFailure;
import picocli.CommandLine.Command;

/** The parent of the commands for parameters. */
@Command(
        name = "param",
        description = "Read and set the parameters of ROS nodes.",
        subcommands = {
            ListCommand.class,
            GetCommand.class,
            SetCommand.class,
            DescribeCommand.class,
            DumpCommand.class,
            LoadCommand.class
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre param list",
            "  gyre param set /motor speed 1.5",
            "  gyre param dump /motor > motor.yaml",
            "  gyre param load /motor motor.yaml"
        })
public final class ParamCommand implements Runnable {
    ParamCommand() {}

    @Override
    public void run() {
        throw CommandFailure.badInput(
                "param needs a command: list, get, set, describe, dump or load; see 'gyre param --help'");
    }
}
