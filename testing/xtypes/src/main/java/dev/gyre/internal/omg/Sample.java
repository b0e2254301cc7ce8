package dev.gyre.internal.omg;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gyre.cdr.Float128;
import dev.gyre.cdr.dynamic.DynamicType;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values in a data file, as the objects that a {@link DynamicType} reads and writes. */
record Sample(DynamicType type, Map<String, Object> members) {
    static Sample empty(DynamicType type) {
        return new Sample(type, Map.of());
    }

    static Sample fromJson(Path file, DynamicType type) throws IOException {
        return new Sample(type, members(new ObjectMapper().readValue(file.toFile(), Object.class), type));
    }

    static Sample fromXml(Path file, DynamicType type) throws IOException {
        return new Sample(type, members(tree(Xml.read(file)), type));
    }

    /** Whether a received sample has these values, and the defaults of all that the file leaves out. */
    boolean isSameAs(Map<String, Object> received) {
        Map<String, Object> whole = type.dataType().copyOf(type.dataType().viewOf(members));
        // The first test does not pass through Gyre's encoder, and so cannot share a mistake with the writer.
        return contains(received, members) && contains(received, whole) && contains(whole, received);
    }

    private static boolean contains(@Nullable Object whole, Object part) {
        if (whole instanceof Map<?, ?> all && part instanceof Map<?, ?> some) {
            return some.entrySet().stream().allMatch(entry -> contains(all.get(entry.getKey()), entry.getValue()));
        }
        if (whole instanceof List<?> one && part instanceof List<?> other) {
            return one.size() == other.size()
                    && IntStream.range(0, one.size()).allMatch(i -> contains(one.get(i), other.get(i)));
        }
        return Objects.deepEquals(whole, part);
    }

    /** The maps, lists and texts that JSON would give. */
    private static Object tree(Xml xml) {
        if (xml.children().isEmpty()) {
            return xml.text();
        }
        if (xml.children().equals(xml.children("item"))) {
            return xml.children().stream().map(Sample::tree).toList();
        }
        Map<String, Object> members = new LinkedHashMap<>();
        xml.children().forEach(child -> members.put(child.tag(), tree(child)));
        return members;
    }

    private static Map<String, Object> members(Object tree, DynamicType type) {
        Map<String, Object> members = new LinkedHashMap<>();
        Map<?, ?> given = tree instanceof Map<?, ?> map ? map : empty(Map.of(), tree, type);
        given.forEach((name, value) -> {
            DynamicType.Member member = type.members().stream()
                    .filter(each -> each.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(type + " has no member " + name));
            if (value != null) {
                members.put(member.name(), convert(value, member.type()));
            }
        });
        return members;
    }

    private static Object convert(Object tree, DynamicType type) {
        String text = tree.toString();
        String word = text.strip();
        return switch (type.kind()) {
            case STRUCTURE, UNION, BITSET -> members(tree, type);
            case SEQUENCE, ARRAY -> elements(tree instanceof List<?> list ? list : empty(List.of(), tree, type), type);
            case STRING8, STRING16 -> text;
            case CHAR8, CHAR16 ->
                text.length() == 1 ? text.charAt(0) : (char) integer(word).intValueExact();
            case BOOLEAN ->
                word.equals("true") || (!word.equals("false") && integer(word).signum() != 0);
            case BYTE, INT8, UINT8, INT16, UINT16, INT32, UINT32, INT64, UINT64, BITMASK ->
                integer(word).longValue();
            case FLOAT32 -> Float.valueOf(word);
            case FLOAT64 -> Double.valueOf(word);
            // In hexadecimal it is the bits.
            case FLOAT128 ->
                word.startsWith("0x")
                        ? Float128.ofBits(
                                integer(word).shiftRight(Long.SIZE).longValue(),
                                integer(word).longValue())
                        : Float128.of(Double.parseDouble(word));
            case ENUM ->
                type.literals().entrySet().stream()
                        .filter(literal -> literal.getKey().equals(word)
                                || literal.getValue().toString().equals(word))
                        .findFirst()
                        .orElseThrow(() -> unsuited(tree, type))
                        .getKey();
            case MAP -> throw unsuited(tree, type);
        };
    }

    private static Object elements(List<?> given, DynamicType type) {
        DynamicType element = type.elementType();
        Stream<?> flat = given.stream();
        // An array's rows may be lists of their own.
        for (int i = 1; i < type.dimensions().size(); i++) {
            flat = flat.flatMap(row -> row instanceof List<?> list ? list.stream() : Stream.of(row));
        }
        List<Object> elements = flat.map(each -> convert(each, element)).toList();
        return switch (element.kind()) {
            case BYTE, INT8, UINT8 -> {
                byte[] bytes = new byte[elements.size()];
                for (int i = 0; i < bytes.length; i++) {
                    bytes[i] = ((Long) elements.get(i)).byteValue();
                }
                yield bytes;
            }
            default -> elements;
        };
    }

    private static BigInteger integer(String word) {
        return word.startsWith("0x") ? new BigInteger(word.substring(2), 16) : new BigInteger(word);
    }

    /** In XML an empty struct or collection looks like an empty text. */
    private static <T> T empty(T value, Object tree, DynamicType type) {
        if (tree instanceof String text && text.isBlank()) {
            return value;
        }
        throw unsuited(tree, type);
    }

    private static IllegalArgumentException unsuited(Object tree, DynamicType type) {
        return new IllegalArgumentException(tree + " is not a value of " + type);
    }
}
