package dev.gyre.internal.xtypes.dynamic;

import dev.gyre.cdr.Float128;
import dev.gyre.cdr.dynamic.DynamicBuilder;
import dev.gyre.cdr.spi.ValueWriter;
import dev.gyre.internal.cdr.ArrayWriter;
import dev.gyre.internal.xtypes.Primitive;
import dev.gyre.internal.xtypes.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes the objects that {@link PlainValues} makes, through the interpreter. */
record BuilderNode(GraphType type, ValueWriter out) implements DynamicBuilder {
    @Override
    public DynamicBuilder set(String member, Object value) {
        int position = type.positionOf(member);
        write(type.typeOf(position), out.member(position), value, type.name() + "." + member);
        return this;
    }

    @Override
    public DynamicBuilder copyFrom(Map<String, ?> members) {
        members(type, out, members, type.name());
        return this;
    }

    private static void write(GraphType type, ValueWriter out, Object value, String path) {
        switch (type.type) {
            case Type.Aggregate _ -> members(type, out, as(Map.class, value, type, path), path);
            case Type.Text _ -> out.putText(as(CharSequence.class, value, type, path));
            case Type.Dictionary _ -> entries(type, out, as(Map.class, value, type, path), path);
            case Type.Collection _ -> elements(type, out, value, path);
            case Primitive.FLOAT128 ->
                out.putFloat128(
                        value instanceof Float128 exact
                                ? exact
                                : Float128.of(
                                        as(Number.class, value, type, path).doubleValue()));
            default -> out.putLong(bits(type, value, path));
        }
    }

    private static void members(GraphType type, ValueWriter out, Map<?, ?> members, String path) {
        inOrder(type, members)
                .forEach((position, value) -> write(
                        type.typeOf(position),
                        out.member(position),
                        value,
                        path + "." + type.members().get(position).name()));
    }

    /** A null stands for a member that is left out. */
    private static SortedMap<Integer, Object> inOrder(GraphType type, Map<?, ?> members) {
        SortedMap<Integer, Object> byPosition = new TreeMap<>();
        members.forEach((name, value) -> {
            int position = type.positionOf(String.valueOf(name));
            if (value != null) {
                byPosition.put(position, value);
            }
        });
        return byPosition;
    }

    private static void entries(GraphType type, ValueWriter out, Map<?, ?> entries, String path) {
        out.putList(List.copyOf(entries.entrySet()), (entry, each) -> {
            write(type.keyType(), entry.member(0), each.getKey(), path + "[key]");
            write(type.elementType(), entry.member(1), each.getValue(), path + "[" + each.getKey() + "]");
        });
    }

    private static void elements(GraphType type, ValueWriter out, Object value, String path) {
        GraphType element = type.elementType();
        if (value instanceof byte[] bytes && PlainValues.isOfBytes(type)) {
            checkLength(type, bytes.length, path);
            for (int i = 0; i < bytes.length; i++) {
                ((ArrayWriter) out).setBits(i, bytes[i]);
            }
            return;
        }
        List<?> list = as(List.class, value, type, path);
        checkLength(type, list.size(), path);
        if (out instanceof ArrayWriter array) {
            for (int i = 0; i < list.size(); i++) {
                array.setBits(i, bits(element, list.get(i), path + "[]"));
            }
        } else {
            out.putList(
                    IntStream.range(0, list.size()).boxed().toList(),
                    (each, i) -> write(element, each, list.get(i), path + "[" + i + "]"));
        }
    }

    private static void checkLength(GraphType type, int length, String path) {
        if (type.type instanceof Type.Array && type.dimensions().stream().reduce(1L, (a, b) -> a * b) != length) {
            throw new IllegalArgumentException("%s is %s, and cannot have %d elements".formatted(path, type, length));
        }
    }

    private static long bits(GraphType type, Object value, String path) {
        return switch (type.type) {
            case Primitive.BOOLEAN -> as(Boolean.class, value, type, path) ? 1 : 0;
            case Primitive.FLOAT32 -> {
                Number real = as(Number.class, value, type, path);
                if (Float.isInfinite(real.floatValue()) && Double.isFinite(real.doubleValue())) {
                    throw unsuited(value, type, path);
                }
                yield Float.floatToRawIntBits(real.floatValue());
            }
            case Primitive.FLOAT64 ->
                Double.doubleToRawLongBits(as(Number.class, value, type, path).doubleValue());
            case Primitive.CHAR8, Primitive.CHAR16 ->
                checkFits(as(Character.class, value, type, path), (Primitive) type.type, type, path);
            case Primitive integer -> checkFits(integer(type, value, path), integer, type, path);
            case Type.Enumerated flags
            when flags.isBitmask() -> checkFits(integer(type, value, path), flags.holder(), type, path);
            case Type.Enumerated enumerated -> {
                Long number = type.literals()
                        .get(as(CharSequence.class, value, type, path).toString());
                if (number == null) {
                    throw unsuited(value, type, path);
                }
                yield enumerated.bitBound() > Short.SIZE
                        ? number
                        : enumerated.holder().widen(number);
            }
            default -> bitset(type, as(Map.class, value, type, path), path);
        };
    }

    private static long bitset(GraphType type, Map<?, ?> fields, String path) {
        long all = 0;
        for (var entry : inOrder(type, fields).entrySet()) {
            Type.Bitfield field = ((Type.Bitset) type.type).namedFields().get(entry.getKey());
            long bits = bits(type.typeOf(entry.getKey()), entry.getValue(), path + "." + field.name());
            int unused = Long.SIZE - field.bits();
            if (bits != (field.holder().isSigned() ? bits << unused >> unused : bits << unused >>> unused)) {
                throw new IllegalArgumentException(
                        "%s.%s has %d bits, and cannot be %d".formatted(path, field.name(), field.bits(), bits));
            }
            all |= bits << unused >>> unused << field.position();
        }
        return all;
    }

    private static long integer(GraphType type, Object value, String path) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        if (value instanceof Number) {
            throw new IllegalArgumentException(
                    "%s is %s, and takes a Long, an Integer, a Short or a Byte, not the %s %s"
                            .formatted(path, type, value.getClass().getSimpleName(), value));
        }
        throw unsuited(value, type, path);
    }

    private static long checkFits(long value, Primitive holder, GraphType type, String path) {
        if (holder.widen(value) != value) {
            throw unsuited(value, type, path);
        }
        return value;
    }

    private static <T> T as(Class<T> wanted, Object value, GraphType type, String path) {
        if (!wanted.isInstance(value)) {
            throw unsuited(value, type, path);
        }
        return wanted.cast(value);
    }

    private static IllegalArgumentException unsuited(Object value, GraphType type, String path) {
        String shown = value instanceof Map || value instanceof List || value instanceof byte[]
                ? "a " + value.getClass().getSimpleName()
                : Objects.toString(value);
        return new IllegalArgumentException("%s is %s, and cannot be %s".formatted(path, type, shown));
    }
}
