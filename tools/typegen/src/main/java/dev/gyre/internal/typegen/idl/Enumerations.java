package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.AnnotationContext;
import dev.gyre.internal.typegen.idl.IdlParser.EnumeratorContext;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Enumeration.Literal;
import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Primitive;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;

/** Reads enums and bitmasks, and declares their literals both inside them and beside them. */
final class Enumerations {
    private Enumerations() {}

    static Enumeration read(
            Token identifier,
            boolean bitmask,
            List<EnumeratorContext> enumerators,
            List<AnnotationContext> annotations,
            Scope scope,
            Extensibility unannotated) {
        Name name = scope.name(identifier);
        Limits.checkCount(enumerators.size(), "literals", Location.of(identifier));
        Annotations outer = new Annotations(
                annotations,
                scope,
                "an enum or bitmask",
                "bit_bound",
                "final",
                "appendable",
                "extensibility",
                "ignore_literal_names");
        Extensibility extensibility = outer.extensibility().orElse(unannotated);
        int bits = outer.integer("bit_bound", 1, bitmask ? Long.SIZE : Integer.SIZE)
                .orElse(Integer.SIZE);
        long min = !bitmask && bits == Integer.SIZE ? Integer.MIN_VALUE : 0;
        long max = bitmask ? bits - 1 : Math.min((1L << bits) - 1, Integer.MAX_VALUE);
        Map<Long, Literal> literals = new LinkedHashMap<>();
        Literal byDefault = null;
        long number = 0;
        for (EnumeratorContext enumerator : enumerators) {
            Location at = Syntax.at(enumerator.identifier());
            Annotations own = bitmask
                    ? new Annotations(enumerator.annotation(), scope, "a flag", "position")
                    : new Annotations(enumerator.annotation(), scope, "a literal", "value", "default_literal");
            if (enumerator.expression() == null) {
                number = own.integer(bitmask ? "position" : "value", min, max)
                        .map(Long::valueOf)
                        .orElse(number);
            } else if (bitmask) { // It could be meant as the position or as the mask.
                throw Syntax.at(enumerator.expression())
                        .error("'=' is not IDL here: write @position(...) before the name");
            } else if (own.has("value")) {
                throw at.error("the literal has both @value and '='");
            } else {
                number = Evaluator.integer(enumerator.expression(), min, max, "this enum", scope);
            }
            if (number > max) {
                throw at.error("this does not fit the bit bound of " + bits);
            }
            Token token = enumerator.identifier().getStart();
            Literal literal = new Literal(name, Syntax.name(token), bitmask ? 1L << number : number);
            Literal other = literals.put(number++, literal);
            if (other != null) {
                throw at.error("'" + literal + "' has the same value as '" + other + "'");
            }
            if (own.has("default_literal")) {
                byDefault = literal;
            }
            Object meaning = bitmask ? BigInteger.ONE.shiftLeft((int) number - 1) : literal;
            scope.inside(name).declare(token, meaning);
            if (bitmask) {
                scope.declareIfFree(token, meaning);
            } else {
                scope.declare(token, meaning);
            }
        }
        List<Literal> all = List.copyOf(literals.values());
        return new Enumeration(
                name,
                Location.of(identifier),
                bitmask,
                Primitive.holding(bits),
                all,
                byDefault == null ? all.get(0) : byDefault,
                bits,
                extensibility == Extensibility.MUTABLE ? Extensibility.APPENDABLE : extensibility,
                !bitmask && outer.isSet("ignore_literal_names"));
    }
}
