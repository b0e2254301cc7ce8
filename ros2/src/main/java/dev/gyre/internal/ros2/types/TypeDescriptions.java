package dev.gyre.internal.ros2.types;

import dev.gyre.EndpointData;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.ros2.wire.UserData;
import dev.gyre.ros2.type_description_interfaces.msg.IndividualTypeDescription;
import dev.gyre.ros2.type_description_interfaces.msg.TypeDescription;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names, describes and hashes a type as ROS does, from its shape alone. */
public final class TypeDescriptions {
    private static final Pattern ROS_TYPE_ON_THE_WIRE = Pattern.compile("(\\w+)::(\\w+)::dds_::(\\w+)_");

    public static final Pattern HASH = Pattern.compile("RIHS\\d\\d_(?!0+$)\\p{XDigit}{1,128}");

    private TypeDescriptions() {}

    /** Such as {@code std_msgs/msg/String} or {@code std_srvs/srv/Trigger_Request}. */
    public static String rosName(DataType<?, ?, ?> type) {
        return rosName(type.name());
    }

    /** A name that does not follow ROS's convention stays as it is, as in ROS's own tools. */
    public static String rosName(String ddsTypeName) {
        Matcher name = ROS_TYPE_ON_THE_WIRE.matcher(ddsTypeName);
        return name.matches() ? name.group(1) + "/" + name.group(2) + "/" + name.group(3) : ddsTypeName;
    }

    /** The whole {@code RIHS01_} text, or nothing if this is not a ROS type. */
    public static Optional<String> hash(DataType<?, ?, ?> type) {
        return describe(type).map(TypeHash::of);
    }

    /** The hash that an endpoint announces. Zeros stand for an unknown one. */
    public static Optional<String> hashOf(EndpointData endpoint) {
        return UserData.find(endpoint.qos().userData(), UserData.TYPE_HASH).filter(HASH.asMatchPredicate());
    }

    /** A new description, or nothing if this is not a ROS type. */
    public static Optional<TypeDescription> describe(DataType<?, ?, ?> type) {
        if (type instanceof RawType raw && raw.keys() != null) {
            return describe(raw.keys());
        }
        if (!(type instanceof CdrType<?, ?, ?> cdr) || !isMessage(cdr.shape())) {
            return Optional.empty();
        }
        SortedMap<String, IndividualTypeDescription> referenced = new TreeMap<>();
        TypeDescription description = new TypeDescription();
        description.typeDescription = describe(cdr.shape(), referenced);
        description.referencedTypeDescriptions.addAll(referenced.values());
        return Optional.of(description);
    }

    private static IndividualTypeDescription describe(
            Shape.Aggregate message, SortedMap<String, IndividualTypeDescription> referenced) {
        IndividualTypeDescription description = new IndividualTypeDescription();
        description.typeName = rosName(message.name());
        for (var field : message.fields()) {
            description.fields.add(FieldDescriptions.of(field));
            if (FieldDescriptions.elementOf(field.shape()) instanceof Shape.Aggregate nested
                    && !referenced.containsKey(rosName(nested.name()))) {
                referenced.put(rosName(nested.name()), describe(nested, referenced));
            }
        }
        return description;
    }

    /** Whether a ROS interface file could have declared it. */
    private static boolean isMessage(Shape.Aggregate type) {
        return ROS_TYPE_ON_THE_WIRE.matcher(type.name()).matches()
                && !type.isUnion()
                && type.extensibility() == Extensibility.FINAL
                && type.fields().stream().allMatch(field -> !field.isOptional() && isFieldType(field.shape()));
    }

    private static boolean isFieldType(Shape shape) {
        return switch (shape) {
            case Scalar scalar ->
                scalar.kind() != Scalar.Kind.ENUM
                        && scalar.kind() != Scalar.Kind.BITMASK
                        && scalar.kind() != Scalar.Kind.BITSET;
            case Shape.Reference _ -> false;
            case Shape.Text _ -> true;
            case Shape.Aggregate nested -> isMessage(nested);
            case Shape.Collection collection ->
                collection.dimensions().size() <= 1
                        && !(collection.element() instanceof Shape.Collection)
                        && isFieldType(collection.element());
        };
    }
}
