package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.AnnotationContext;
import dev.gyre.internal.typegen.idl.IdlParser.ConstantContext;
import dev.gyre.internal.typegen.idl.IdlParser.DeclarationContext;
import dev.gyre.internal.typegen.idl.IdlParser.DeclaratorContext;
import dev.gyre.internal.typegen.idl.IdlParser.DefinitionContext;
import dev.gyre.internal.typegen.idl.IdlParser.SkippedContext;
import dev.gyre.internal.typegen.idl.IdlParser.SpecificationContext;
import dev.gyre.internal.typegen.idl.IdlParser.TypedefContext;
import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Constant;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.ros.RosReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/** Reads one IDL file, with all that it includes. */
final class IdlReader {
    private final List<Type.Declared> types;
    private final List<Constant> constants = new ArrayList<>();

    private final IdlFiles files;
    private final Preprocessor.Result input;
    private final Optional<Name> defined;
    private final KeyPragmas keyPragmas;
    private final Scope global;

    /** The structs of ROS interfaces are left to ROS's reader, but for those of the one that is being {@code defined}. */
    IdlReader(IdlFiles files, Preprocessor.Result input, Extensibility byDefault, Optional<Name> defined) {
        SpecificationContext tree = Syntax.parse(input.tokens());
        this.files = files;
        this.input = input;
        this.defined = defined;
        this.keyPragmas = new KeyPragmas(input.keyPragmas(), tree, files.notes);
        this.global = new Scope(files, input.interfaces().keySet());
        TypeDefaults defaults = new TypeDefaults(byDefault, false, Optional.empty());
        tree.definition().forEach(definition -> define(definition, global, defaults));
        this.types = global.finish();
    }

    Model model() {
        return new Model(types, constants, List.of(), List.of(), List.of());
    }

    /** The input as one text that needs no other. */
    String text() {
        return IdlText.of(global.undeclaredMessages(), input.tokens(), keyPragmas);
    }

    private void define(DefinitionContext definition, Scope scope, TypeDefaults defaults) {
        List<AnnotationContext> annotations = definition.annotation();
        if (definition.module() != null) {
            TypeDefaults within = new Annotations(
                            annotations, scope, "a module", "autoid", "data_representation", "language_binding")
                    .within(defaults);
            Scope inner =
                    scope.inside(scope.name(definition.module().identifier().getStart()));
            definition.module().definition().forEach(nested -> define(nested, inner, within));
        } else if (definition.declaration() != null) {
            declare(definition.declaration(), annotations, scope, defaults);
        } else if (definition.typedef() != null) {
            typedef(definition.typedef(), annotations, scope, defaults);
        } else if (definition.constant() != null) {
            Annotations.refuseAll(annotations, scope, "a constant");
            constant(definition.constant().identifier().getStart(), definition.constant(), scope);
        } else if (definition.forward() != null) {
            Annotations.refuseAll(annotations, scope, "a forward declaration");
            scope.announce(definition.forward().identifier().getStart());
        } else {
            skip(definition.skipped(), annotations, scope);
        }
    }

    /** XTypes 1.0 declares an annotation as an interface that is marked {@code @Annotation}. */
    private static void skip(SkippedContext skipped, List<AnnotationContext> annotations, Scope scope) {
        Token name = skipped.identifier().getStart();
        String kind = skipped.kind.getText();
        if (kind.equals("@annotation")
                || annotations.stream().anyMatch(each -> each.name.getText().equals("@Annotation"))) {
            scope.declareAnnotation(name);
        } else {
            scope.declareSkipped(name, kind);
            scope.note(
                    Location.of(name),
                    "the " + kind + " " + scope.name(name) + " is skipped, with all that it declares");
        }
    }

    private Type declare(
            DeclarationContext declaration, List<AnnotationContext> annotations, Scope scope, TypeDefaults defaults) {
        Token name = Syntax.identifier(declaration);
        Name whole = input.interfaces().get(Location.of(name).file());
        if (whole != null
                && !defined.equals(Optional.of(whole))
                && RosReader.partsOf(whole).contains(scope.name(name))) {
            Type message = files.ros().part(whole, scope.name(name), Location.of(name));
            scope.declare(name, message);
            return message;
        }
        Type.Declared type;
        if (declaration.enumeration() != null) {
            type = Enumerations.read(
                    name, false, declaration.enumeration().enumerator(), annotations, scope, defaults.extensibility());
        } else if (declaration.bitset() != null) {
            type = Bitsets.read(declaration.bitset(), annotations, scope);
        } else if (declaration.bitmask() != null) {
            type = Enumerations.read(
                    name, true, declaration.bitmask().enumerator(), annotations, scope, defaults.extensibility());
        } else {
            Aggregates aggregate = new Aggregates(name, annotations, scope, defaults);
            type = declaration.struct() != null
                    ? aggregate.struct(declaration.struct(), keyPragmas)
                    : aggregate.union(declaration.union());
        }
        scope.declare(name, type);
        scope.add(type);
        return type;
    }

    /** Annotations on either side of the keyword belong to a type that the typedef declares. */
    private void typedef(TypedefContext typedef, List<AnnotationContext> before, Scope scope, TypeDefaults defaults) {
        List<AnnotationContext> annotations =
                Stream.concat(before.stream(), typedef.annotation().stream()).toList();
        Type type;
        if (typedef.declaration() != null) {
            type = declare(typedef.declaration(), annotations, scope, defaults);
        } else {
            Annotations.refuseAll(annotations, scope, "a typedef");
            type = TypeReferences.resolve(
                    typedef.type(), Syntax.name(typedef.declarator(0).getStart()), scope);
        }
        for (DeclaratorContext declarator : typedef.declarator()) {
            scope.alias(declarator.getStart(), TypeReferences.declared(type, declarator, scope));
            scope.spell(declarator.getStart(), Details.ofTypedef(declarator, scope));
        }
    }

    private void constant(Token name, ConstantContext constant, Scope scope) {
        Type type = TypeReferences.resolve(constant.type(), Syntax.name(name), scope);
        Object value = Evaluator.evaluate(constant.expression(), type, scope);
        scope.declare(name, value);
        constants.add(new Constant(scope.name(name), Location.of(name), type, value));
    }
}
