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
    private static final String USE_SIM_TIME = "use_sim_time";

    private final SortedMap<String, Declared<?>> declared = new TreeMap<>();
    private final String node;
    private final Map<String, Object> overrides;
    private final Consumer<ParameterEvent> events;
    private final System.Logger logger;
    private final Consumer<Boolean> onUseSimTime;

    public Parameters(
            String node,
            Map<String, Object> overrides,
            Consumer<ParameterEvent> events,
            System.Logger logger,
            Consumer<Boolean> onUseSimTime) {
        this.node = node;
        this.overrides = overrides;
        this.events = events;
        this.logger = logger;
        this.onUseSimTime = onUseSimTime;
    }

    /** The number that ROS's messages have for a value's type. */
    public static byte typeOf(Object value) {
        return ValueKind.of(value).number;
    }

    /** Has the node's clock follow {@code use_sim_time}, if the arguments set it. */
    public void applyUseSimTime() {
        if (overrides.containsKey(USE_SIM_TIME)) {
            onUseSimTime.accept((Boolean) find(USE_SIM_TIME).orElseThrow().get());
        }
    }

    public <T> NodeParameter<T> declare(String name, T defaultValue, ParameterRules rules) {
        return name.equals(USE_SIM_TIME) ? useSimTime(defaultValue) : declareNew(name, defaultValue, rules);
    }

    public <T> NodeParameter<T> declareRequired(String name, Class<T> type, ParameterRules rules) {
        ValueKind kind = ValueKind.ofClass(type);
        Object given = overrides.get(name);
        if (given == null) {
            throw new IllegalArgumentException(
                    "%s needs the parameter %s, of type %s: give it with --ros-args -p %s:=VALUE, or in a --params-file"
                            .formatted(node, name, kind, name));
        }
        if (!type.isInstance(given)) {
            throw new IllegalArgumentException("Parameter %s is of type %s, not %s: check the arguments of %s"
                    .formatted(name, kind, ValueKind.of(given), node));
        }
        return declare(name, type.cast(given), rules);
    }

    /** Every node has it, so declaring it gives that one, and may turn it on. */
    @SuppressWarnings("unchecked") // The default is a Boolean.
    private <T> NodeParameter<T> useSimTime(T defaultValue) {
        if (!(defaultValue instanceof Boolean isOn)) {
            throw new IllegalArgumentException("Parameter " + USE_SIM_TIME + " is of type bool in every node");
        }
        var parameter = (Declared<T>) find(USE_SIM_TIME).orElseThrow();
        if (isOn && !overrides.containsKey(USE_SIM_TIME)) {
            parameter.set(defaultValue);
        }
        return parameter;
    }

    private synchronized <T> NodeParameter<T> declareNew(String name, T defaultValue, ParameterRules rules) {
        if (name.isEmpty() || declared.containsKey(name)) {
            throw new IllegalArgumentException(
                    name.isEmpty() ? "A parameter needs a name" : "Parameter " + name + " is declared already");
        }
        Declared<T> parameter = add(name, defaultValue, rules);
        ParameterEvent event = newEvent();
        event.newParameters.add(toMessage(name, parameter.get()));
        events.accept(event);
        return parameter;
    }

    private <T> Declared<T> add(String name, T defaultValue, ParameterRules rules) {
        var parameter = new Declared<>(this, name, defaultValue, rules);
        Object first = overrides.getOrDefault(name, defaultValue);
        parameter.objectTo(first).ifPresent(reason -> {
            throw new IllegalArgumentException(
                    reason + (overrides.containsKey(name) ? ": check the arguments of " + node : ""));
        });
        parameter.store(first);
        declared.put(name, parameter);
        return parameter;
    }

    /** {@code use_sim_time} is made when someone first looks, so that it costs a node's start nothing. */
    private SortedMap<String, Declared<?>> all() {
        if (!declared.containsKey(USE_SIM_TIME)) {
            add(USE_SIM_TIME, false, ParameterRules.none()).onChange(onUseSimTime);
        }
        return declared;
    }

    synchronized List<String> names() {
        return List.copyOf(all().keySet());
    }

    synchronized Optional<Declared<?>> find(String name) {
        return Optional.ofNullable(all().get(name));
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
        Declared<?> parameter = all().get(name);
        return parameter == null ? Optional.of(node + " has no parameter " + name) : parameter.objectToChange(value);
    }

    private ParameterEvent newEvent() {
        var event = new ParameterEvent();
        event.node = node;
        return event;
    }

    static Parameter toMessage(String name, Object value) {
        var message = new Parameter();
        message.name = name;
        message.value = ValueKind.toMessage(value);
        return message;
    }
}
