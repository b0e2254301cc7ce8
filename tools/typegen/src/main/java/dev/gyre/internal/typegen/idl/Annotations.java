package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.AnnotationContext;
import dev.gyre.internal.typegen.idl.IdlParser.ExpressionContext;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Primitive;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The annotations on one declaration. One that might change the encoding is never passed over in silence. */
final class Annotations {
    private static final Set<String> WITHOUT_EFFECT =
            Set.of("topic", "nested", "default_nested", "verbatim", "unit", "range", "min", "max", "external");

    private final Map<String, AnnotationContext> byName = new HashMap<>();
    private final Scope scope;

    Annotations(List<AnnotationContext> annotations, Scope scope, String place, String... allowed) {
        this.scope = scope;
        for (AnnotationContext annotation : annotations) {
            String name = annotation.name.getText().toLowerCase(Locale.ROOT);
            if (WITHOUT_EFFECT.contains(name)) {
                continue;
            }
            if (!Arrays.asList(allowed).contains(name)) {
                throw Syntax.at(annotation).error("@" + annotation.name.getText() + " is not supported on " + place);
            }
            if (byName.put(name, annotation) != null) {
                throw Syntax.at(annotation).error("@" + name + " is given twice");
            }
        }
    }

    static void refuseAll(List<AnnotationContext> annotations, Scope scope, String place) {
        var unused = new Annotations(annotations, scope, place);
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    /** Whether an annotation such as {@code @key} is there, and not as {@code @key(FALSE)}. */
    boolean isSet(String name) {
        return has(name)
                && argument(name)
                        .map(value -> (Boolean) Evaluator.evaluate(value, Primitive.BOOLEAN, scope))
                        .orElse(true);
    }

    Optional<ExpressionContext> argument(String name) {
        AnnotationContext annotation = byName.get(name);
        if (annotation == null || annotation.parameter().isEmpty()) {
            return Optional.ofNullable(annotation).map(AnnotationContext::expression);
        }
        if (annotation.parameter().size() > 1
                || !annotation.parameter(0).identifier().getText().equals("value")) {
            throw Syntax.at(annotation).error("@" + name + " has only the parameter 'value'");
        }
        return Optional.of(annotation.parameter(0).expression());
    }

    /** The argument of an annotation that must have one, if the annotation is there. */
    Optional<ExpressionContext> value(String name) {
        return Optional.ofNullable(byName.get(name))
                .map(annotation ->
                        argument(name).orElseThrow(() -> Syntax.at(annotation).error("@" + name + " needs a value")));
    }

    Optional<Integer> integer(String name, long min, long max) {
        return value(name).map(value -> Evaluator.integer(value, min, max, "@" + name, scope));
    }

    Optional<Extensibility> extensibility() {
        Optional<Extensibility> found = value("extensibility")
                .map(kind -> Extensibility.valueOf(oneOf(kind, "FINAL", "APPENDABLE", "MUTABLE")));
        for (Extensibility kind : Extensibility.values()) {
            AnnotationContext annotation = byName.get(kind.name().toLowerCase(Locale.ROOT));
            if (annotation != null) {
                if (found.isPresent()) {
                    throw Syntax.at(annotation).error("a type has only one extensibility");
                }
                found = Optional.of(kind);
            }
        }
        return found;
    }

    /** Whether members without an id get the hash of their name. */
    boolean hashesIds() {
        return has("autoid")
                && argument("autoid")
                        .map(kind -> oneOf(kind, "HASH", "SEQUENTIAL").equals("HASH"))
                        .orElse(true);
    }

    private static String oneOf(ExpressionContext argument, String... words) {
        if (!Arrays.asList(words).contains(argument.getText())) {
            throw Syntax.at(argument).error("expected " + String.join(" or ", words));
        }
        return argument.getText();
    }
}
