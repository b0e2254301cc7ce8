package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.AnnotationContext;
import dev.gyre.internal.typegen.idl.IdlParser.DeclaratorContext;
import dev.gyre.internal.typegen.idl.IdlParser.DefinitionContext;
import dev.gyre.internal.typegen.idl.IdlParser.ExpressionContext;
import dev.gyre.internal.typegen.idl.IdlParser.NamedTypeContext;
import dev.gyre.internal.typegen.idl.IdlParser.ScopedNameContext;
import dev.gyre.internal.typegen.idl.IdlParser.TypeContext;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.MemberDetail;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.model.Spelling;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.model.TypeDetail;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads what only TypeObjects need: typedefs, bases, and annotations that change no sample. Such an annotation is never a
 * reason to refuse a file, so one that makes no sense is left out.
 */
final class Details {
    /** A chain of typedefs is cut here, far beyond what a peer would accept. */
    private static final int MAX_TYPEDEFS = 256;

    private Details() {}

    /** Of a member or a branch. */
    static MemberDetail ofMember(DeclaratorContext declarator, Type type, Scope scope) {
        ParserRuleContext member = declarator.getParent();
        List<AnnotationContext> annotations = member.getRuleContexts(AnnotationContext.class);
        Optional<AnnotationContext> hashId = find(annotations, "hashid");
        return new MemberDetail(
                spelling(declarator, scope),
                truth(annotations, "external", scope).orElse(false),
                find(annotations, "unit").flatMap(unit -> text(unit, scope)),
                limit(annotations, "min", type, scope),
                limit(annotations, "max", type, scope),
                hashId.map(annotation -> text(annotation, scope).orElse("")),
                hashId.isPresent() || find(annotations, "id").isPresent());
    }

    /** Of a struct or a union, which {@code body} is. */
    static TypeDetail ofType(ParserRuleContext body, @Nullable ScopedNameContext base, boolean hashesIds, Scope scope) {
        return new TypeDetail(
                Optional.ofNullable(base).map(name -> (Aggregate) scope.resolve(name)),
                base == null ? Spelling.plain() : scope.spellingOf(base),
                isNested(body, scope),
                hashesIds);
    }

    static Spelling ofTypedef(DeclaratorContext declarator, Scope scope) {
        Spelling target = spelling(declarator, scope);
        Spelling inner = target;
        while (inner instanceof Spelling.Array array) {
            inner = array.element();
        }
        int depth = inner instanceof Spelling.Typedef typedef ? typedef.depth() + 1 : 0;
        return depth > MAX_TYPEDEFS
                ? Spelling.plain()
                : new Spelling.Typedef(scope.name(declarator.getStart()), target, depth);
    }

    static Spelling spelling(@Nullable TypeContext type, Scope scope) {
        if (type instanceof NamedTypeContext named) {
            return scope.spellingOf(named.scopedName());
        }
        return type == null
                ? Spelling.plain()
                : new Spelling.Template(type.getRuleContexts(TypeContext.class).stream()
                        .map(argument -> spelling(argument, scope))
                        .toList());
    }

    private static Spelling spelling(DeclaratorContext declarator, Scope scope) {
        Spelling type = spelling(declarator.getParent().getRuleContext(TypeContext.class, 0), scope);
        return declarator.expression().isEmpty()
                ? type
                : new Spelling.Array(declarator.expression().size(), type);
    }

    /** The type's own word outranks that of the nearest module. */
    private static boolean isNested(ParserRuleContext body, Scope scope) {
        for (ParserRuleContext outer = body.getParent(); outer != null; outer = outer.getParent()) {
            List<AnnotationContext> annotations = outer.getRuleContexts(AnnotationContext.class);
            boolean isModule = outer instanceof DefinitionContext definition && definition.module() != null;
            if (!isModule && find(annotations, "topic").isPresent()) {
                return false;
            }
            Optional<Boolean> said = truth(annotations, isModule ? "default_nested" : "nested", scope);
            if (said.isPresent()) {
                return said.get();
            }
        }
        return false;
    }

    private static Optional<Number> limit(List<AnnotationContext> annotations, String which, Type type, Scope scope) {
        if (!(type instanceof Primitive)) {
            return Optional.empty();
        }
        return find(annotations, which)
                .flatMap(annotation -> argument(annotation, "value"))
                .or(() -> find(annotations, "range").flatMap(range -> argument(range, which)))
                // A whole number stays one, even as the limit of a real.
                .flatMap(limit -> evaluate(limit, Primitive.INT64, scope)
                        .or(() -> evaluate(limit, Primitive.UINT64, scope))
                        .or(() -> evaluate(limit, Primitive.FLOAT64, scope)))
                .map(Number.class::cast);
    }

    private static Optional<Boolean> truth(List<AnnotationContext> annotations, String name, Scope scope) {
        return find(annotations, name)
                .map(annotation -> argument(annotation, "value")
                        .flatMap(value -> evaluate(value, Primitive.BOOLEAN, scope))
                        .map(Boolean.class::cast)
                        .orElse(true));
    }

    private static Optional<String> text(AnnotationContext annotation, Scope scope) {
        return argument(annotation, "value")
                .flatMap(value -> evaluate(value, new Type.Text(false, Type.UNBOUNDED), scope))
                .map(String.class::cast);
    }

    private static Optional<Object> evaluate(ExpressionContext expression, Type type, Scope scope) {
        try {
            return Optional.of(Evaluator.evaluate(expression, type, scope));
        } catch (SourceException unsuited) {
            return Optional.empty();
        }
    }

    private static Optional<ExpressionContext> argument(AnnotationContext annotation, String parameter) {
        return annotation.parameter().stream()
                .filter(each -> each.getStart().getText().equals(parameter))
                .map(IdlParser.ParameterContext::expression)
                .findFirst()
                .or(() -> Optional.ofNullable(parameter.equals("value") ? annotation.expression() : null));
    }

    private static Optional<AnnotationContext> find(List<AnnotationContext> annotations, String name) {
        String wanted = AnnotationNames.canonical(name);
        return annotations.stream()
                .filter(each -> AnnotationNames.canonical(each.name.getText()).equals(wanted))
                .findFirst();
    }
}
