package dev.gyre.internal.ros2.names;

import dev.gyre.internal.ros2.names.RemapRule.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The {@code --ros-args} of a command line. It does not change once it is parsed. */
public final class Arguments {
    private static final String SECTION_START = "--ros-args";
    private static final String SECTION_END = "--";

    /** The first that matches wins. */
    private final List<RemapRule> remapRules = new ArrayList<>();

    /** The last that matches wins. */
    private final List<ParameterSetting> parameterSettings = new ArrayList<>();

    private final LogLevels logLevels = new LogLevels();
    private final List<String> remaining = new ArrayList<>();
    private Optional<String> enclave = Optional.empty();
    private Optional<Boolean> logsToRosout = Optional.empty();
    private Optional<Boolean> logsToConsole = Optional.empty();

    private Arguments() {}

    /** Reads a whole command line and its parameter files. Throws {@link IllegalArgumentException} for bad ones. */
    public static Arguments parse(List<String> args) {
        Arguments parsed = new Arguments();
        boolean inSection = false;
        for (Iterator<String> rest = args.iterator(); rest.hasNext(); ) {
            String argument = rest.next();
            if (argument.equals(SECTION_START)) {
                inSection = true;
            } else if (!inSection) {
                parsed.remaining.add(argument);
            } else if (argument.equals(SECTION_END)) {
                inSection = false;
            } else {
                parsed.readFlag(argument, rest);
            }
        }
        return parsed;
    }

    private void readFlag(String flag, Iterator<String> rest) {
        switch (flag) {
            case "-r", "--remap" -> readOperand(flag, rest, rule -> remapRules.add(RemapRule.parse(rule)));
            case "-p", "--param" ->
                readOperand(flag, rest, setting -> parameterSettings.add(ParameterSetting.parse(setting)));
            case "--params-file" ->
                readOperand(flag, rest, file -> parameterSettings.addAll(ParameterFile.read(Path.of(file))));
            case "-e", "--enclave" -> readOperand(flag, rest, this::setEnclave);
            case "--log-level" -> readOperand(flag, rest, logLevels::set);
            case "--enable-rosout-logs" -> logsToRosout = Optional.of(true);
            case "--disable-rosout-logs" -> logsToRosout = Optional.of(false);
            case "--enable-stdout-logs" -> logsToConsole = Optional.of(true);
            case "--disable-stdout-logs" -> logsToConsole = Optional.of(false);
            // These configure ROS's own logging library, which a Java node does not have.
            case "--log-config-file", "--log-file-name" -> readOperand(flag, rest, _ -> {});
            case "--enable-external-lib-logs", "--disable-external-lib-logs" -> {}
            default ->
                throw Refusals.refusal("Unknown ROS argument '%s': %s"
                        .formatted(
                                flag,
                                flag.contains(":=")
                                        ? "put -r before a remapping rule, and -p before a parameter"
                                        : "end the ROS arguments with -- before the program's own"));
        }
    }

    private static void readOperand(String flag, Iterator<String> rest, Consumer<String> reader) {
        if (!rest.hasNext()) {
            throw Refusals.refusal(flag + " needs a value after it");
        }
        String operand = rest.next();
        try {
            reader.accept(operand);
        } catch (IllegalArgumentException e) {
            throw Refusals.within(flag + " " + operand, e);
        }
    }

    private void setEnclave(String name) {
        NameRules.ENCLAVE.check(name);
        enclave = Optional.of(name);
    }

    /** Joins these, a node's own arguments, with the process's. These take precedence. */
    public Arguments over(Arguments global) {
        Arguments joined = new Arguments();
        joined.remapRules.addAll(remapRules);
        joined.remapRules.addAll(global.remapRules);
        for (Arguments layer : List.of(global, this)) {
            joined.parameterSettings.addAll(layer.parameterSettings);
            joined.logLevels.setAll(layer.logLevels);
            joined.remaining.addAll(layer.remaining);
        }
        joined.enclave = enclave.or(() -> global.enclave);
        joined.logsToRosout = logsToRosout.or(() -> global.logsToRosout);
        joined.logsToConsole = logsToConsole.or(() -> global.logsToConsole);
        return joined;
    }

    /** What a node is called after remapping. The name changes first, so rules for the namespace see the new one. */
    public NodeName nodeName(String name, String namespace) {
        NodeName given = new NodeName(namespace.startsWith("/") ? namespace : "/" + namespace, name);
        String newName = replacement(Kind.NODE_NAME, name).orElse(name);
        return new NodeName(replacement(Kind.NAMESPACE, newName).orElse(given.namespace()), newName);
    }

    /** The full name of a node's topic, after remapping. */
    public String topic(String name, NodeName node) {
        return resolve(Kind.TOPIC, name, node);
    }

    /** The full name of a node's service, after remapping. */
    public String service(String name, NodeName node) {
        return resolve(Kind.SERVICE, name, node);
    }

    private String resolve(Kind kind, String name, NodeName node) {
        String expanded = Names.expandUnchecked(name, node);
        String remapped = rules(kind, node.name())
                .filter(rule -> Names.expandUnchecked(rule.from(), node).equals(expanded))
                .map(RemapRule::to)
                .findFirst()
                .orElse(name);
        return Names.expand(remapped, node);
    }

    private Optional<String> replacement(Kind kind, String nodeName) {
        return rules(kind, nodeName).map(RemapRule::to).findFirst();
    }

    private Stream<RemapRule> rules(Kind kind, String nodeName) {
        return remapRules.stream().filter(rule -> rule.appliesTo(kind, nodeName));
    }

    /**
     * The values given for a node's parameters: each a Boolean, Long, Double or String, or an array of byte, boolean,
     * long, double or String. Arrays are shared between calls, so copy one before changing it.
     */
    public Map<String, Object> parameters(NodeName node) {
        Map<String, ParameterSetting> latest = new LinkedHashMap<>();
        for (ParameterSetting setting : parameterSettings) {
            if (setting.nodes().matches(node)) {
                latest.put(setting.name(), setting);
            }
        }
        Map<String, Object> values = new LinkedHashMap<>();
        latest.forEach((name, setting) -> values.put(name, setting.typedValue()));
        return Collections.unmodifiableMap(values);
    }

    public String enclave() {
        return enclave.orElse("/");
    }

    /** The level given for this logger, else for its nearest ancestor, else for all. */
    public Optional<System.Logger.Level> logLevel(String loggerName) {
        return logLevels.of(loggerName);
    }

    public boolean logsToRosout() {
        return logsToRosout.orElse(true);
    }

    public boolean logsToConsole() {
        return logsToConsole.orElse(true);
    }

    /** The program's own arguments: those outside every ROS section. */
    public List<String> remaining() {
        return List.copyOf(remaining);
    }
}
