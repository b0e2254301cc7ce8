package dev.gyre.internal.dynamic;

import dev.gyre.cdr.ArrayBuilder;
import dev.gyre.cdr.ListBuilder;
import dev.gyre.cdr.ValueListBuilder;
import dev.gyre.internal.cdr.Field;
import dev.gyre.internal.cdr.Shape;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.agrona.MutableDirectBuffer;

/**
 * Calls a builder's public methods as an application might, with values from a plain object. It skips members, goes back
 * to them, and now and then makes a mistake. The calls depend only on the seed.
 */
final class RandomBuilding {
    private static final int CALLS_FOR_A_MISTAKE = 150;

    private final Random random;

    /** What was called so far. */
    final List<String> calls = new ArrayList<>();

    RandomBuilding(long seed) {
        this.random = new Random(seed);
    }

    void build(Object builder, Object plain, Shape.Aggregate shape) {
        List<Field> fields = shape.fields();
        for (int i = 0; i < fields.size(); i++) {
            if (random.nextInt(4) > 0) {
                set(builder, plain, fields.get(i));
            }
            Field earlier = fields.get(random.nextInt(i + 1));
            if (earlier.shape().isFixed() ? random.nextInt(4) == 0 : errs()) {
                set(builder, plain, earlier);
            }
        }
    }

    private boolean errs() {
        return random.nextInt(CALLS_FOR_A_MISTAKE) == 0;
    }

    private void set(Object builder, Object plain, Field field) {
        Object value = valueOf(plain, field);
        String name = Mirror.camel(field.name());
        if (value == null) {
            return;
        }
        Optional<Method> part = method(builder, name, 0);
        if (part.isPresent() && random.nextBoolean()) {
            fill(call(builder, part.get()), value, field.shape());
            return;
        }
        if (field.shape() instanceof Shape.Aggregate struct && struct.fields().size() > 1 && random.nextBoolean()) {
            Optional<Method> spread = method(builder, name, struct.fields().size());
            if (spread.isPresent()) {
                call(
                        builder,
                        spread.get(),
                        struct.fields().stream()
                                .map(member -> valueOf(value, member))
                                .toArray());
                return;
            }
        }
        call(builder, method(builder, name, 1).orElseThrow(), errs() ? spoiled(value) : value);
    }

    private static Object spoiled(Object value) {
        return switch (value) {
            case String text -> text + "x".repeat(20);
            case Character _ -> '漢';
            case List<?> list -> list.isEmpty() ? list : list.subList(1, list.size());
            default ->
                value.getClass().isArray() ? Array.newInstance(value.getClass().componentType(), 7) : value;
        };
    }

    @SuppressWarnings("unchecked")
    private void fill(Object part, Object value, Shape shape) {
        if (shape.resolved() instanceof Shape.Aggregate aggregate) {
            build(part, value, aggregate);
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, each) -> {
                Object entry = ((ListBuilder<?>) part).add();
                call(entry, method(entry, "key", 1).orElseThrow(), key);
                call(entry, method(entry, "value", 1).orElseThrow(), each);
            });
        } else if (part instanceof ArrayBuilder array) {
            fill(array, value, (Shape.Collection) shape);
        } else {
            List<?> elements = (List<?>) value;
            for (Object element : elements.subList(0, random.nextInt(Math.min(elements.size(), 5) + 1))) {
                calls.add("add");
                if (part instanceof ListBuilder<?> list) {
                    fill(list.add(), element, ((Shape.Collection) shape).element());
                } else {
                    ((ValueListBuilder<Object>) part).add(element);
                }
            }
        }
    }

    private void fill(ArrayBuilder array, Object values, Shape.Collection shape) {
        int length = Array.getLength(values);
        if (random.nextInt(4) == 0) {
            calls.add("buffer");
            MutableDirectBuffer buffer = array.buffer();
            buffer.setMemory(0, shape.isArray() ? buffer.capacity() : Math.min(buffer.capacity(), 16), (byte) 1);
            if (!errs()) {
                array.size(shape.isArray() ? shape.bound() : Math.min(length, 2));
            }
            return;
        }
        Class<?> kind = array.getClass().getInterfaces()[0];
        for (int i = random.nextInt(Math.min(length, 4) + 1); i > 0; i--) {
            int index = random.nextInt(length);
            if (random.nextInt(3) > 0) {
                call(array, method(kind, "set", 2).orElseThrow(), index, Array.get(values, index));
            } else if (i < length / 2 || errs()) {
                call(array, method(kind, "add", 1).orElseThrow(), Array.get(values, index));
            }
        }
    }

    /** Null for a member that is absent, or a branch that is not selected. */
    private static Object valueOf(Object plain, Field field) {
        String name = Mirror.camel(field.name());
        try {
            Optional<Method> getter = method(plain, name, 0);
            Optional<Method> has = method(plain, Mirror.camel("has_" + field.name()), 0);
            if (getter.isEmpty()) {
                return plain.getClass().getField(name).get(plain);
            }
            return has.isEmpty() || (boolean) has.get().invoke(plain)
                    ? getter.get().invoke(plain)
                    : null;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name + " is not a member", e);
        }
    }

    private static Optional<Method> method(Object target, String name, int parameters) {
        return Arrays.stream((target instanceof Class<?> type ? type : target.getClass()).getMethods())
                .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
                .filter(method -> !Arrays.toString(method.getParameterTypes()).contains("TextView"))
                .findFirst();
    }

    private Object call(Object target, Method method, Object... arguments) {
        calls.add(method.getName());
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw (RuntimeException) e.getCause();
        } catch (IllegalAccessException e) {
            throw new LinkageError(method + " is not public", e);
        }
    }
}
