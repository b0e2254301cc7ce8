package dev.gyre.internal.xtypes.dynamic;

import dev.gyre.cdr.DataType;
import dev.gyre.cdr.dynamic.DynamicBuilder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.xtypes.IdlPrinter;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.internal.xtypes.Primitive;
import dev.gyre.internal.xtypes.Type;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One type of a {@link TypeGraph}. Its parts are made when they are asked for, since a recursive type has no end. */
public final class GraphType implements DynamicType {
    /** What only a topic's type has. */
    private record Topic(@Nullable TypeDescriptor descriptor, Supplier<Shape.Aggregate> shape) {}

    /** Threads that race make equal ones. */
    private record Members(List<Member> list, Map<String, Integer> positions) {}

    private record Part(String name, int id, GraphType type, boolean isKey, boolean isOptional) implements Member {
        @Override
        public String toString() {
            return type.name() + " " + name;
        }
    }

    /** With its typedefs resolved. */
    final Type type;

    final Function<ValueReader, DataNode> newNode = in -> new DataNode(this, in);

    private final TypeGraph graph;
    private final Map<Type, GraphType> all;
    private final @Nullable Topic topic;
    private @Nullable Members lazyMembers;
    private volatile @Nullable DataType<Map<String, Object>, DynamicData, DynamicBuilder> lazyDataType;

    private GraphType(TypeGraph graph, Type type, Map<Type, GraphType> all, @Nullable Topic topic) {
        this.graph = graph;
        this.type = type;
        this.all = all;
        this.topic = topic;
    }

    /** It is read by the generated schema, which also has the members' defaults. */
    public static DynamicType of(DataType<?, ?, ?> generated) {
        if (!(generated instanceof CdrType<?, ?, ?> known) || known.descriptor() == null) {
            throw new IllegalArgumentException(generated.name() + " has no type information");
        }
        try {
            return root(known.descriptor().graph(TypeDialect.STANDARD), new Topic(known.descriptor(), known::shape));
        } catch (InvalidTypeException e) {
            throw new IllegalArgumentException(generated.name() + " is too large: " + e.getMessage(), e);
        }
    }

    /** A peer's complete type. Its topics have the {@code name} that the peer announced, which need not be its own. */
    public static DynamicType learnt(String name, TypeGraph graph, TypeDialect dialect) {
        return root(graph, new Topic(TypeDescriptor.learnt(graph, dialect), () -> GraphShapes.of(name, graph)));
    }

    /** A type to read and write with, which announces what the {@code descriptor} says. Its IDL is not faithful. */
    public static DynamicType of(Shape.Aggregate shape, @Nullable TypeDescriptor descriptor) {
        return root(ShapeGraph.of(shape), new Topic(descriptor, () -> shape));
    }

    private static GraphType root(TypeGraph graph, Topic topic) {
        Map<Type, GraphType> all = Collections.synchronizedMap(new IdentityHashMap<>());
        var root = new GraphType(graph, graph.root(), all, topic);
        all.put(root.type, root);
        return root;
    }

    @Override
    public Kind kind() {
        return switch (type) {
            case Primitive primitive -> Kind.valueOf(primitive.name());
            case Type.Text text -> text.isWide() ? Kind.STRING16 : Kind.STRING8;
            case Type.Enumerated enumerated -> enumerated.isBitmask() ? Kind.BITMASK : Kind.ENUM;
            case Type.Bitset _ -> Kind.BITSET;
            case Type.Sequence _ -> Kind.SEQUENCE;
            case Type.Array _ -> Kind.ARRAY;
            case Type.Dictionary _ -> Kind.MAP;
            case Type.Union _ -> Kind.UNION;
            default -> Kind.STRUCTURE;
        };
    }

    @Override
    public String name() {
        return type instanceof Type.Declared declared ? declared.name() : graph.describe(type);
    }

    @Override
    public List<Member> members() {
        return allMembers().list;
    }

    @Override
    public Map<String, Long> literals() {
        Map<String, Long> literals = new LinkedHashMap<>();
        if (type instanceof Type.Enumerated enumerated) {
            for (Type.Literal literal : enumerated.literals()) {
                literals.put(literal.name(), enumerated.isBitmask() ? 1L << literal.value() : literal.value());
            }
        }
        return Collections.unmodifiableMap(literals);
    }

    @Override
    public GraphType elementType() {
        if (type instanceof Type.Array array) {
            return part(graph.flatten(array).element().type());
        }
        if (type instanceof Type.Collection collection) {
            return part(collection.element().type());
        }
        throw isNot("a collection");
    }

    @Override
    public GraphType keyType() {
        if (type instanceof Type.Dictionary map) {
            return part(map.key().type());
        }
        throw isNot("a map");
    }

    @Override
    public OptionalLong bound() {
        long bound = switch (type) {
            case Type.Text text -> text.bound();
            case Type.Sequence sequence -> sequence.bound();
            case Type.Dictionary map -> map.bound();
            default -> Type.UNBOUNDED;
        };
        return bound == Type.UNBOUNDED ? OptionalLong.empty() : OptionalLong.of(bound);
    }

    @Override
    public List<Long> dimensions() {
        return type instanceof Type.Array array ? graph.flatten(array).dimensions() : List.of();
    }

    @Override
    public DataType<Map<String, Object>, DynamicData, DynamicBuilder> dataType() {
        var dataType = lazyDataType;
        if (dataType == null) {
            dataType = newDataType(topic());
            lazyDataType = dataType;
        }
        return dataType;
    }

    @Override
    public String toIdl() {
        var _ = topic();
        return IdlPrinter.print(graph);
    }

    @Override
    public String toString() {
        return name();
    }

    /** Where a member is among the {@link #members}. */
    int positionOf(String member) {
        if (!(type instanceof Type.Aggregate || type instanceof Type.Bitset)) {
            throw isNot("a struct, a union or a bitset");
        }
        Integer position = allMembers().positions.get(member);
        if (position == null) {
            throw new IllegalArgumentException("%s has no member '%s'; it has %s"
                    .formatted(
                            name(), member, members().stream().map(Member::name).toList()));
        }
        return position;
    }

    GraphType typeOf(int position) {
        return (GraphType) members().get(position).type();
    }

    IllegalStateException isNot(String wanted) {
        return new IllegalStateException(name() + " is not " + wanted);
    }

    private DataType<Map<String, Object>, DynamicData, DynamicBuilder> newDataType(Topic topic) {
        try {
            return new CdrType<Map<String, Object>, DynamicData, DynamicBuilder>(
                            topic.shape.get(),
                            newNode::apply,
                            out -> new BuilderNode(this, out),
                            DynamicBuilder::copyFrom,
                            PlainValues::members,
                            null)
                    .describedBy(topic.descriptor);
        } catch (InvalidTypeException e) {
            throw new UnsupportedOperationException("Gyre cannot read %s: %s".formatted(name(), e.getMessage()), e);
        }
    }

    private Topic topic() {
        if (topic == null) {
            throw isNot("a topic's type, but a part of one");
        }
        return topic;
    }

    private GraphType part(Type reference) {
        return all.computeIfAbsent(graph.resolve(reference), resolved -> new GraphType(graph, resolved, all, null));
    }

    private Members allMembers() {
        Members members = lazyMembers;
        if (members == null) {
            List<Member> list = List.copyOf(listMembers());
            Map<String, Integer> positions = new HashMap<>();
            list.forEach(member -> positions.put(member.name(), positions.size()));
            members = new Members(list, positions);
            lazyMembers = members;
        }
        return members;
    }

    private List<Member> listMembers() {
        List<Member> members = new ArrayList<>();
        if (type instanceof Type.Bitset bitset) {
            for (Type.Bitfield field : bitset.namedFields()) {
                members.add(new Part(field.name(), members.size(), part(field.holder()), false, false));
            }
        } else if (type instanceof Type.Aggregate aggregate) {
            for (var member : graph.fields(aggregate)) {
                members.add(
                        new Part(member.name(), member.id(), part(member.type()), member.isKey(), member.isOptional()));
            }
        }
        return members;
    }
}
