package dev.gyre.internal.ros2.types;

import static dev.gyre.internal.ros2.types.FieldTypes.ARRAY;
import static dev.gyre.internal.ros2.types.FieldTypes.BOUNDED_SEQUENCE;
import static dev.gyre.internal.ros2.types.FieldTypes.UNBOUNDED_SEQUENCE;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_BOOLEAN;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_BOUNDED_STRING;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_BOUNDED_WSTRING;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_BYTE;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_CHAR;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_DOUBLE;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_FLOAT;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_INT8;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_NESTED_TYPE;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_STRING;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_UINT8;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_WCHAR;
import static dev.gyre.ros2.type_description_interfaces.msg.FieldType.FIELD_TYPE_WSTRING;

import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.ros2.type_description_interfaces.msg.Field;
import dev.gyre.ros2.type_description_interfaces.msg.FieldType;
import java.util.List;
import java.util.stream.Collectors;

/** Describes one field of a ROS message. */
final class FieldDescriptions {
    private FieldDescriptions() {}

    static Field of(dev.gyre.internal.cdr.Field member) {
        Field field = new Field();
        field.name = member.name();
        field.type = typeOf(member.shape());
        field.defaultValue = member.defaults().isEmpty() ? "" : defaultOf(member.shape(), member.defaults());
        return field;
    }

    static Field nested(String name, String typeName) {
        Field field = new Field();
        field.name = name;
        field.type = withId(FIELD_TYPE_NESTED_TYPE);
        field.type.nestedTypeName = typeName;
        return field;
    }

    /** A sequence of at most one. */
    static Field nestedUpToOne(String name, String typeName) {
        Field field = nested(name, typeName);
        field.type.typeId = (byte) (FIELD_TYPE_NESTED_TYPE + BOUNDED_SEQUENCE);
        field.type.capacity = 1;
        return field;
    }

    static Shape elementOf(Shape shape) {
        return shape instanceof Shape.Collection collection ? collection.element() : shape;
    }

    private static FieldType typeOf(Shape shape) {
        return switch (shape) {
            case Scalar scalar -> withId(idOf(scalar));
            case Shape.Text text
            when text.bound() == Schema.UNBOUNDED -> withId(text.wide() ? FIELD_TYPE_WSTRING : FIELD_TYPE_STRING);
            case Shape.Text text -> {
                FieldType type = withId(text.wide() ? FIELD_TYPE_BOUNDED_WSTRING : FIELD_TYPE_BOUNDED_STRING);
                type.stringCapacity = text.bound();
                yield type;
            }
            case Shape.Reference _ -> throw new IllegalArgumentException("ROS has no recursive types");
            case Shape.Aggregate nested -> {
                FieldType type = withId(FIELD_TYPE_NESTED_TYPE);
                type.nestedTypeName = TypeDescriptions.rosName(nested.name());
                yield type;
            }
            case Shape.Collection collection -> {
                FieldType type = typeOf(collection.element());
                boolean bounded = collection.bound() != Schema.UNBOUNDED;
                int kind = collection.isArray() ? ARRAY : bounded ? BOUNDED_SEQUENCE : UNBOUNDED_SEQUENCE;
                type.typeId = (byte) (type.typeId + kind);
                type.capacity = bounded ? collection.bound() : 0;
                yield type;
            }
        };
    }

    private static FieldType withId(int id) {
        FieldType type = new FieldType();
        type.typeId = (byte) id;
        return type;
    }

    private static int idOf(Scalar scalar) {
        // The integers' ids alternate between signed and unsigned, by rising width.
        int wider = 2 * Integer.numberOfTrailingZeros(scalar.size());
        return switch (scalar.kind()) {
            case BOOLEAN -> FIELD_TYPE_BOOLEAN;
            case CHAR -> scalar.size() == Byte.BYTES ? FIELD_TYPE_CHAR : FIELD_TYPE_WCHAR;
            case OCTET -> FIELD_TYPE_BYTE;
            case SIGNED -> FIELD_TYPE_INT8 + wider;
            case UNSIGNED -> FIELD_TYPE_UINT8 + wider;
            case FLOAT -> scalar.size() == Float.BYTES ? FIELD_TYPE_FLOAT : FIELD_TYPE_DOUBLE;
            case ENUM, BITMASK, BITSET -> throw new IllegalArgumentException("ROS has no " + scalar.kind());
        };
    }

    /** ROS spells defaults as Python prints them. They are not hashed. */
    private static String defaultOf(Shape shape, List<Object> values) {
        if (!(shape instanceof Shape.Collection collection)) {
            return literal(shape, values.getFirst());
        }
        String quote = collection.element() instanceof Shape.Text ? "'" : "";
        return values.stream()
                .map(value -> quote + literal(collection.element(), value) + quote)
                .collect(Collectors.joining(", ", "(", values.size() == 1 ? ",)" : ")"));
    }

    private static String literal(Shape shape, Object value) {
        if (!(shape instanceof Scalar scalar) || scalar.kind() == Scalar.Kind.FLOAT) {
            return value.toString();
        }
        long number = scalar.widen(scalar.defaultBits(List.of(value), 0));
        return switch (scalar.kind()) {
            case BOOLEAN -> number == 0 ? "False" : "True";
            case SIGNED -> Long.toString(number);
            default -> Long.toUnsignedString(number);
        };
    }
}
