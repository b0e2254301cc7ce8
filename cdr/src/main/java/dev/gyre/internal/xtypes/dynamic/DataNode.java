package dev.gyre.internal.xtypes.dynamic;

import dev.gyre.cdr.ArrayView;
import dev.gyre.cdr.Float128;
import dev.gyre.cdr.ListView;
import dev.gyre.cdr.TextView;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.internal.cdr.ArrayReader;
import dev.gyre.internal.xtypes.Primitive;
import dev.gyre.internal.xtypes.Type;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One value of a sample, in a tree that grows beside the interpreter's as far as the program looks. */
final class DataNode implements DynamicData {
    private static final int WHOLE = -1;
    private static final int KEY = 0;
    private static final int VALUE = 1;

    private final GraphType type;
    private final @Nullable DataNode[] parts;

    /** The reader of this value, or of the array that it is an element of. */
    private ValueReader in;

    private int index = WHOLE;

    /** If the value is a field of a bitset: that bitset's node, and the field. */
    private @Nullable DataNode bitset;

    private Type.@Nullable Bitfield field;

    DataNode(GraphType type, ValueReader in) {
        this.type = type;
        this.in = in;
        this.parts = new DataNode
                [type.type instanceof Type.Collection ? 2 : type.members().size()];
    }

    @Override
    public GraphType type() {
        return type;
    }

    @Override
    public boolean has(String member) {
        int position = type.positionOf(member);
        return type.type instanceof Type.Bitset || in.has(position);
    }

    @Override
    public DynamicData get(String member) {
        int position = type.positionOf(member);
        if (!(type.type instanceof Type.Bitset whole)) {
            return part(position, in.member(position), WHOLE);
        }
        DataNode part = part(position, in, WHOLE);
        if (part.field == null) {
            part.bitset = this;
            part.field = whole.namedFields().get(position);
        }
        return part;
    }

    @Override
    public int size() {
        requireCollection();
        return in instanceof ArrayReader array ? array.size() : elements().size();
    }

    @Override
    public DynamicData get(int index) {
        requireCollection();
        if (in instanceof ArrayReader array) {
            return part(VALUE, array, Objects.checkIndex(index, array.size()));
        }
        ValueReader element = elements().get(index);
        return part(VALUE, type.type instanceof Type.Dictionary ? element.member(VALUE) : element, WHOLE);
    }

    @Override
    public DynamicData key(int index) {
        if (!(type.type instanceof Type.Dictionary)) {
            throw type.isNot("a map");
        }
        return part(KEY, elements().get(index).member(KEY), WHOLE);
    }

    @Override
    public boolean asBoolean() {
        if (type.type != Primitive.BOOLEAN) {
            throw type.isNot("a boolean");
        }
        return bits() != 0;
    }

    @Override
    public long asLong() {
        return switch (type.type) {
            case Primitive primitive
            when !primitive.isReal() && primitive != Primitive.BOOLEAN -> primitive.widen(bits());
            case Type.Enumerated enumerated ->
                enumerated.isBitmask()
                        ? enumerated.holder().widen(bits())
                        : literal(enumerated).value();
            case Type.Bitset whole -> Primitive.holding(whole.bits()).widen(bits());
            default -> throw type.isNot("an integer");
        };
    }

    @Override
    public double asDouble() {
        return switch (type.type) {
            case Primitive.FLOAT32 -> Float.intBitsToFloat((int) bits());
            case Primitive.FLOAT64, Primitive.FLOAT128 -> Double.longBitsToDouble(bits());
            case Primitive.UINT64 -> bits() >= 0 ? (double) bits() : (double) (bits() >>> 1 | (bits() & 1)) * 2;
            case Primitive primitive when primitive.isInteger() -> (double) asLong();
            default -> throw type.isNot("a number");
        };
    }

    @Override
    public String asString() {
        return switch (type.type) {
            case Type.Text text -> text.isWide() ? in.asWideString() : asText().toString();
            case Primitive.CHAR8, Primitive.CHAR16 -> String.valueOf((char) asLong());
            case Type.Enumerated enumerated
            when !enumerated.isBitmask() -> literal(enumerated).name();
            default -> throw type.isNot("a string, a character or an enum");
        };
    }

    @Override
    public TextView asText() {
        if (type.type instanceof Type.Text text && !text.isWide()) {
            return in.as(TextView.class);
        }
        throw type.isNot("a string");
    }

    @Override
    public ArrayView asArray() {
        if (type.type instanceof Type.Collection && in instanceof ArrayView array) {
            return array;
        }
        throw type.isNot("a collection of primitives");
    }

    @Override
    public Object toObject() {
        return PlainValues.of(this);
    }

    @Override
    public String toString() {
        return in.isBound() ? PlainValues.describe(toObject()) : type.name() + "[unbound]";
    }

    Float128 asFloat128() {
        return in.asFloat128();
    }

    private DataNode part(int position, ValueReader reader, int element) {
        DataNode part = parts[position];
        GraphType partType = part != null ? part.type : typeOfPart(position);
        if (partType.type instanceof Type.Aggregate) {
            // The interpreter keeps the node, so that a recursive type has no more of them than of readers.
            part = reader.asView(partType.newNode);
            parts[position] = part;
            return part;
        }
        if (part == null) {
            part = new DataNode(partType, reader);
            parts[position] = part;
        }
        part.in = reader;
        part.index = element;
        return part;
    }

    private GraphType typeOfPart(int position) {
        if (type.type instanceof Type.Collection) {
            return position == KEY ? type.keyType() : type.elementType();
        }
        return type.typeOf(position);
    }

    private void requireCollection() {
        if (!(type.type instanceof Type.Collection)) {
            throw type.isNot("a collection");
        }
    }

    private ListView<ValueReader> elements() {
        return in.asList(Function.identity());
    }

    private long bits() {
        if (bitset != null && field != null) {
            long top = bitset.bits() << (Long.SIZE - field.position() - field.bits());
            int unused = Long.SIZE - field.bits();
            return field.holder().isSigned() ? top >> unused : top >>> unused;
        }
        return index == WHOLE ? in.asLong() : ((ArrayReader) in).bits(index);
    }

    /** The interpreter has checked that there is one. */
    private Type.Literal literal(Type.Enumerated enumerated) {
        long bits = enumerated.holder().widen(bits());
        for (int i = 0; ; i++) {
            Type.Literal literal = enumerated.literals().get(i);
            if (enumerated.holder().widen(literal.value()) == bits) {
                return literal;
            }
        }
    }
}
