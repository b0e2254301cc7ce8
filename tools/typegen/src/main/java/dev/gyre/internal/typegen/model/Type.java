package dev.gyre.internal.typegen.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A type, with typedefs resolved. Its {@code toString} is its IDL spelling. */
public sealed interface Type permits Primitive, Type.Text, Type.Collection, Type.Declared, Reference {
    int UNBOUNDED = Integer.MAX_VALUE;

    Extent extent();

    /** A type that has a name, and becomes a Java class. */
    sealed interface Declared extends Type permits Enumeration, Bitset, Aggregate {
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

    /**
     * A sequence of up to {@code bound} elements or, if it has dimensions, an array of exactly that many.
     *
     * @param isMap whether it is a map, whose elements are structs of a key and a value
     * @param onUnfitElement the {@code @try_construct} of a sequence's elements or a map's values
     */
    record Collection(
            Type element,
            int bound,
            List<Integer> dimensions,
            boolean isMap,
            Optional<Member.Trait> onUnfitElement,
            Extent extent)
            implements Type {
        public static Collection sequence(Type element, int bound, Location at) {
            return new Collection(
                    element, bound, List.of(), false, Optional.empty(), extentOf(element, Integer.BYTES, at));
        }

        public Collection with(Optional<Member.Trait> tryConstruct) {
            return new Collection(element, bound, dimensions, isMap, tryConstruct, extent);
        }

        /** A map, with the name that the struct of its entries is to have. */
        public static Collection map(
                Name entryName, Type key, Type value, Optional<Member.Trait> tryConstruct, int bound, Location at) {
            List<Member> members = List.of(
                    Member.plain(0, "key", at, key, List.of()),
                    Member.plain(1, "value", at, value, List.of()).with(tryConstruct));
            Aggregate entry =
                    Aggregate.idl(entryName, at, Aggregate.Extensibility.FINAL, false, members, Optional.empty());
            return new Collection(entry, bound, List.of(), true, tryConstruct, extentOf(entry, Integer.BYTES, at));
        }

        /** The type of a map's keys. */
        public Type key() {
            return ((Aggregate) element).members().get(0).type();
        }

        /** The type of a map's values. */
        public Type value() {
            return ((Aggregate) element).members().get(1).type();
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
            return new Collection(element, (int) length, List.copyOf(dimensions), false, Optional.empty(), extent);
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
                    : (isMap ? "map<" + key() + ", " + value() : "sequence<" + element)
                            + (bound == UNBOUNDED ? "" : ", " + bound) + ">";
        }
    }
}
