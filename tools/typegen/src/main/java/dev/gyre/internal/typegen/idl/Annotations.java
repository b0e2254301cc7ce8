package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.AnnotationContext;
import dev.gyre.internal.typegen.idl.IdlParser.ExclusiveOrContext;
import dev.gyre.internal.typegen.idl.IdlParser.ExpressionContext;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Aggregate.Representation;
import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Member.Trait;
import dev.gyre.internal.typegen.model.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The annotations on one declaration. One that might change the encoding is never passed over in silence. */
final class Annotations {

    private static final int XCDR1_BIT = 1;
    private static final int XML_BIT = 1 << 1;
    private static final int XCDR2_BIT = 1 << 2;

    private final Map<String, AnnotationContext> byName = new HashMap<>();

    /** OpenDDS has one annotation for each representation. */
    private final List<AnnotationContext> representations = new ArrayList<>();

    private final Scope scope;

    Annotations(List<AnnotationContext> annotations, Scope scope, String place, String... allowed) {
        this.scope = scope;
        for (AnnotationContext annotation : annotations) {
            String written = annotation.name.getText();
            String name = AnnotationNames.canonical(Limits.checkName(written, Syntax.at(annotation)));
            if (Arrays.stream(allowed).map(AnnotationNames::canonical).anyMatch(name::equals)) {
                add(name, annotation);
            } else if (AnnotationNames.hasNoEffect(name)
                    || (scope.allowsAnnotation(annotation.name) && !AnnotationNames.hasEffect(name))) {
                scope.note(Syntax.at(annotation), AnnotationNames.ignored(written));
            } else {
                throw Syntax.at(annotation).error(written + " is not supported on " + place);
            }
        }
    }

    /** A file for several vendors may say the same in a prefix and in a comment. */
    private void add(String name, AnnotationContext annotation) {
        if (name.equals("datarepresentation")) {
            representations.add(annotation);
            return;
        }
        AnnotationContext earlier = byName.put(name, annotation);
        if (earlier != null && !argumentsOf(earlier).equals(argumentsOf(annotation))) {
            throw Syntax.at(annotation).error(annotation.name.getText() + " is given twice, with different values");
        }
    }

    private static String argumentsOf(AnnotationContext annotation) {
        return annotation
                .getText()
                .substring(annotation.name.getText().length())
                .replace("_EXTENSIBILITY", "");
    }

    static void refuseAll(List<AnnotationContext> annotations, Scope scope, String place) {
        var unused = new Annotations(annotations, scope, place);
    }

    private Optional<AnnotationContext> find(String name) {
        return Optional.ofNullable(byName.get(AnnotationNames.canonical(name)));
    }

    boolean has(String name) {
        return find(name).isPresent();
    }

    /** Notes an annotation that means nothing in this place. */
    void ignore(String name, String place) {
        find(name)
                .ifPresent(found -> scope.note(Syntax.at(found), AnnotationNames.ignored("@" + name + " on " + place)));
    }

    /** Whether an annotation such as {@code @key} is there, and not as {@code @key(FALSE)}. */
    boolean isSet(String name) {
        return has(name)
                && argument(name)
                        .map(value -> (Boolean) Evaluator.evaluate(value, Primitive.BOOLEAN, scope))
                        .orElse(true);
    }

    Optional<ExpressionContext> argument(String name) {
        return find(name).flatMap(annotation -> argument(annotation, "value"));
    }

    private static Optional<ExpressionContext> argument(AnnotationContext annotation, String parameter) {
        if (annotation.parameter().isEmpty()) {
            return Optional.ofNullable(annotation.expression());
        }
        if (annotation.parameter().size() > 1
                || !annotation.parameter(0).getStart().getText().equals(parameter)) {
            throw Syntax.at(annotation)
                    .error(annotation.name.getText() + " has only the parameter '" + parameter + "'");
        }
        return Optional.of(annotation.parameter(0).expression());
    }

    /** The argument of an annotation that must have one, if the annotation is there. */
    Optional<ExpressionContext> value(String name) {
        return find(name).map(annotation -> value(annotation, "value"));
    }

    private static ExpressionContext value(AnnotationContext annotation, String parameter) {
        return argument(annotation, parameter)
                .orElseThrow(() -> Syntax.at(annotation).error(annotation.name.getText() + " needs a value"));
    }

    Optional<Integer> integer(String name, long min, long max) {
        return value(name).map(value -> Evaluator.integer(value, min, max, "@" + name, scope));
    }

    Optional<Extensibility> extensibility() {
        Optional<Extensibility> found = value("extensibility").map(Annotations::extensibility);
        for (Extensibility kind : Extensibility.values()) {
            AnnotationContext annotation = byName.get(kind.name().toLowerCase(Locale.ROOT));
            if (annotation != null) {
                if (found.isPresent() && found.get() != kind) {
                    throw Syntax.at(annotation).error("a type has only one extensibility");
                }
                found = Optional.of(kind);
            }
        }
        return found;
    }

    /** The longer words, and EXTENSIBLE for APPENDABLE, are those of XTypes 1.0. */
    private static Extensibility extensibility(ExpressionContext kind) {
        return switch (kind.getText()) {
            case "FINAL", "FINAL_EXTENSIBILITY" -> Extensibility.FINAL;
            case "APPENDABLE", "APPENDABLE_EXTENSIBILITY", "EXTENSIBLE", "EXTENSIBLE_EXTENSIBILITY" ->
                Extensibility.APPENDABLE;
            case "MUTABLE", "MUTABLE_EXTENSIBILITY" -> Extensibility.MUTABLE;
            default -> throw Syntax.at(kind).error("expected FINAL or APPENDABLE or MUTABLE");
        };
    }

    /** What holds within a module or a type: what is said here, and else what holds around it. */
    TypeDefaults within(TypeDefaults outer) {
        boolean hashesIds = !has("autoid")
                ? outer.hashesIds()
                : argument("autoid")
                        .map(kind -> oneOf(kind, "HASH", "SEQUENTIAL").equals("HASH"))
                        .orElse(true);
        // RTI's flat data is XCDR2 and nothing else.
        boolean isFlat = value("language_binding")
                .filter(kind -> oneOf(kind, "PLAIN", "FLAT_DATA").equals("FLAT_DATA"))
                .isPresent();
        Optional<Representation> only = isFlat
                ? Optional.of(Representation.XCDR2)
                : representations.isEmpty() ? outer.onlyRepresentation() : onlyRepresentation();
        return new TypeDefaults(outer.extensibility(), hashesIds, only);
    }

    private Optional<Representation> onlyRepresentation() {
        int mask = 0;
        for (AnnotationContext annotation : representations) {
            boolean namesValue = annotation.parameter().stream()
                    .anyMatch(p -> p.getStart().getText().equals("value"));
            for (ExclusiveOrContext kind :
                    value(annotation, namesValue ? "value" : "allowed_kinds").exclusiveOr()) {
                mask |= switch (kind.getText().replaceFirst("^.*::", "")) {
                    case "XCDR", "XCDR1" -> XCDR1_BIT;
                    case "XML" -> XML_BIT;
                    case "XCDR2" -> XCDR2_BIT;
                    default -> Evaluator.integer(kind, 0, 0xffff_ffffL, "@data_representation", scope);
                };
            }
        }
        return switch (mask & (XCDR1_BIT | XCDR2_BIT)) {
            case 0 -> throw Syntax.at(representations.get(0)).error("@data_representation must allow XCDR1 or XCDR2");
            case XCDR1_BIT -> Optional.of(Representation.XCDR1);
            case XCDR2_BIT -> Optional.of(Representation.XCDR2);
            default -> Optional.empty();
        };
    }

    /** Nothing stands for DISCARD. With no argument the annotation means USE_DEFAULT. */
    Optional<Trait> tryConstruct() {
        String action = !has("try_construct")
                ? "DISCARD"
                : argument("try_construct")
                        .map(kind -> oneOf(kind, "DISCARD", "USE_DEFAULT", "TRIM"))
                        .orElse("USE_DEFAULT");
        return action.equals("DISCARD") ? Optional.empty() : Optional.of(Trait.valueOf(action));
    }

    private static String oneOf(ExpressionContext argument, String... words) {
        if (!Arrays.asList(words).contains(argument.getText())) {
            throw Syntax.at(argument).error("expected " + String.join(" or ", words));
        }
        return argument.getText();
    }
}
