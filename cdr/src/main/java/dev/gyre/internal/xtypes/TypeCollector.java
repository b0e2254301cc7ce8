package dev.gyre.internal.xtypes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Gathers the TypeObjects of one type, in as many rounds as it takes. It keeps only those that the type needs, and
 * checks each against its hash. Once a method has thrown {@link InvalidTypeException}, the type is refused.
 */
public final class TypeCollector {
    private final TypeIdentifier root;
    private final Set<TypeIdentifier> missing = new LinkedHashSet<>();
    private final Map<TypeIdentifier, TypeObject> objects = new LinkedHashMap<>();
    private final Map<TypeIdentifier, Type> types = new HashMap<>();
    private long bytes;

    public TypeCollector(TypeIdentifier root) {
        this.root = root;
        missing.addAll(root.component());
    }

    /** The type with this identifier, all of whose TypeObjects are among these. */
    public static TypeGraph collect(TypeIdentifier root, List<TypeObject> objects) {
        var collector = new TypeCollector(root);
        collector.offer(TypeObject.byIdentifier(objects));
        return collector.finish();
    }

    /** What to ask for next. It is empty when the type is whole. */
    public List<TypeIdentifier> missing() {
        return List.copyOf(missing);
    }

    public List<TypeObject> objects() {
        return List.copyOf(objects.values());
    }

    /** The size of the TypeObjects that it holds. */
    public long bytes() {
        return bytes;
    }

    /** Takes what is needed of these, in any order, and returns whether there was any. */
    public boolean offer(Map<TypeIdentifier, TypeObject> offered) {
        int before = objects.size();
        Deque<TypeIdentifier> wanted = new ArrayDeque<>(missing);
        while (!wanted.isEmpty()) {
            TypeObject object = offered.get(wanted.poll());
            if (object != null) {
                need(add(object), wanted);
            }
        }
        return objects.size() > before;
    }

    public TypeGraph finish() {
        if (!missing.isEmpty()) {
            throw new InvalidTypeException(
                    "it lacks the type " + missing.iterator().next());
        }
        for (TypeIdentifier identifier : objects.keySet()) {
            if (identifier.componentIndex() <= 1 && !Hashes.verify(componentOf(identifier))) {
                throw new InvalidTypeException("the TypeObject for " + identifier + " has another hash");
            }
        }
        var graph = new TypeGraph(root, types, objects());
        TypeValidator.check(graph);
        return graph;
    }

    private List<TypeObject> componentOf(TypeIdentifier identifier) {
        List<TypeObject> component = new ArrayList<>();
        identifier.component().forEach(each -> component.add(Objects.requireNonNull(objects.get(each))));
        return component;
    }

    private Type add(TypeObject object) {
        TypeIdentifier identifier = object.identifier();
        bytes += object.size();
        TypeLimits.check(bytes, TypeLimits.BYTES, "bytes");
        XcdrInput in = object.open();
        Type type = TypeObjectParser.read(in, identifier.isComplete());
        missing.remove(identifier);
        objects.put(identifier, new TypeObject(identifier, in.littleEndian(), false));
        types.put(identifier, type);
        return type;
    }

    private void need(Type type, Deque<TypeIdentifier> wanted) {
        if (type instanceof TypeIdentifier identifier
                && !types.containsKey(identifier)
                && !missing.contains(identifier)) {
            if (identifier.isComplete() != root.isComplete()) {
                throw new InvalidTypeException("it mixes minimal and complete types");
            }
            List<TypeIdentifier> component = identifier.component();
            if (!component.contains(identifier)) {
                throw new InvalidTypeException("a member's type is a whole strongly connected component");
            }
            missing.addAll(component);
            wanted.addAll(component);
            TypeLimits.check(objects.size() + missing.size(), TypeLimits.TYPES, "types");
        }
        type.parts().forEach(part -> need(part, wanted));
    }
}
