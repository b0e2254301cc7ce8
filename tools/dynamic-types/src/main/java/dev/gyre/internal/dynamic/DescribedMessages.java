package dev.gyre.internal.dynamic;

import dev.gyre.internal.ros2.types.FieldTypes;
import dev.gyre.internal.ros2.types.PeerDescription;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.model.Values;
import dev.gyre.internal.typegen.ros.RosTuple;
import dev.gyre.ros2.type_description_interfaces.msg.Field;
import dev.gyre.ros2.type_description_interfaces.msg.FieldType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the compiler's model of a ROS message from a peer's description of it. */
final class DescribedMessages {
    private final Map<String, Aggregate> done = new HashMap<>();
    private final PeerDescription description;
    private final Location at;

    private DescribedMessages(PeerDescription description) {
        this.description = description;
        this.at = Location.startOf(description.name());
    }

    /** Throws {@link SourceException} if Gyre cannot hold the message. */
    static Aggregate of(PeerDescription description) {
        return new DescribedMessages(description).message(description.name());
    }

    private Aggregate message(String name) {
        Aggregate known = done.get(name);
        if (known == null) {
            List<Member> members = new ArrayList<>();
            for (Field field : description.message(name).fields) {
                Type type = typeOf(field.type);
                members.add(Member.plain(members.size(), field.name, at, type, defaultOf(field.defaultValue, type)));
            }
            List<String> path = List.of(name.split("/", -1));
            known = Aggregate.ros(new Name(path.subList(0, 2), path.getLast()), at, members, List.of());
            done.put(name, known);
        }
        return known;
    }

    private Type typeOf(FieldType type) {
        Type element = elementOf(type);
        return switch (FieldTypes.collectionOf(type)) {
            case FieldTypes.ARRAY -> Type.Collection.array(element, List.of((int) type.capacity), at);
            case FieldTypes.BOUNDED_SEQUENCE -> Type.Collection.sequence(element, (int) type.capacity, at);
            case FieldTypes.UNBOUNDED_SEQUENCE -> Type.Collection.sequence(element, Type.UNBOUNDED, at);
            default -> element;
        };
    }

    private Type elementOf(FieldType type) {
        return switch (FieldTypes.elementOf(type)) {
            case FieldType.FIELD_TYPE_NESTED_TYPE -> message(type.nestedTypeName);
            case FieldType.FIELD_TYPE_INT8 -> Primitive.INT8;
            case FieldType.FIELD_TYPE_UINT8 -> Primitive.UINT8;
            case FieldType.FIELD_TYPE_INT16 -> Primitive.INT16;
            case FieldType.FIELD_TYPE_UINT16 -> Primitive.UINT16;
            case FieldType.FIELD_TYPE_INT32 -> Primitive.INT32;
            case FieldType.FIELD_TYPE_UINT32 -> Primitive.UINT32;
            case FieldType.FIELD_TYPE_INT64 -> Primitive.INT64;
            case FieldType.FIELD_TYPE_UINT64 -> Primitive.UINT64;
            case FieldType.FIELD_TYPE_CHAR -> Primitive.CHAR;
            case FieldType.FIELD_TYPE_WCHAR -> Primitive.WCHAR;
            case FieldType.FIELD_TYPE_BOOLEAN -> Primitive.BOOLEAN;
            case FieldType.FIELD_TYPE_FLOAT -> Primitive.FLOAT32;
            case FieldType.FIELD_TYPE_DOUBLE -> Primitive.FLOAT64;
            case FieldType.FIELD_TYPE_BYTE -> Primitive.OCTET;
            case FieldType.FIELD_TYPE_STRING -> new Type.Text(false, Type.UNBOUNDED);
            case FieldType.FIELD_TYPE_WSTRING -> new Type.Text(true, Type.UNBOUNDED);
            case FieldType.FIELD_TYPE_BOUNDED_STRING -> new Type.Text(false, (int) type.stringCapacity);
            case FieldType.FIELD_TYPE_BOUNDED_WSTRING -> new Type.Text(true, (int) type.stringCapacity);
            default -> throw at.error("it has a long double or a string of fixed length");
        };
    }

    /** ROS spells defaults as Python prints them. One that cannot be read is left out, since no sample needs it. */
    private List<Object> defaultOf(String text, Type type) {
        if (text.isEmpty() || text.length() > Limits.TEXT_LENGTH) {
            return List.of();
        }
        try {
            if (type instanceof Type.Text) {
                return List.of(Values.convert(text, type, at));
            }
            boolean isList = type instanceof Type.Collection;
            Type.Collection list = isList ? (Type.Collection) type : Type.Collection.array(type, List.of(1), at);
            return RosTuple.suits(list) ? RosTuple.read(isList ? text : "(" + text + ")", list, at) : List.of();
        } catch (SourceException e) {
            return List.of();
        }
    }
}
