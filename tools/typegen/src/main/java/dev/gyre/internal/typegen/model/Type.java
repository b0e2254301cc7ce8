package dev.gyre.internal.typegen.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A type, with typedefs resolved. Its {@code toString} is its IDL spelling. */
public sealed interface Type permits Primitive, Type.Text, Type.Collection, Type.Declared {
    int UNBOUNDED = Integer.MAX_VALUE;

    Extent extent();

    /** A type that has a name, and becomes a Java class. */
    sealed interface Declared extends Type permits Enumeration, Aggregate {
        Name name();

        Location location();
    }

    /** A string or a wide string. */
    record Text(boolean wide, int bound) implements Type {
        @Override
        public Extent extent() {
            return Extent.leaf(Integer.BYTES);
        }

        @Override
        public String toString() {
            return (wide ? "wstring" : "string") + (bound == UNBOUNDED ? "" : "<" + bound + ">");
        }
    }

    /** A sequence of up to {@code bound} elements or, if it has dimensions, an array of exactly that many. */
    record Collection(Type element, int bound, List<Integer> dimensions, Extent extent) implements Type {
        public static Collection sequence(Type element, int bound, Location at) {
            return new Collection(element, bound, List.of(), extentOf(element, Integer.BYTES, at));
        }

        /** An array. One of arrays is one array with more dimensions, as it is on the wire. */
        public static Collection array(Type element, List<Integer> dimensions, Location at) {
            if (element instanceof Collection inner && inner.isArray()) {
                List<Integer> all = new ArrayList<>(dimensions);
                all.addAll(inner.dimensions);
                return array(inner.element, all, at);
            }
            Limits.checkNesting(dimensions.size(), "arrays", at);
            long length = 1;
            for (int dimension : dimensions) {
                length = Math.min(length * dimension, Integer.MAX_VALUE);
            }
            Extent extent = extentOf(element, length * element.extent().minBytes(), at);
            return new Collection(element, (int) length, List.copyOf(dimensions), extent);
        }

        private static Extent extentOf(Type element, long minBytes, Location at) {
            if (element.extent().minBytes() == 0) {
                throw at.error("a collection of the empty struct " + element + " is not supported");
            }
            return element.extent().enclosing(minBytes).checked(at);
        }

        public boolean isArray() {
            return !dimensions.isEmpty();
        }

        @Override
        public String toString() {
            return isArray()
                    ? dimensions.stream().map(String::valueOf).collect(Collectors.joining("][", element + "[", "]"))
                    : "sequence<" + element + (bound == UNBOUNDED ? "" : ", " + bound) + ">";
        }
    }
}
