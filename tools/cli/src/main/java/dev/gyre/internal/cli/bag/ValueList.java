package dev.gyre.internal.cli.bag;

import java.io.File;
import java.util.List;
import java.util.Stack;
import java.util.regex.Pattern;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Takes an option's values, separated by spaces or commas. They end at the next option, or at the bag's own path. */
final class ValueList implements IParameterConsumer {
    /** Any comma but one in a regular expression's {1,2}. */
    private static final Pattern COMMA = Pattern.compile(",(?!\\d*})");

    @Override
    @SuppressWarnings("JdkObsolete") // picocli's interface has the Stack.
    public void consumeParameters(Stack<String> arguments, ArgSpec option, CommandSpec command) {
        boolean hasBag = !command.positionalParameters()
                .getFirst()
                .originalStringValues()
                .isEmpty();
        List<String> values = option.getValue();
        int before = values.size();
        while (!arguments.isEmpty()
                && !arguments.peek().startsWith("-")
                && (hasBag || values.size() == before || !isBag(arguments))) {
            COMMA.splitAsStream(arguments.pop())
                    .filter(value -> !value.isEmpty())
                    .forEach(values::add);
        }
        if (values.size() == before) {
            throw new ParameterException(
                    command.commandLine(), "Missing a value for " + ((OptionSpec) option).longestName());
        }
    }

    private static boolean isBag(List<String> arguments) {
        return arguments.size() == 1 || new File(arguments.getLast()).exists();
    }
}
