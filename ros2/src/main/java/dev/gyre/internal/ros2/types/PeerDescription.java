package dev.gyre.internal.ros2.types;

import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.internal.xtypes.TypeLimits;
import dev.gyre.ros2.type_description_interfaces.msg.Field;
import dev.gyre.ros2.type_description_interfaces.msg.IndividualTypeDescription;
import dev.gyre.ros2.type_description_interfaces.msg.TypeDescription;
import dev.gyre.ros2.type_description_interfaces.msg.TypeSource;
import dev.gyre.ros2.type_description_interfaces.srv.GetTypeDescriptionResponse;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.agrona.DirectBuffer;

/**
 * A ROS message as a peer has described it. It has the hash that was asked for, its names are identifiers, and it is
 * within the limits here and in {@link TypeLimits}. The hash does not cover its defaults or its sources.
 */
public final class PeerDescription {
    /** The compiler's limits. */
    private static final int MAX_DEPTH = 64;

    private static final int MAX_EXPANDED_FIELDS = 65_536;

    private static final String WORD = "[A-Za-z]\\w{0,199}";
    private static final Pattern FIELD_NAME = Pattern.compile(WORD);
    private static final Pattern TYPE_NAME = Pattern.compile(WORD + "/" + WORD + "/" + WORD);
    private static final int MAX_REASON_LENGTH = 200;

    /** How large a message is with all that it contains. */
    private record Extent(int depth, long fields) {}

    private final SortedMap<String, IndividualTypeDescription> messages = new TreeMap<>();
    private final Map<String, String> sources = new HashMap<>();
    private final String name;

    private PeerDescription(TypeDescription offered, String name) {
        this.name = name;
        TypeLimits.check(offered.referencedTypeDescriptions.size() + 1L, TypeLimits.TYPES, "types");
        Map<String, IndividualTypeDescription> byName = new HashMap<>();
        offered.referencedTypeDescriptions.forEach(part -> byName.put(part.typeName, part));
        byName.put(offered.typeDescription.typeName, offered.typeDescription);
        collect(name, byName, new HashMap<>(), 1);
    }

    /**
     * Reads a serialized reply of {@code get_type_description}. It may describe a whole that the message is part of, as
     * a request is of its service.
     *
     * @throws InvalidTypeException saying why it will not do
     */
    public static PeerDescription read(DirectBuffer reply, String name, String hash) {
        TypeLimits.check(reply.capacity(), TypeLimits.BYTES, "bytes");
        var decoder = GetTypeDescriptionResponse.TYPE.newDecoder();
        if (!decoder.bind(reply, 0, reply.capacity())) {
            throw new InvalidTypeException("the reply is malformed");
        }
        GetTypeDescriptionResponse response = GetTypeDescriptionResponse.TYPE.copyOf(decoder.view());
        if (!response.successful) {
            String reason = response.failureReason;
            throw new InvalidTypeException("the reply is \"%s\""
                    .formatted(Log.printable(reason.substring(0, Math.min(reason.length(), MAX_REASON_LENGTH)))));
        }
        var description = new PeerDescription(response.typeDescription, name);
        if (!description.hash().equalsIgnoreCase(hash)) {
            throw new InvalidTypeException("the definition does not have the hash that was announced");
        }
        for (TypeSource source : response.typeSources) {
            if (source.encoding.equals("msg") && description.messages.containsKey(source.typeName)) {
                description.sources.put(source.typeName, source.rawFileContents);
            }
        }
        return description;
    }

    /** A type that has come by TypeLookup, if it is a ROS message that can be read. */
    public static Optional<PeerDescription> of(DynamicType lookedUp) {
        try {
            return TypeDescriptions.describe(lookedUp.dataType())
                    .map(description -> new PeerDescription(description, description.typeDescription.typeName));
        } catch (InvalidTypeException | UnsupportedOperationException e) {
            return Optional.empty();
        }
    }

    /** Such as {@code std_msgs/msg/String}. */
    public String name() {
        return name;
    }

    public String hash() {
        var description = new TypeDescription();
        description.typeDescription = message(name);
        messages.values().stream()
                .filter(part -> !part.typeName.equals(name))
                .forEach(description.referencedTypeDescriptions::add);
        return TypeHash.of(description);
    }

    /** The message itself, or one that it uses. */
    public IndividualTypeDescription message(String typeName) {
        return Objects.requireNonNull(messages.get(typeName));
    }

    /** What the peer says that the .msg files hold, by the names of their messages. Any may be missing or false. */
    public Map<String, String> sources() {
        return Collections.unmodifiableMap(sources);
    }

    /** A message that contains itself runs into the limit on depth. */
    private Extent collect(
            String typeName, Map<String, IndividualTypeDescription> offered, Map<String, Extent> done, int level) {
        TypeLimits.check(level, MAX_DEPTH, "levels");
        Extent known = done.get(typeName);
        if (known != null) {
            return known;
        }
        IndividualTypeDescription message = offered.get(typeName);
        if (message == null || !TYPE_NAME.matcher(typeName).matches()) {
            throw new InvalidTypeException("the definition lacks a message, or one has a name that ROS does not allow");
        }
        check(message);
        int depth = 0;
        long fields = message.fields.size();
        for (Field field : message.fields) {
            if (FieldTypes.isNested(field.type)) {
                Extent part = collect(field.type.nestedTypeName, offered, done, level + 1);
                depth = Math.max(depth, part.depth);
                fields += part.fields;
            }
        }
        TypeLimits.check(depth + 1L, MAX_DEPTH, "levels");
        TypeLimits.check(fields, MAX_EXPANDED_FIELDS, "fields with all that it contains");
        var extent = new Extent(depth + 1, fields);
        messages.put(typeName, message);
        done.put(typeName, extent);
        return extent;
    }

    private static void check(IndividualTypeDescription message) {
        TypeLimits.check(message.fields.size(), TypeLimits.MEMBERS, "fields in one message");
        Set<String> names = new HashSet<>();
        boolean isValid = message.fields.stream()
                .allMatch(field -> FIELD_NAME.matcher(field.name).matches()
                        && names.add(field.name)
                        && FieldTypes.isValid(field.type));
        if (!isValid || names.isEmpty()) {
            throw new InvalidTypeException(message.typeName + " has fields that ROS does not allow");
        }
    }
}
