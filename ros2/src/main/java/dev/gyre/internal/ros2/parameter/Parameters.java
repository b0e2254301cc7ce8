package dev.gyre.internal.ros2.parameter;

import dev.gyre.internal.metrics.Log;
import dev.gyre.ros2.NodeParameter;
import dev.gyre.ros2.ParameterRules;
import dev.gyre.ros2.rcl_interfaces.msg.Parameter;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterEvent;
import dev.gyre.ros2.rcl_interfaces.msg.SetParametersResult;
import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One node's parameters. Changes are made, and told to {@code /parameter_events}, one at a time. */
public final class Parameters {
    private final SortedMap<String, Declared<?>> declared = new TreeMap<>();
    private final String node;
    private final Map<String, Object> overrides;
    private final Consumer<ParameterEvent> events;
    private final System.Logger logger;

    public Parameters(
            String node, Map<String, Object> overrides, Consumer<ParameterEvent> events, System.Logger logger) {
        this.node = node;
        this.overrides = overrides;
        this.events = events;
        this.logger = logger;
    }

    public synchronized <T> NodeParameter<T> declare(String name, T defaultValue, ParameterRules rules) {
        if (name.isEmpty() || declared.containsKey(name)) {
            throw new IllegalArgumentException(
                    name.isEmpty() ? "A parameter needs a name" : "Parameter " + name + " is declared already");
        }
        var parameter = new Declared<>(this, name, defaultValue, rules);
        Object first = overrides.getOrDefault(name, defaultValue);
        parameter.objectTo(first).ifPresent(reason -> {
            throw new IllegalArgumentException(
                    reason + (overrides.containsKey(name) ? ": check the arguments of " + node : ""));
        });
        parameter.store(first);
        declared.put(name, parameter);

        ParameterEvent event = newEvent();
        event.newParameters.add(toMessage(name, first));
        events.accept(event);
        return parameter;
    }

    synchronized List<String> names() {
        return List.copyOf(declared.keySet());
    }

    synchronized Optional<Declared<?>> find(String name) {
        return Optional.ofNullable(declared.get(name));
    }

    /** Changes all or none, and says why if none. A listener that throws undoes nothing, and stops no other. */
    Optional<String> set(Map<String, ?> values, Consumer<RuntimeException> onListenerFailure) {
        synchronized (this) {
            Optional<String> objection = values.entrySet().stream()
                    .flatMap(value -> objectTo(value.getKey(), value.getValue()).stream())
                    .findFirst();
            if (objection.isPresent()) {
                return objection;
            }
            ParameterEvent event = newEvent();
            values.forEach((name, value) -> {
                find(name).orElseThrow().change(value);
                event.changedParameters.add(toMessage(name, value));
            });
            events.accept(event);
        }
        for (String name : values.keySet()) {
            find(name).orElseThrow().listeners.tell(onListenerFailure, e -> logListenerFailure(List.of(name), e));
        }
        return Optional.empty();
    }

    /** Sets for another node. That must get its answer, and must not end this node's spin, whatever the program throws. */
    SetParametersResult setForPeer(Map<String, ?> values) {
        var result = new SetParametersResult();
        try {
            Optional<String> objection = set(values, failure -> {
                logListenerFailure(values.keySet(), failure);
                result.reason = "The value is set, but a listener failed: " + describe(failure);
            });
            result.successful = objection.isEmpty();
            objection.ifPresent(reason -> result.reason = reason);
        } catch (RuntimeException e) {
            logger.log(Level.ERROR, "Checking a new value of " + String.join(", ", values.keySet()) + " failed", e);
            result.reason = "The value could not be checked: " + describe(e);
        }
        return result;
    }

    private void logListenerFailure(Collection<String> names, RuntimeException failure) {
        logger.log(Level.ERROR, "A listener failed after a change of " + String.join(", ", names), failure);
    }

    /** A string on the wire cannot hold a NUL. */
    private static String describe(RuntimeException failure) {
        return Log.printable(failure.toString());
    }

    private Optional<String> objectTo(String name, Object value) {
        Declared<?> parameter = declared.get(name);
        return parameter == null ? Optional.of(node + " has no parameter " + name) : parameter.objectToChange(value);
    }

    private ParameterEvent newEvent() {
        var event = new ParameterEvent();
        event.node = node;
        return event;
    }

    private static Parameter toMessage(String name, Object value) {
        var message = new Parameter();
        message.name = name;
        message.value = ValueKind.toMessage(value);
        return message;
    }
}
