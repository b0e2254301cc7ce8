package dev.gyre.internal.ros2.parameter;

import dev.gyre.ros2.NodeParameter;
import dev.gyre.ros2.ParameterRules;
import dev.gyre.ros2.rcl_interfaces.msg.FloatingPointRange;
import dev.gyre.ros2.rcl_interfaces.msg.IntegerRange;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterDescriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One parameter, with its rules. */
final class Declared<T> implements NodeParameter<T> {
    private record Constraint<T>(Predicate<? super T> test, String description) {}

    final ValueKind kind;
    final Listeners<T> listeners = new Listeners<>();

    private final List<Constraint<T>> constraints = new CopyOnWriteArrayList<>();
    private final Parameters owner;
    private final String name;
    private final ParameterRules rules;
    private volatile T value;

    Declared(Parameters owner, String name, T defaultValue, ParameterRules rules) {
        this.owner = owner;
        this.name = name;
        this.rules = rules;
        this.kind = ValueKind.of(defaultValue);
        this.value = defaultValue;
        if (!rules.range().isEmpty() && !(defaultValue instanceof Number)) {
            throw new IllegalArgumentException("Parameter " + name + " is no number, and so can have no range");
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public T get() {
        return value;
    }

    @Override
    public void set(T next) {
        List<RuntimeException> failures = new ArrayList<>();
        owner.set(Map.of(name, next), failures::add).ifPresent(reason -> {
            throw new IllegalArgumentException(reason);
        });
        if (!failures.isEmpty()) {
            RuntimeException first = failures.getFirst();
            failures.stream().filter(other -> !other.equals(first)).forEach(first::addSuppressed);
            throw first;
        }
    }

    @Override
    public NodeParameter<T> require(Predicate<? super T> test, String description) {
        if (!test.test(value)) {
            throw new IllegalArgumentException(refusal(description));
        }
        constraints.add(new Constraint<>(test, description));
        return this;
    }

    @Override
    public NodeParameter<T> onChange(Consumer<? super T> listener) {
        listeners.add(listener);
        return this;
    }

    /** Why it cannot be changed to a value. */
    Optional<String> objectToChange(Object next) {
        return rules.isReadOnly() ? Optional.of("Parameter " + name + " is read-only") : objectTo(next);
    }

    Optional<String> objectTo(Object next) {
        if (ValueKind.of(next) != kind) {
            return Optional.of("Parameter %s is of type %s, not %s".formatted(name, kind, ValueKind.of(next)));
        }
        if (next instanceof Number number && !isInRange(number)) {
            return Optional.of("Parameter %s must be from %s to %s, not %s"
                    .formatted(name, rules.range().getFirst(), rules.range().getLast(), number));
        }
        return constraints.stream()
                .filter(constraint -> !constraint.test.test(cast(next)))
                .map(constraint -> refusal(constraint.description))
                .findFirst();
    }

    /** Of a value that it has no objection to. */
    void store(Object next) {
        value = cast(next);
    }

    /** As {@link #store}, and queues the value for the listeners. */
    void change(Object next) {
        store(next);
        listeners.enqueue(cast(next));
    }

    ParameterDescriptor describe() {
        var descriptor = new ParameterDescriptor();
        descriptor.name = name;
        descriptor.type = kind.number;
        descriptor.description = rules.description();
        descriptor.readOnly = rules.isReadOnly();
        descriptor.additionalConstraints =
                constraints.stream().map(Constraint::description).collect(Collectors.joining("; "));
        List<Number> ends = rules.range();
        if (!ends.isEmpty() && kind == ValueKind.INTEGER) {
            var range = new IntegerRange();
            range.fromValue = ends.getFirst().longValue();
            range.toValue = ends.getLast().longValue();
            descriptor.integerRange.add(range);
        } else if (!ends.isEmpty()) {
            var range = new FloatingPointRange();
            range.fromValue = ends.getFirst().doubleValue();
            range.toValue = ends.getLast().doubleValue();
            descriptor.floatingPointRange.add(range);
        }
        return descriptor;
    }

    private boolean isInRange(Number number) {
        if (rules.range().isEmpty()) {
            return true;
        }
        Number from = rules.range().getFirst();
        Number to = rules.range().getLast();
        if (number instanceof Long whole && from instanceof Long) {
            return whole >= from.longValue() && whole <= to.longValue();
        }
        return number.doubleValue() >= from.doubleValue() && number.doubleValue() <= to.doubleValue();
    }

    private String refusal(String constraint) {
        return "Parameter " + name + " does not meet its constraint: " + constraint;
    }

    @SuppressWarnings("unchecked") // Each kind has one class.
    private T cast(Object sameKind) {
        return (T) sameKind;
    }
}
