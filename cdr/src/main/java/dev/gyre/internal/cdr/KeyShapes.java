package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.Extensibility;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Derives the types that hold nothing but another type's key (DDS-XTypes 1.3, section 7.6.8). */
final class KeyShapes {
    private static final int HASH_LENGTH = 16;

    private KeyShapes() {}

    /** The type of a serialized key: the key members as they were declared. */
    static Shape.Aggregate serialized(Shape.Aggregate shape) {
        return (Shape.Aggregate) keyOf(shape, false, false);
    }

    /** The type whose encoding is hashed: all final, with the key members in the order of their ids. */
    static Shape.Aggregate hashed(Shape.Aggregate shape) {
        return (Shape.Aggregate) keyOf(shape, true, true);
    }

    /** As {@link #hashed}, but with the key members as they were declared. */
    static Shape.Aggregate hashedByFastDds2(Shape.Aggregate shape) {
        return (Shape.Aggregate) keyOf(shape, true, false);
    }

    /** Whether every value of a {@link #hashed} type is short enough to be its own hash. */
    static boolean fitsHash(Shape.Aggregate hashed, boolean xcdr2) {
        return maxEnd(hashed, 0, xcdr2) <= HASH_LENGTH;
    }

    /** Fast DDS 2 hashes in XCDR1, ignores ids, and hashes the whole of a nested struct. */
    static boolean mayDifferInFastDds2(Shape.Aggregate shape) {
        Shape.Aggregate hashed = hashed(shape);
        return mayDifferInXcdr1(hashed)
                || !hashed.equals(hashedByFastDds2(shape))
                || hashed.fields().stream().anyMatch(field -> field.shape() instanceof Shape.Aggregate);
    }

    /** XCDR1 aligns 8-byte values to 8 bytes instead of 4, has no DHEADER, and has other wide strings. */
    private static boolean mayDifferInXcdr1(Shape.Aggregate hashed) {
        return leaves(hashed)
                .dropWhile(KeyShapes::isEightBytes)
                .anyMatch(leaf -> leaf instanceof Shape.Collection collection
                        ? collection.isDelimited() || isEightBytes(collection.element())
                        : isEightBytes(leaf) || (leaf instanceof Shape.Text text && text.wide()));
    }

    /** The members that make a key, in their declared order or, if it is {@code flat}, in that of their ids. */
    static List<Field> members(Shape.Aggregate aggregate, boolean flat) {
        // A struct that is used as a key and marks none of its own is a key as a whole.
        boolean whole = !aggregate.isKeyed();
        List<Field> members = new ArrayList<>(aggregate.fields());
        members.removeIf(field -> !whole && !field.isKey());
        if (flat && !aggregate.isUnion()) {
            members.sort((a, b) -> Integer.compare(a.id(), b.id()));
        }
        return members;
    }

    /** A key member with no {@code @try_construct} on any part of the key, by which two instances could become one. */
    static Field strict(Field key) {
        return key.withoutTryConstruct().withShape(strict(key.shape()));
    }

    private static Shape strict(Shape shape) {
        if (shape instanceof Shape.Collection collection) {
            return collection.of(strict(collection.element()));
        }
        // One with keys of its own makes those strict itself, and its other members are no part of the key.
        return shape instanceof Shape.Aggregate whole && !whole.isKeyed()
                ? whole.withEachField(KeyShapes::strict)
                : shape;
    }

    private static Shape keyOf(Shape shape, boolean allFinal, boolean byId) {
        if (shape instanceof Shape.Collection collection) {
            return collection.of(keyOf(collection.element(), allFinal, byId));
        }
        if (!(shape instanceof Shape.Aggregate aggregate)) {
            return shape;
        }
        List<Field> keys = members(aggregate, byId).stream()
                .map(field -> field.withShape(keyOf(field.shape(), allFinal, byId)))
                .toList();
        Extensibility extensibility = allFinal ? Extensibility.FINAL : aggregate.extensibility();
        return Shape.Aggregate.of(aggregate.name(), extensibility, aggregate.isUnion(), keys);
    }

    private static Stream<Shape> leaves(Shape shape) {
        return shape instanceof Shape.Aggregate aggregate
                ? aggregate.fields().stream().map(Field::shape).flatMap(KeyShapes::leaves)
                : Stream.of(shape);
    }

    private static boolean isEightBytes(Shape shape) {
        return shape instanceof Scalar scalar && scalar.alignment() == Long.BYTES;
    }

    /** Where the longest value that starts at {@code start} ends. It is exact only up to the length of a hash. */
    private static long maxEnd(Shape shape, long start, boolean xcdr2) {
        return switch (shape) {
            case Scalar scalar -> after(start, scalar.size(), xcdr2);
            case Shape.Text text ->
                after(start, Integer.BYTES, xcdr2) + (text.wide() ? 2L * text.bound() : text.bound() + 1L);
            case Shape.Collection collection -> {
                long end = xcdr2 && collection.isDelimited() ? after(start, Integer.BYTES, xcdr2) : start;
                end = collection.isArray() ? end : after(end, Integer.BYTES, xcdr2);
                for (int i = 0; i < collection.bound() && end <= HASH_LENGTH; i++) {
                    end = maxEnd(collection.element(), end, xcdr2);
                }
                yield end;
            }
            case Shape.Reference _ -> Integer.MAX_VALUE;
            case Shape.Aggregate aggregate -> {
                long end = start;
                long next = start;
                for (int i = 0; i < aggregate.fields().size(); i++) {
                    Field field = aggregate.fields().get(i);
                    end = Math.max(end, maxEnd(field.shape(), field.isOptional() ? next + 1 : next, xcdr2));
                    next = aggregate.isUnion() && i > 0 ? next : end;
                }
                yield end;
            }
        };
    }

    private static long after(long position, int size, boolean xcdr2) {
        return position + (-position & (Math.min(size, xcdr2 ? Integer.BYTES : Long.BYTES) - 1)) + size;
    }
}
