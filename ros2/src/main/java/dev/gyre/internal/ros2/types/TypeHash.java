package dev.gyre.internal.ros2.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.ros2.type_description_interfaces.msg.Field;
import dev.gyre.ros2.type_description_interfaces.msg.IndividualTypeDescription;
import dev.gyre.ros2.type_description_interfaces.msg.TypeDescription;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** RIHS01: the SHA-256 of a description as JSON, in which the order of keys and every space count. */
public final class TypeHash {
    private TypeHash() {}

    public static String of(TypeDescription description) {
        String json = "{\"type_description\": " + message(description.typeDescription)
                + ", \"referenced_type_descriptions\": "
                + list(description.referencedTypeDescriptions, TypeHash::message) + "}";
        try {
            return "RIHS01_"
                    + HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(json.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    // Names are identifiers, so nothing needs escaping.
    private static String message(IndividualTypeDescription message) {
        return "{\"type_name\": \"" + message.typeName + "\", \"fields\": " + list(message.fields, TypeHash::field)
                + "}";
    }

    private static String field(Field field) {
        return "{\"name\": \"" + field.name
                + "\", \"type\": {\"type_id\": " + Byte.toUnsignedInt(field.type.typeId)
                + ", \"capacity\": " + field.type.capacity
                + ", \"string_capacity\": " + field.type.stringCapacity
                + ", \"nested_type_name\": \"" + field.type.nestedTypeName + "\"}}";
    }

    private static <E> String list(List<E> elements, Function<E, String> json) {
        return elements.stream().map(json).collect(Collectors.joining(", ", "[", "]"));
    }
}
