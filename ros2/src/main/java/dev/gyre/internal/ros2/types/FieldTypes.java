package dev.gyre.internal.ros2.types;

import dev.gyre.ros2.type_description_interfaces.msg.FieldType;
import java.util.List;

/** Takes apart the type of a described field. */
public final class FieldTypes {
    // What each kind of collection adds to its element's type id.
    public static final int SINGLE = 0;
    public static final int ARRAY = 48;
    public static final int BOUNDED_SEQUENCE = 96;
    public static final int UNBOUNDED_SEQUENCE = 144;

    /** By type id. A .msg file has no word for long double or wchar, and its char is a uint8. */
    private static final List<String> WORDS = List.of(
            "",
            "",
            "int8",
            "uint8",
            "int16",
            "uint16",
            "int32",
            "uint32",
            "int64",
            "uint64",
            "float32",
            "float64",
            "long double",
            "char",
            "wchar",
            "bool",
            "byte",
            "string",
            "wstring",
            "string",
            "wstring",
            "string",
            "wstring");

    private FieldTypes() {}

    /** The id of the type, or of its elements. */
    public static int elementOf(FieldType type) {
        return Byte.toUnsignedInt(type.typeId) % ARRAY;
    }

    /** One of this class's constants. */
    public static int collectionOf(FieldType type) {
        return Byte.toUnsignedInt(type.typeId) - elementOf(type);
    }

    /** As a .msg file would, such as {@code string<=8[3]}. */
    public static String spell(FieldType type) {
        String element = isNested(type) ? type.nestedTypeName : WORDS.get(elementOf(type));
        return element
                + (hasBoundedText(type) ? "<=" + type.stringCapacity : "")
                + switch (collectionOf(type)) {
                    case ARRAY -> "[" + type.capacity + "]";
                    case BOUNDED_SEQUENCE -> "[<=" + type.capacity + "]";
                    case UNBOUNDED_SEQUENCE -> "[]";
                    default -> "";
                };
    }

    public static boolean isNested(FieldType type) {
        return elementOf(type) == FieldType.FIELD_TYPE_NESTED_TYPE;
    }

    /** Whether ROS has the id, and only the sizes and the name that the id calls for are given. */
    static boolean isValid(FieldType type) {
        int collection = collectionOf(type);
        return elementOf(type) > 0
                && elementOf(type) < WORDS.size()
                && collection <= UNBOUNDED_SEQUENCE
                && isSize(type.capacity, collection == ARRAY || collection == BOUNDED_SEQUENCE)
                && isSize(type.stringCapacity, hasBoundedText(type))
                && isNested(type) != type.nestedTypeName.isEmpty();
    }

    private static boolean hasBoundedText(FieldType type) {
        return elementOf(type) >= FieldType.FIELD_TYPE_FIXED_STRING;
    }

    private static boolean isSize(long size, boolean isNeeded) {
        return isNeeded ? size > 0 && size < Integer.MAX_VALUE : size == 0;
    }
}
