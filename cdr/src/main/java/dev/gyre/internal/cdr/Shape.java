package dev.gyre.internal.cdr;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.cdr.spi.TryConstruct;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A {@link Schema} as the runtime sees it. */
public sealed interface Shape extends Schema
        permits Scalar, Shape.Text, Shape.Collection, Shape.Aggregate, Shape.Reference {
    /** Whether every value has the same layout, and any bytes of that length are a valid one. */
    boolean isFixed();

    /** Whether it is all final and has no optional member: what XCDR1 peers of every age can read. */
    boolean isPlain();

    /** This shape or, if it is a {@link Reference}, the one that it stands for. */
    default Shape resolved() {
        return this;
    }

    /** A string. Its bound counts UTF-8 bytes, or UTF-16 units if it is wide. */
    record Text(boolean wide, int bound) implements Shape {
        @Override
        public boolean isFixed() {
            return false;
        }

        @Override
        public boolean isPlain() {
            return true;
        }
    }

    /** A struct or union within itself. It is known by its name, since comparing or printing it in full would not end. */
    record Reference(String name, Supplier<Schema> target) implements Shape {
        @Override
        public Aggregate resolved() {
            return (Aggregate) target.get();
        }

        @Override
        public boolean isFixed() {
            return false;
        }

        /** It may be, but that is not looked into. */
        @Override
        public boolean isPlain() {
            return false;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Reference reference && name.equals(reference.name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /**
     * A sequence of up to {@code bound} elements or, if it has dimensions, an array of exactly that many.
     *
     * @param isMap whether it is a map, whose elements are structs of a key and a value
     * @param onUnfitElement what a reader does with an element that its type cannot hold
     */
    record Collection(Shape element, int bound, List<Integer> dimensions, boolean isMap, TryConstruct onUnfitElement)
            implements Shape {
        public Collection(Shape element, int bound, List<Integer> dimensions) {
            this(element, bound, dimensions, false, TryConstruct.DISCARD);
        }

        public Collection with(TryConstruct action) {
            return new Collection(element, bound, dimensions, isMap, action);
        }

        /** The same collection of another type, whose elements have no {@code @try_construct}. */
        Collection of(Shape other) {
            return new Collection(other, bound, dimensions, isMap, TryConstruct.DISCARD);
        }

        public boolean isArray() {
            return !dimensions.isEmpty();
        }

        /** Whether XCDR2 puts a DHEADER before it. */
        boolean isDelimited() {
            return isMap ? !isPrimitive(entryPart(0)) || !isPrimitive(entryPart(1)) : !isPrimitive(element);
        }

        private static boolean isPrimitive(Shape shape) {
            return shape instanceof Scalar scalar && scalar.isPrimitive();
        }

        private Shape entryPart(int index) {
            return ((Aggregate) element).fields().get(index).shape();
        }

        /** Fast CDR 2 takes enums and bitmasks for primitives, and looks only at the values of a map. */
        boolean lacksDheaderInFastCdr2() {
            return isDelimited()
                    && (isMap ? entryPart(1) : element) instanceof Scalar scalar
                    && scalar.kind() != Scalar.Kind.BITSET;
        }

        @Override
        public boolean isFixed() {
            return isArray() && !isDelimited();
        }

        @Override
        public boolean isPlain() {
            return element.isPlain();
        }
    }

    /**
     * A struct or a union. A union's first field is its discriminator.
     *
     * @param isUnspecified whether it is final only for want of an annotation
     * @param onlyRepresentation the one that its topics may use, if it is so restricted
     */
    record Aggregate(
            String name,
            Extensibility extensibility,
            boolean isUnspecified,
            boolean isUnion,
            List<Field> fields,
            @Nullable DataRepresentation onlyRepresentation)
            implements Shape {
        static final int NONE = -1;

        public static Aggregate of(String name, Extensibility declared, boolean isUnion, List<Field> fields) {
            boolean isUnspecified = declared == Extensibility.UNSPECIFIED;
            return new Aggregate(
                    name, isUnspecified ? Extensibility.FINAL : declared, isUnspecified, isUnion, fields, null);
        }

        public Aggregate restrictedTo(DataRepresentation representation) {
            return new Aggregate(name, extensibility, isUnspecified, isUnion, fields, representation);
        }

        /** As {@link Schema#keyedBy}. */
        public Aggregate keyedBy(List<String> paths) {
            return withEachField(field -> field.keyedBy(paths));
        }

        Aggregate withEachField(UnaryOperator<Field> change) {
            List<Field> changed = fields.stream().map(change).toList();
            return new Aggregate(name, extensibility, isUnspecified, isUnion, changed, onlyRepresentation);
        }

        @Override
        public boolean isFixed() {
            return !isUnion
                    && isPlain()
                    && fields.stream().allMatch(field -> field.shape().isFixed());
        }

        @Override
        public boolean isPlain() {
            return hasNoHeaders()
                    && fields.stream().allMatch(field -> field.shape().isPlain());
        }

        /** Whether it is plain itself, whatever its members are. */
        boolean hasNoHeaders() {
            return extensibility == Extensibility.FINAL && fields.stream().noneMatch(Field::isOptional);
        }

        /** A final struct of one of this one's members, which is laid out as that member is. */
        Aggregate only(int index) {
            return of(name, Extensibility.FINAL, false, List.of(fields.get(index)));
        }

        boolean isKeyed() {
            return fields.stream().anyMatch(Field::isKey);
        }

        /** The position of the member with this id, or {@link #NONE}. The search starts at a likely position. */
        int indexOf(int id, int likely) {
            int count = fields.size();
            for (int i = 0; i < count; i++) {
                int index = likely + i < count ? likely + i : likely + i - count;
                if (fields.get(index).id() == id) {
                    return index;
                }
            }
            return NONE;
        }

        /** The position of the branch that a discriminator selects, or {@link #NONE}. */
        int branch(long discriminator) {
            int defaultBranch = NONE;
            for (int i = 1; i < fields.size(); i++) {
                Field branch = fields.get(i);
                for (int label = 0; label < branch.labels().size(); label++) {
                    if (branch.labels().get(label) == discriminator) {
                        return i;
                    }
                }
                if (branch.isDefaultBranch()) {
                    defaultBranch = i;
                }
            }
            return defaultBranch;
        }

        /** The representation identifier of a payload that holds this type. */
        int format(boolean xcdr2) {
            return switch (extensibility) {
                case FINAL, UNSPECIFIED -> xcdr2 ? Encapsulation.CDR2 : Encapsulation.CDR;
                case APPENDABLE -> xcdr2 ? Encapsulation.D_CDR2 : Encapsulation.CDR;
                case MUTABLE -> xcdr2 ? Encapsulation.PL_CDR2 : Encapsulation.PL_CDR;
            };
        }
    }
}
