package dev.gyre.internal.dynamic;

import dev.gyre.internal.cdr.Scalar;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a scalar's bits are in a tree, worked out without the classes under test. */
final class ScalarTrees {
    private ScalarTrees() {}

    static Object of(long raw, Scalar type) {
        long bits = type.widen(raw);
        return switch (type.kind()) {
            case BOOLEAN -> bits != 0;
            case CHAR -> String.valueOf((char) bits);
            case SIGNED -> bits;
            case BITSET -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                type.bitfields().forEach(field -> fields.put(field.name(), of(field.get(bits), (Scalar) field.type())));
                yield fields;
            }
            case UNSIGNED, OCTET, BITMASK -> bits >= 0 ? (Object) bits : new BigInteger(Long.toUnsignedString(bits));
            case FLOAT ->
                type.size() == Float.BYTES
                        ? (Object) Float.intBitsToFloat((int) bits)
                        : (Object) Double.longBitsToDouble(bits);
            case ENUM ->
                type.literals().stream()
                        .filter(literal -> literal.value() == bits)
                        .findFirst()
                        .orElseThrow()
                        .name();
        };
    }
}
