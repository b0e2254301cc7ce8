package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.AnnotationContext;
import dev.gyre.internal.typegen.idl.IdlParser.BitfieldContext;
import dev.gyre.internal.typegen.idl.IdlParser.BitsetContext;
import dev.gyre.internal.typegen.idl.IdlParser.IdentifierContext;
import dev.gyre.internal.typegen.model.Bitset;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Reads bitsets. */
final class Bitsets {
    private Bitsets() {}

    static Bitset read(BitsetContext bitset, List<AnnotationContext> annotations, Scope scope) {
        Annotations.refuseAll(annotations, scope, "a bitset");
        List<Bitset.Field> fields = new ArrayList<>();
        int bits = 0;
        if (bitset.base != null) {
            if (!(scope.resolve(bitset.base) instanceof Bitset base)) {
                throw Syntax.at(bitset.base).error("'" + bitset.base.getText() + "' is not a bitset");
            }
            fields.addAll(base.fields());
            bits = base.bits();
        }
        for (BitfieldContext bitfield : bitset.bitfield()) {
            Annotations.refuseAll(bitfield.annotation(), scope, "a bitfield");
            int width = Evaluator.integer(bitfield.sum(), 1, Long.SIZE, "a bitfield's width", scope);
            Primitive type = typeOf(bitfield, width, scope);
            if (bits + (long) width * Math.max(1, bitfield.identifier().size()) > Long.SIZE) {
                throw Syntax.at(bitfield).error("a bitset has at most " + Long.SIZE + " bits");
            }
            for (IdentifierContext identifier : bitfield.identifier()) {
                String name = Syntax.name(identifier.getStart());
                if (fields.stream().anyMatch(field -> field.name().equals(name))) {
                    throw Syntax.at(identifier).error("there is already a bitfield named '" + name + "'");
                }
                fields.add(new Bitset.Field(name, bits, width, type));
                bits += width;
            }
            bits += bitfield.identifier().isEmpty() ? width : 0;
        }
        Token name = bitset.identifier().getStart();
        return new Bitset(scope.name(name), Location.of(name), bits, List.copyOf(fields));
    }

    private static Primitive typeOf(BitfieldContext bitfield, int width, Scope scope) {
        if (bitfield.type() == null) {
            return width == 1 ? Primitive.BOOLEAN : Primitive.holding(width);
        }
        Type type = TypeReferences.resolve(bitfield.type(), "bitfield", scope);
        if (type instanceof Primitive primitive
                && (primitive == Primitive.BOOLEAN
                        ? width == 1
                        : primitive.isInteger() && width <= primitive.size() * Byte.SIZE)) {
            return primitive;
        }
        throw Syntax.at(bitfield.type()).error("a bitfield of " + width + " bits cannot be of type " + type);
    }
}
