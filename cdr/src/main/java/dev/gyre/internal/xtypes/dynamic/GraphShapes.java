package dev.gyre.internal.xtypes.dynamic;

import dev.gyre.cdr.spi.Bitfield;
import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.cdr.spi.TryConstruct;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.internal.xtypes.Member;
import dev.gyre.internal.xtypes.Primitive;
import dev.gyre.internal.xtypes.Type;
import dev.gyre.internal.xtypes.TypeGraph;
import dev.gyre.internal.xtypes.TypeIdentifier;
import dev.gyre.internal.xtypes.TypeLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Turns a peer's complete type into what the interpreter reads, if the interpreter's tree for it would be small enough. */
final class GraphShapes {
    /** The compiler's limits. */
    private static final int MAX_DEPTH = 64;

    private static final int MAX_EXPANDED_MEMBERS = 65_536;

    /** The interpreter may keep an encoded default of every member, which a payload of a few bytes can make it need. */
    private static final long MAX_DEFAULT_BYTES = 256 << 20;

    /** The interpreter may make a recursive member's tree, and its defaults, at each of a sample's 256 levels. */
    private static final int MAX_RECURSIVE_MEMBERS = 2048;

    private static final long MAX_RECURSIVE_DEFAULT_BYTES = MAX_DEFAULT_BYTES / 256;

    /**
     * A schema, and how large it is once all that it uses is expanded, but for what it has within itself.
     *
     * @param minBytes the size of its smallest value, without padding and headers
     * @param defaultBytes that of the smallest values of it and of everything within it
     */
    private record Sized(Schema schema, int depth, long members, long minBytes, long defaultBytes) {
        Sized {
            TypeLimits.check(depth, MAX_DEPTH, "levels");
            TypeLimits.check(members, MAX_EXPANDED_MEMBERS, "members with all that it contains");
            TypeLimits.check(defaultBytes, MAX_DEFAULT_BYTES, "bytes in the smallest values of all its members");
        }

        static Sized leaf(Schema schema, int size) {
            return new Sized(schema, 0, 1, size, size);
        }

        static Sized around(Schema schema, long minBytes, List<Sized> parts) {
            return new Sized(
                    schema,
                    1 + parts.stream().mapToInt(Sized::depth).max().orElse(0),
                    1 + parts.stream().mapToLong(Sized::members).sum(),
                    minBytes,
                    minBytes + parts.stream().mapToLong(Sized::defaultBytes).sum());
        }
    }

    private final TypeGraph graph;
    private final IdentityHashMap<Type, Sized> done = new IdentityHashMap<>();
    private final Set<Type> open = Collections.newSetFromMap(new IdentityHashMap<>());

    /** A type with keys of its own is added when it is made, since only those count. */
    private final Set<Schema> checkedAsKeys = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The target of each reference that has been made. */
    private final List<Type> referred = new ArrayList<>();

    private GraphShapes(TypeGraph graph) {
        this.graph = graph;
    }

    static Shape.Aggregate of(String name, TypeGraph graph) {
        var shapes = new GraphShapes(graph);
        var root = (Shape.Aggregate) shapes.convert(graph.root(), 0).schema;
        List<Sized> targets = shapes.referred.stream().map(shapes::finished).toList();
        TypeLimits.check(
                targets.stream().mapToLong(Sized::members).sum(),
                MAX_RECURSIVE_MEMBERS,
                "members within recursive members");
        TypeLimits.check(
                targets.stream().mapToLong(Sized::defaultBytes).sum(),
                MAX_RECURSIVE_DEFAULT_BYTES,
                "bytes in the smallest values of its recursive members");
        if (!targets.isEmpty()) {
            RecursiveDefaults.check(
                    shapes.done.values().stream()
                            .map(each -> (Shape) each.schema)
                            .toList(),
                    MAX_RECURSIVE_DEFAULT_BYTES);
        }
        return Shape.Aggregate.of(name, root.extensibility(), root.isUnion(), root.fields());
    }

    private Sized convert(Type reference, int depth) {
        TypeLimits.check(depth, MAX_DEPTH, "levels");
        Type type = graph.resolve(reference);
        Sized known = done.get(type);
        if (known != null) {
            return known;
        }
        if (type instanceof Type.Aggregate aggregate && !open.add(type)) {
            // The interpreter tells references apart by their names, which a peer's types may share.
            referred.add(type);
            return Sized.leaf(
                    Schema.reference(aggregate.name() + "#" + referred.size(), () -> finished(type).schema), 1);
        }
        Sized made = switch (type) {
            case Primitive primitive -> Sized.leaf(primitive(primitive), primitive.size());
            case Type.Text text ->
                Sized.leaf(
                        text.isWide() ? Schema.wstring(bound(text.bound())) : Schema.string(bound(text.bound())),
                        Integer.BYTES);
            case Type.Enumerated enumerated ->
                Sized.leaf(enumerated(enumerated), enumerated.holder().size());
            case Type.Bitset bitset -> bitset(bitset);
            case Type.Sequence sequence -> {
                Sized element = element(sequence, depth);
                Schema schema = Schema.sequence(element.schema, bound(sequence.bound()));
                yield Sized.around(
                        Schema.onUnfitElement(sequence.element().tryConstruct(), schema),
                        Integer.BYTES,
                        List.of(element));
            }
            case Type.Array array -> array(array, depth);
            case Type.Dictionary map -> map(map, depth);
            case Type.Aggregate aggregate -> aggregate(aggregate, depth);
            case Type.Alias _, TypeIdentifier _ -> throw new AssertionError(type);
        };
        done.put(type, made);
        return made;
    }

    private Sized finished(Type type) {
        return Objects.requireNonNull(done.get(type));
    }

    private static Sized bitset(Type.Bitset bitset) {
        int size = Primitive.holding(bitset.bits()).size();
        Bitfield[] fields = bitset.namedFields().stream()
                .map(field -> new Bitfield(field.name(), field.position(), field.bits(), primitive(field.holder())))
                .toArray(Bitfield[]::new);
        return Sized.leaf(Schema.bitset(size, fields), size);
    }

    private Sized map(Type.Dictionary map, int depth) {
        Sized key = convert(map.key().type(), depth + 2);
        Sized value = convert(map.element().type(), depth + 2);
        Schema entry = Schema.struct(
                "Entry",
                Extensibility.FINAL,
                Schema.member(0, "key", key.schema),
                with(map.element().tryConstruct(), Schema.member(1, "value", value.schema)));
        Sized entries = Sized.around(entry, key.minBytes + value.minBytes, List.of(key, value));
        return Sized.around(Schema.map(entry, bound(map.bound())), Integer.BYTES, List.of(entries));
    }

    /** An array of arrays is one array with more dimensions, as it is on the wire. */
    private Sized array(Type.Array outer, int depth) {
        Type.Array array = graph.flatten(outer);
        Sized element = element(array, depth);
        long length = 1;
        for (long dimension : array.dimensions()) {
            length *= dimension;
            TypeLimits.check(length, MAX_DEFAULT_BYTES, "elements in an array");
        }
        int[] dimensions = array.dimensions().stream().mapToInt(Long::intValue).toArray();
        Schema schema = Schema.onUnfitElement(array.element().tryConstruct(), Schema.array(element.schema, dimensions));
        return Sized.around(schema, length * element.minBytes, List.of(element));
    }

    /** The interpreter bounds its work on a collection by the bytes that the collection has. */
    private Sized element(Type.Collection collection, int depth) {
        Sized element = convert(collection.element().type(), depth + 1);
        if (element.minBytes == 0) {
            throw new InvalidTypeException("it has a collection of empty structs");
        }
        return element;
    }

    private Sized aggregate(Type.Aggregate type, int depth) {
        String name = type.name();
        List<Member> fields = graph.fields(type);
        List<Sized> parts =
                fields.stream().map(field -> convert(field.type(), depth + 1)).toList();
        Schema.Member[] members = new Schema.Member[fields.size()];
        long minBytes = 0;
        for (int i = 0; i < members.length; i++) {
            members[i] = member(fields.get(i), idOf(type, fields.get(i), i), parts.get(i).schema);
            if (fields.get(i).isKey()) {
                checkKey((Shape) parts.get(i).schema);
            }
            long size = fields.get(i).isOptional() ? 1 : parts.get(i).minBytes;
            minBytes = type instanceof Type.Union ? Math.max(minBytes, size) : minBytes + size;
        }
        if (type instanceof Type.Union union) {
            addLabels(union, (Scalar) parts.getFirst().schema, members);
        }
        Schema schema = type instanceof Type.Union
                ? Schema.union(name, type.extensibility(), members)
                : Schema.struct(name, type.extensibility(), members);
        if (fields.stream().anyMatch(Member::isKey)) {
            checkedAsKeys.add(schema);
        }
        return Sized.around(schema, minBytes, parts);
    }

    /** Equal maps may have their entries in any order, and a recursive key would have no longest form. */
    private void checkKey(Shape shape) {
        if (shape instanceof Shape.Reference || (shape instanceof Shape.Collection map && map.isMap())) {
            throw new InvalidTypeException("a key holds a map or a recursive type");
        }
        if (shape instanceof Shape.Collection collection) {
            checkKey(collection.element());
        } else if (shape instanceof Shape.Aggregate part && checkedAsKeys.add(part)) {
            part.fields().forEach(field -> checkKey(field.shape()));
        }
    }

    /** Only a mutable union sends its members' ids. In others, Cyclone DDS gives the first the discriminator's. */
    private static int idOf(Type.Aggregate owner, Member member, int position) {
        if (owner instanceof Type.Struct) {
            return member.id();
        }
        if (owner.extensibility() != Extensibility.MUTABLE) {
            return position;
        }
        if (position > 0 && member.id() == 0) {
            throw new InvalidTypeException("a member of a mutable union has its discriminator's id");
        }
        return member.id();
    }

    private Schema.Member member(Member field, int id, Schema schema) {
        Schema.Member member = Schema.member(id, field.name(), schema);
        member = field.isKey() ? member.key() : member;
        member = field.isOptional() ? member.optional() : member;
        member = graph.isAnnotatedMustUnderstand(field) ? member.mustUnderstand() : member;
        return with(field.tryConstruct(), member);
    }

    private static Schema.Member with(TryConstruct action, Schema.Member member) {
        return switch (action) {
            case DISCARD -> member;
            case USE_DEFAULT -> member.orDefault();
            case TRIM -> member.trimmed();
        };
    }

    private static void addLabels(Type.Union union, Scalar discriminator, Schema.Member[] members) {
        Set<Long> used = new HashSet<>();
        union.members().forEach(member -> member.labels().forEach(label -> used.add(discriminator.widen(label))));
        for (int i = 1; i < members.length; i++) {
            Member branch = union.members().get(i - 1);
            members[i] = members[i].when(
                    branch.labels().stream().mapToLong(discriminator::widen).toArray());
            if (branch.isDefault()) {
                members[i] = members[i].otherwise(values(discriminator)
                        .filter(value -> !used.contains(value))
                        .findFirst()
                        .orElseThrow(
                                () -> new InvalidTypeException("a union's labels leave no value for its default")));
            }
        }
    }

    /** A discriminator's values, from its default on. There are more of them than a union may have labels. */
    private static LongStream values(Scalar discriminator) {
        return discriminator.kind() == Scalar.Kind.ENUM
                ? discriminator.literals().stream().mapToLong(Schema.Literal::value)
                : LongStream.rangeClosed(0, TypeLimits.MEMBERS).map(discriminator::widen);
    }

    private static Schema enumerated(Type.Enumerated type) {
        int size = type.holder().size();
        if (type.isBitmask()) {
            return Schema.bitmask(size);
        }
        return Schema.enumeration(
                size,
                Stream.concat(Stream.of(type.byDefault()), type.literals().stream())
                        .distinct()
                        .map(literal -> Schema.literal(
                                literal.name(), (int) type.holder().widen(literal.value())))
                        .toArray(Schema.Literal[]::new));
    }

    private static int bound(long bound) {
        return (int) Math.min(bound, Schema.UNBOUNDED);
    }

    private static Schema primitive(Primitive primitive) {
        return switch (primitive) {
            case BOOLEAN -> Schema.BOOLEAN;
            case BYTE -> Schema.OCTET;
            case INT8 -> Schema.INT8;
            case UINT8 -> Schema.UINT8;
            case INT16 -> Schema.INT16;
            case UINT16 -> Schema.UINT16;
            case INT32 -> Schema.INT32;
            case UINT32 -> Schema.UINT32;
            case INT64 -> Schema.INT64;
            case UINT64 -> Schema.UINT64;
            case FLOAT32 -> Schema.FLOAT32;
            case FLOAT64 -> Schema.FLOAT64;
            case CHAR8 -> Schema.CHAR;
            case CHAR16 -> Schema.WCHAR;
            case FLOAT128 -> Schema.FLOAT128;
        };
    }
}
