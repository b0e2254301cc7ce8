package dev.gyre.internal.xtypes.dynamic;

import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.cdr.Field;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.xtypes.Member;
import dev.gyre.internal.xtypes.Primitive;
import dev.gyre.internal.xtypes.Type;
import dev.gyre.internal.xtypes.TypeGraph;
import dev.gyre.internal.xtypes.TypeIdentifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * The names and kinds of a shape as a graph, so that {@link DynamicData} can show a type that has no TypeObject, such as a
 * union with a 64-bit label. The graph has no labels and no true identifiers, and is never sent or compared.
 */
final class ShapeGraph {
    private final Map<TypeIdentifier, Type> types = new HashMap<>();
    private final IdentityHashMap<Shape.Aggregate, TypeIdentifier> identifiers = new IdentityHashMap<>();
    private final Map<String, TypeIdentifier> referred = new HashMap<>();
    private final Deque<Shape.Aggregate> waiting = new ArrayDeque<>();

    private ShapeGraph() {}

    static TypeGraph of(Shape.Aggregate root) {
        var graph = new ShapeGraph();
        TypeIdentifier identifier = graph.identifierOf(root);
        while (!graph.waiting.isEmpty()) {
            Shape.Aggregate next = graph.waiting.remove();
            graph.types.put(graph.identifierOf(next), graph.aggregate(next));
        }
        return TypeGraph.withoutObjects(identifier, graph.types);
    }

    private TypeIdentifier identifierOf(Shape.Aggregate shape) {
        return identifiers.computeIfAbsent(shape, _ -> {
            waiting.add(shape);
            return new TypeIdentifier(true, String.valueOf(identifiers.size()), 0, 0);
        });
    }

    private Type aggregate(Shape.Aggregate shape) {
        List<Member> members = shape.fields().stream().map(this::member).toList();
        return shape.isUnion()
                ? new Type.Union(shape.name(), 0, members.getFirst(), members.subList(1, members.size()))
                : new Type.Struct(shape.name(), 0, null, members);
    }

    private Member member(Field field) {
        return Member.plain(field.id(), field.name(), field.isOptional(), convert(field.shape()));
    }

    private Member element(Shape.Collection collection) {
        return Member.plain(0, "", false, convert(collection.element()));
    }

    private Type convert(Shape shape) {
        return switch (shape) {
            case Scalar scalar -> scalar(scalar);
            case Shape.Text text -> new Type.Text(text.wide(), bound(text.bound()));
            case Shape.Aggregate aggregate -> identifierOf(aggregate);
            case Shape.Reference reference ->
                referred.computeIfAbsent(reference.name(), _ -> identifierOf(reference.resolved()));
            case Shape.Collection map
            when map.isMap() -> {
                List<Field> entry = ((Shape.Aggregate) map.element()).fields();
                yield new Type.Dictionary(member(entry.getFirst()), member(entry.getLast()), bound(map.bound()));
            }
            case Shape.Collection array
            when array.isArray() ->
                new Type.Array(
                        element(array),
                        array.dimensions().stream().map(Integer::longValue).toList());
            case Shape.Collection sequence -> new Type.Sequence(element(sequence), bound(sequence.bound()));
        };
    }

    private static Type scalar(Scalar scalar) {
        int bits = scalar.size() * Byte.SIZE;
        return switch (scalar.kind()) {
            case BOOLEAN -> Primitive.BOOLEAN;
            case OCTET -> Primitive.BYTE;
            case CHAR -> Primitive.valueOf("CHAR" + bits);
            case SIGNED -> Primitive.valueOf("INT" + bits);
            case UNSIGNED -> Primitive.valueOf("UINT" + bits);
            case FLOAT -> Primitive.valueOf("FLOAT" + bits);
            case BITMASK -> new Type.Enumerated("a bitmask of " + bits + " bits", 0, true, bits, List.of());
            case ENUM ->
                new Type.Enumerated(
                        "an enum",
                        0,
                        false,
                        bits,
                        scalar.literals().stream()
                                .map(literal -> new Type.Literal(literal.name(), literal.value(), false))
                                .toList());
            case BITSET ->
                new Type.Bitset(
                        "a bitset",
                        0,
                        scalar.bitfields().stream()
                                .map(field ->
                                        new Type.Bitfield(field.name(), field.position(), field.width(), (Primitive)
                                                scalar((Scalar) field.type())))
                                .toList());
        };
    }

    private static long bound(int bound) {
        return bound == Schema.UNBOUNDED ? Type.UNBOUNDED : bound;
    }
}
