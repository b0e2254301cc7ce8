package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.AnnotationContext;
import dev.gyre.internal.typegen.idl.IdlParser.DeclaratorContext;
import dev.gyre.internal.typegen.idl.IdlParser.LongDoubleTypeContext;
import dev.gyre.internal.typegen.idl.IdlParser.MapTypeContext;
import dev.gyre.internal.typegen.idl.IdlParser.NamedTypeContext;
import dev.gyre.internal.typegen.idl.IdlParser.SequenceTypeContext;
import dev.gyre.internal.typegen.idl.IdlParser.StringTypeContext;
import dev.gyre.internal.typegen.idl.IdlParser.SumContext;
import dev.gyre.internal.typegen.idl.IdlParser.TypeContext;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Member.Trait;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Resolves the types that members, typedefs and constants are declared with. */
final class TypeReferences {
    private TypeReferences() {}

    /** The {@code place}, such as {@code Struct.member}, names the entries of a map that is declared there. */
    static Type resolve(TypeContext type, String place, Scope scope) {
        if (type instanceof MapTypeContext map) {
            return map(map, place + ".Entry", scope);
        }
        if (type instanceof SequenceTypeContext sequence) {
            Optional<Trait> action = tryConstruct(sequence.annotation(), scope);
            return Type.Collection.sequence(
                            resolve(sequence.type(), place, scope), bound(sequence.sum(), scope), Syntax.at(type))
                    .with(action);
        }
        if (type instanceof LongDoubleTypeContext) {
            return Primitive.FLOAT128;
        }
        if (type instanceof StringTypeContext string) {
            return new Type.Text(string.wide != null, bound(string.sum(), scope));
        }
        String text = type.getText();
        if (!(type instanceof NamedTypeContext named)) {
            boolean signed = !text.startsWith("unsigned");
            if (text.endsWith("short")) {
                return signed ? Primitive.INT16 : Primitive.UINT16;
            }
            if (text.endsWith("longlong")) {
                return signed ? Primitive.INT64 : Primitive.UINT64;
            }
            return signed ? Primitive.INT32 : Primitive.UINT32;
        }
        for (Primitive primitive : Primitive.values()) {
            if (primitive.toString().equals(text)) {
                return primitive;
            }
        }
        if (scope.resolve(named.scopedName()) instanceof Type declared) {
            return declared;
        }
        throw Syntax.at(type).error("'" + text + "' is a value, not a type");
    }

    private static Type map(MapTypeContext map, String entry, Scope scope) {
        Optional<Trait> action = tryConstruct(map.annotation(), scope);
        Type key = resolve(map.key, entry, scope);
        if (!(key instanceof Type.Text
                || key instanceof Enumeration
                || (key instanceof Primitive primitive && !primitive.isReal()))) {
            throw Syntax.at(map.key).error("the keys of a map cannot be of type " + key);
        }
        Location at = Syntax.at(map);
        Type.Collection resolved = Type.Collection.map(
                scope.name(Limits.checkName(entry, at)),
                key,
                resolve(map.value, entry, scope),
                action,
                bound(map.sum(), scope),
                at);
        scope.add((Aggregate) resolved.element());
        return resolved;
    }

    private static Optional<Trait> tryConstruct(List<AnnotationContext> annotations, Scope scope) {
        return new Annotations(annotations, scope, "an element", "try_construct").tryConstruct();
    }

    /** The type of one declarator: an array if it has dimensions. */
    static Type declared(Type type, DeclaratorContext declarator, Scope scope) {
        List<Integer> dimensions = declarator.expression().stream()
                .map(size -> Evaluator.size(size, scope))
                .toList();
        return dimensions.isEmpty() ? type : Type.Collection.array(type, dimensions, Syntax.at(declarator));
    }

    private static int bound(@Nullable SumContext bound, Scope scope) {
        return bound == null ? Type.UNBOUNDED : Evaluator.size(bound, scope);
    }
}
