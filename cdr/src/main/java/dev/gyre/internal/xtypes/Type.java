package dev.gyre.internal.xtypes;

import dev.gyre.cdr.spi.Extensibility;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a TypeObject or a TypeIdentifier says. A {@link TypeGraph} resolves the identifiers within it. */
public sealed interface Type permits Primitive, TypeIdentifier, Type.Text, Type.Collection, Type.Declared {
    /** The bound of a string, a sequence or a map that has none. It exceeds every other. */
    long UNBOUNDED = Long.MAX_VALUE;

    /** The types that this one names. */
    default List<Type> parts() {
        return List.of();
    }

    /** A type that has a name, which a minimal TypeObject leaves empty. */
    sealed interface Declared extends Type permits Alias, Aggregate, Enumerated, Bitset {
        int IS_FINAL = 1;
        int IS_APPENDABLE = 1 << 1;
        int IS_MUTABLE = 1 << 2;
        int IS_NESTED = 1 << 3;
        int IS_AUTOID_HASH = 1 << 4;

        String name();

        int flags();

        /** With no flag it is the specification's default. */
        default Extensibility extensibility() {
            if ((flags() & IS_MUTABLE) != 0) {
                return Extensibility.MUTABLE;
            }
            return (flags() & IS_FINAL) != 0 ? Extensibility.FINAL : Extensibility.APPENDABLE;
        }
    }

    /** A struct or a union. */
    sealed interface Aggregate extends Declared permits Struct, Union {
        List<Member> members();
    }

    /** A sequence, an array or a map, whether a plain TypeIdentifier or a TypeObject describes it. */
    sealed interface Collection extends Type permits Sequence, Array, Dictionary {
        Member element();

        @Override
        default List<Type> parts() {
            return List.of(element().type());
        }
    }

    record Text(boolean isWide, long bound) implements Type {}

    record Sequence(Member element, long bound) implements Collection {}

    record Array(Member element, List<Long> dimensions) implements Collection {}

    /** IDL's {@code map}. */
    record Dictionary(Member key, Member element, long bound) implements Collection {
        @Override
        public List<Type> parts() {
            return List.of(key.type(), element.type());
        }
    }

    /** A typedef. */
    record Alias(String name, int flags, Type type) implements Declared {
        @Override
        public List<Type> parts() {
            return List.of(type);
        }
    }

    /** Its {@code members} are its own, without those of its base. */
    record Struct(String name, int flags, @Nullable Type base, List<Member> members) implements Aggregate {
        @Override
        public List<Type> parts() {
            return Stream.concat(Stream.ofNullable(base), members.stream().map(Member::type))
                    .toList();
        }
    }

    record Union(String name, int flags, Member discriminator, List<Member> members) implements Aggregate {
        @Override
        public List<Type> parts() {
            return Stream.concat(Stream.of(discriminator), members.stream())
                    .map(Member::type)
                    .toList();
        }
    }

    /** An enum, or a bitmask, whose literals' values are its flags' positions. */
    record Enumerated(String name, int flags, boolean isBitmask, int bitBound, List<Literal> literals)
            implements Declared {
        /** XTypes 1.3 gives {@code @ignore_literal_names} no flag. This one is shown only to Gyre's peers. */
        private static final int IGNORES_LITERAL_NAMES = 1 << 15;

        public Primitive holder() {
            return Primitive.holding(bitBound);
        }

        boolean ignoresLiteralNames() {
            return !isBitmask && (flags & IGNORES_LITERAL_NAMES) != 0;
        }

        /** The literals whose values another enum lacks. */
        List<Literal> beyond(Enumerated other) {
            Set<Integer> known = other.literals.stream().map(Literal::value).collect(Collectors.toSet());
            return literals.stream()
                    .filter(literal -> !known.contains(literal.value()))
                    .toList();
        }

        /** An enum's default. Cyclone DDS 0.10 marks none. */
        public Literal byDefault() {
            return literals.stream().filter(Literal::isDefault).findFirst().orElseGet(literals::getFirst);
        }
    }

    record Literal(String name, int value, boolean isDefault) {}

    record Bitset(String name, int flags, List<Bitfield> fields) implements Declared {
        /** A field with no name only leaves bits unused. */
        public List<Bitfield> namedFields() {
            return fields.stream().filter(field -> !field.name().isEmpty()).toList();
        }

        public int bits() {
            return fields.stream()
                    .mapToInt(field -> field.position() + field.bits())
                    .max()
                    .orElse(0);
        }
    }

    record Bitfield(String name, int position, int bits, Primitive holder) {}
}
