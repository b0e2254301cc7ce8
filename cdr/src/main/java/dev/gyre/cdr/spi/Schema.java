package dev.gyre.cdr.spi;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.cdr.Field;
import dev.gyre.internal.cdr.Scalar;
import dev.gyre.internal.cdr.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** An immutable description of a type: all that its encodings depend on. Only these factories make one. */
public interface Schema {
    /** The bound of a string or sequence that has none. */
    int UNBOUNDED = Integer.MAX_VALUE;

    Schema BOOLEAN = Scalar.of(Scalar.Kind.BOOLEAN, 1);
    Schema CHAR = Scalar.of(Scalar.Kind.CHAR, 1);
    Schema WCHAR = Scalar.of(Scalar.Kind.CHAR, 2);
    Schema OCTET = Scalar.of(Scalar.Kind.OCTET, 1);
    Schema INT8 = Scalar.of(Scalar.Kind.SIGNED, 1);
    Schema UINT8 = Scalar.of(Scalar.Kind.UNSIGNED, 1);
    Schema INT16 = Scalar.of(Scalar.Kind.SIGNED, 2);
    Schema UINT16 = Scalar.of(Scalar.Kind.UNSIGNED, 2);
    Schema INT32 = Scalar.of(Scalar.Kind.SIGNED, 4);
    Schema UINT32 = Scalar.of(Scalar.Kind.UNSIGNED, 4);
    Schema INT64 = Scalar.of(Scalar.Kind.SIGNED, 8);
    Schema UINT64 = Scalar.of(Scalar.Kind.UNSIGNED, 8);
    Schema FLOAT32 = Scalar.of(Scalar.Kind.FLOAT, 4);
    Schema FLOAT64 = Scalar.of(Scalar.Kind.FLOAT, 8);
    Schema FLOAT128 = Scalar.of(Scalar.Kind.FLOAT, 16);
    Schema STRING = string(UNBOUNDED);
    Schema WSTRING = wstring(UNBOUNDED);

    static Schema string(int bound) {
        return new Shape.Text(false, bound);
    }

    static Schema wstring(int bound) {
        return new Shape.Text(true, bound);
    }

    static Schema sequence(Schema element) {
        return sequence(element, UNBOUNDED);
    }

    static Schema sequence(Schema element, int bound) {
        return new Shape.Collection((Shape) element, bound, List.of());
    }

    /** A map, whose {@code entry} is a final struct of a key and a value. */
    static Schema map(Schema entry, int bound) {
        return new Shape.Collection((Shape) entry, bound, List.of(), true, TryConstruct.DISCARD);
    }

    static Schema array(Schema element, int... dimensions) {
        int length = Arrays.stream(dimensions).reduce(1, Math::multiplyExact);
        return new Shape.Collection(
                (Shape) element, length, Arrays.stream(dimensions).boxed().toList());
    }

    /** A sequence or an array whose elements have {@code @try_construct}. */
    static Schema onUnfitElement(TryConstruct action, Schema collection) {
        return ((Shape.Collection) collection).with(action);
    }

    /** An enum that takes {@code size} bytes. The first literal is its default. */
    static Schema enumeration(int size, Literal... literals) {
        return new Scalar(Scalar.Kind.ENUM, size, List.of(literals), List.of());
    }

    static Literal literal(String name, int value) {
        return new Literal(name, value);
    }

    /** A bitmask that takes {@code size} bytes. */
    static Schema bitmask(int size) {
        return Scalar.of(Scalar.Kind.BITMASK, size);
    }

    /** A bitset that takes {@code size} bytes. */
    static Schema bitset(int size, Bitfield... fields) {
        return new Scalar(Scalar.Kind.BITSET, size, List.of(), List.of(fields));
    }

    /** A struct or union that may still be in the making. {@code target} is not called before the type is used. */
    static Schema reference(String name, Supplier<Schema> target) {
        return new Shape.Reference(name, target);
    }

    static Schema struct(String name, Extensibility extensibility, Member... members) {
        return Shape.Aggregate.of(name, extensibility, false, fields(members));
    }

    /** A union, whose first member is the discriminator and whose others are its branches. */
    static Schema union(String name, Extensibility extensibility, Member... members) {
        Member[] all = members.clone();
        all[0] = all[0].mustUnderstand();
        return Shape.Aggregate.of(name, extensibility, true, fields(all));
    }

    /** A struct or union whose topics may use only one representation. */
    static Schema only(DataRepresentation representation, Schema aggregate) {
        return ((Shape.Aggregate) aggregate).restrictedTo(representation);
    }

    /** A struct with other keys than its own, each a path such as {@code header.source}. */
    static Schema keyedBy(Schema struct, String... paths) {
        return ((Shape.Aggregate) struct).keyedBy(List.of(paths));
    }

    static Member member(int id, String name, Schema schema) {
        return Field.of(id, name, (Shape) schema);
    }

    private static List<Field> fields(Member[] members) {
        return Arrays.stream(members).map(Field.class::cast).toList();
    }

    /** One of an enum's values. */
    record Literal(String name, int value) {}

    /** A member of a struct or union. Each method returns a changed copy. */
    interface Member {
        Member key();

        Member optional();

        Member mustUnderstand();

        /** A received value that the member's type cannot hold becomes its default. In an array, each element does. */
        Member orDefault();

        /** A received string or sequence that is over its bound is cut to it. In an array, each element is. */
        Member trimmed();

        /** The default: one boxed primitive or string, or one for each element. An enum's is its number. */
        Member withDefault(Object... values);

        /** The discriminator values that select this branch. */
        Member when(long... labels);

        /** Makes this the default branch. {@code unusedLabel} is a discriminator value that no other branch has. */
        Member otherwise(long unusedLabel);
    }
}
