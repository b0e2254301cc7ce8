package dev.gyre.internal.ros2.parameter;

import dev.gyre.ros2.rcl_interfaces.msg.ParameterType;
import dev.gyre.ros2.rcl_interfaces.msg.ParameterValue;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The nine types of parameter, and their values as messages. */
@SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
enum ValueKind {
    BOOL(ParameterType.PARAMETER_BOOL, Boolean.class, m -> m.boolValue, (m, v) -> m.boolValue = v),
    INTEGER(ParameterType.PARAMETER_INTEGER, Long.class, m -> m.integerValue, (m, v) -> m.integerValue = v),
    DOUBLE(ParameterType.PARAMETER_DOUBLE, Double.class, m -> m.doubleValue, (m, v) -> m.doubleValue = v),
    STRING(ParameterType.PARAMETER_STRING, String.class, m -> m.stringValue, (m, v) -> m.stringValue = v),
    BYTE_ARRAY(ParameterType.PARAMETER_BYTE_ARRAY, byte[].class, m -> m.byteArrayValue, (m, v) -> m.byteArrayValue = v),
    BOOL_ARRAY(
            ParameterType.PARAMETER_BOOL_ARRAY, boolean[].class, m -> m.boolArrayValue, (m, v) -> m.boolArrayValue = v),
    INTEGER_ARRAY(
            ParameterType.PARAMETER_INTEGER_ARRAY,
            long[].class,
            m -> m.integerArrayValue,
            (m, v) -> m.integerArrayValue = v),
    DOUBLE_ARRAY(
            ParameterType.PARAMETER_DOUBLE_ARRAY,
            double[].class,
            m -> m.doubleArrayValue,
            (m, v) -> m.doubleArrayValue = v),
    STRING_ARRAY(
            ParameterType.PARAMETER_STRING_ARRAY,
            String[].class,
            m -> m.stringArrayValue.toArray(String[]::new),
            (m, v) -> m.stringArrayValue = List.of(v));

    final byte number;

    private final Class<?> javaType;
    private final Function<ParameterValue, ?> read;
    private final BiConsumer<ParameterValue, Object> write;

    <T> ValueKind(
            byte number, Class<T> javaType, Function<ParameterValue, T> read, BiConsumer<ParameterValue, T> write) {
        this.number = number;
        this.javaType = javaType;
        this.read = read;
        this.write = (message, value) -> write.accept(message, javaType.cast(value));
    }

    static ValueKind of(Object value) {
        return ofClass(value.getClass());
    }

    static ValueKind ofClass(Class<?> type) {
        return Stream.of(values())
                .filter(kind -> kind.javaType.equals(type))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "A parameter cannot be of type %s: use Boolean, Long, Double, String or an array"
                                .formatted(type.getSimpleName())));
    }

    /** Empty if the message has no value. */
    static Optional<Object> valueOf(ParameterValue message) {
        return Stream.of(values())
                .filter(kind -> kind.number == message.type)
                .findFirst()
                .map(kind -> kind.read.apply(message));
    }

    static ParameterValue toMessage(Object value) {
        ValueKind kind = of(value);
        var message = new ParameterValue();
        message.type = kind.number;
        kind.write.accept(message, value);
        return message;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
