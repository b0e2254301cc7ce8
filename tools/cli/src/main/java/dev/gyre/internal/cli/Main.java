package dev.gyre.internal.cli;

import dev.gyre.GyreException;
import dev.gyre.internal.cli.action.ActionCommand;
import dev.gyre.internal.cli.bag.BagCommand;
import dev.gyre.internal.cli.bag.PlayCommand;
import dev.gyre.internal.cli.bag.RecordCommand;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Messages;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.demo.DemoCommand;
import dev.gyre.internal.cli.doctor.DoctorCommand;
import dev.gyre.internal.cli.gen.GenCommand;
import dev.gyre.internal.cli.param.ParamCommand;
import dev.gyre.internal.cli.perf.PerfCommand;
import dev.gyre.internal.cli.shapes.ShapesCommand;
import dev.gyre.internal.cli.tf.TfCommand;
import dev.gyre.internal.cli.top.TopCommand;
import dev.gyre.internal.cli.watch.CallCommand;
import dev.gyre.internal.cli.watch.EchoCommand;
import dev.gyre.internal.cli.watch.HzCommand;
import dev.gyre.internal.cli.watch.InfoCommand;
import dev.gyre.internal.cli.watch.LsCommand;
import dev.gyre.internal.cli.watch.PubCommand;
import dev.gyre.internal.cli.watch.TypeCommand;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The gyre command. */
@Command(
        name = "gyre",
        description = "Tools for DDS, built on the Gyre engine.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpAutoWidth = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  gyre demo           see it work",
            "  gyre ls             what is on the network",
            "  gyre doctor         why no data arrives",
            "  gyre help echo      the options of a command, with examples"
        },
        subcommands = {
            DoctorCommand.class,
            LsCommand.class,
            InfoCommand.class,
            TypeCommand.class,
            EchoCommand.class,
            PubCommand.class,
            HzCommand.class,
            CallCommand.class,
            TfCommand.class,
            TopCommand.class,
            ParamCommand.class,
            ActionCommand.class,
            RecordCommand.class,
            PlayCommand.class,
            BagCommand.class,
            DemoCommand.class,
            PerfCommand.class,
            GenCommand.class,
            ShapesCommand.class,
            CompletionCommand.class,
            Main.Help.class
        })
public final class Main implements Runnable {
    private Main() {}

    public static void main(String[] args) {
        Shutdown.exitAfter(() -> commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setColorScheme(CommandLine.Help.defaultColorScheme(Terminal.HAS_COLOUR ? Ansi.ON : Ansi.OFF))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, _) -> reportUsage(e))
                .setExecutionExceptionHandler((e, _, _) -> reportFailure(e));
    }

    /** With no command, it says which there are. */
    @Override
    public void run() {
        commandLine().usage(System.out);
    }

    private static int reportUsage(ParameterException e) {
        String command = e.getCommandLine().getCommandSpec().qualifiedName();
        Messages.print("%s; see '%s --help'".formatted(e.getMessage(), command));
        return ExitCode.USAGE;
    }

    private static int reportFailure(Exception e) {
        boolean isExplained = e instanceof CommandFailure || e instanceof GyreException;
        Messages.print(isExplained ? String.valueOf(e.getMessage()) : Messages.describe(e));
        return e instanceof CommandFailure failure ? failure.exitStatus() : ExitCode.SOFTWARE;
    }

    @Command(
            name = "help",
            description = "Show the options of a command, with examples.",
            footerHeading = "%nExamples:%n",
            footer = {"  gyre help top"})
    static final class Help implements Runnable {
        @Parameters(arity = "0..1", paramLabel = "COMMAND", description = "Default: list the commands.")
        private String name = "";

        @Override
        public void run() {
            CommandLine root = commandLine();
            CommandLine command = name.isEmpty() ? root : root.getSubcommands().get(name);
            if (command == null) {
                throw CommandFailure.badInput("there is no command '%s'; see 'gyre --help'".formatted(name));
            }
            command.usage(System.out);
        }
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"gyre " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
