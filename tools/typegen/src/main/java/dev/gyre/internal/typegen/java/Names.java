package dev.gyre.internal.typegen.java;

import com.palantir.javapoet.ClassName;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Operation;
import dev.gyre.internal.typegen.model.Reference;
import dev.gyre.internal.typegen.model.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Java names of a model's packages, types and literals. */
final class Names {
    private static final String GLOBAL_PACKAGE = "idl";

    /** The types that no library has a class for. */
    final List<Type.Declared> generated;

    private final String basePackage;
    private final Set<String> files = new HashSet<>();
    private final Map<Name, ClassName> classes = new HashMap<>();
    private final Map<Name, ClassName> operations = new HashMap<>();
    private final Map<Name, List<String>> keyPaths = new HashMap<>();
    private final Map<Enumeration.Literal, String> literals = new HashMap<>();

    Names(Model model, String basePackage) {
        this.basePackage = basePackage;
        model.definitions()
                .forEach(definition -> definition.readyMadeClass().ifPresent(name -> {
                    int dot = name.lastIndexOf('.');
                    classes.put(definition.name(), ClassName.get(name.substring(0, dot), name.substring(dot + 1)));
                }));
        for (Type.Declared type : model.types()) {
            if (type instanceof Aggregate aggregate) {
                keyPaths.put(type.name(), aggregate.keyPaths());
            }
        }
        this.generated = model.types().stream()
                .filter(type -> !classes.containsKey(type.name()))
                .toList();
        // Events are named last, so that the service FooEvent keeps its name beside the service Foo.
        Set<Name> events = model.operations().stream()
                .flatMap(operation -> operation.events().stream())
                .map(Aggregate::name)
                .collect(Collectors.toSet());
        generated.stream().filter(type -> !events.contains(type.name())).forEach(this::name);
        model.operations().forEach(operation -> operations.put(operation.name(), claimClass(operation.name())));
        generated.stream().filter(type -> events.contains(type.name())).forEach(this::name);
    }

    private void name(Type.Declared type) {
        ClassName name = claimClass(type.name());
        classes.put(type.name(), name);
        if (type instanceof Enumeration enumeration) {
            Identifiers taken = statics(List.of(name)).reserve(List.of("value"));
            enumeration.literals().forEach(literal -> literals.put(literal, taken.claim(literal.name())));
        }
    }

    /** A class name that differs from all others by more than case, which some file systems ignore. */
    ClassName claimClass(Name name) {
        String packageName = packageOf(name.modules());
        String simple = Identifiers.legal(Identifiers.upperCamel(name.simple()));
        while (simple.equals("View")
                || simple.equals("Builder")
                || simple.equals("SCHEMA")
                || simple.equals("TYPE")
                || !files.add(packageName + "." + simple.toLowerCase(Locale.ROOT))) {
            simple += "_";
        }
        return ClassName.get(packageName, simple);
    }

    private String packageOf(List<String> modules) {
        List<String> parts = new ArrayList<>(basePackage.isEmpty() ? List.of() : List.of(basePackage));
        for (String module : modules) {
            String part = Identifiers.legal(module.toLowerCase(Locale.ROOT));
            parts.add(parts.isEmpty() && part.equals("java") ? "java_" : part);
        }
        return parts.isEmpty() ? GLOBAL_PACKAGE : String.join(".", parts);
    }

    ClassName of(Name type) {
        return Objects.requireNonNull(classes.get(type));
    }

    ClassName of(Operation operation) {
        return Objects.requireNonNull(operations.get(operation.name()));
    }

    String of(Enumeration.Literal literal) {
        return Objects.requireNonNull(literals.get(literal));
    }

    /** The keys of a struct as a member uses it, if they are not those of the struct's own class. */
    List<String> otherKeysOf(Aggregate used) {
        List<String> paths = used.keyPaths();
        return paths.equals(keyPaths.get(used.name())) ? List.of() : paths;
    }

    /** The generated classes that declarations of these types refer to. */
    List<ClassName> usedBy(Stream<Type> types) {
        return types.flatMap(Names::spelledIn).map(this::of).toList();
    }

    private static Stream<Name> spelledIn(Type type) {
        if (type instanceof Type.Collection collection) {
            return (collection.isMap()
                            ? Stream.of(collection.element(), collection.key(), collection.value())
                            : Stream.of(collection.element()))
                    .flatMap(Names::spelledIn);
        }
        if (type instanceof Reference reference) {
            return Stream.of(reference.name());
        }
        return type instanceof Type.Declared declared ? Stream.of(declared.name()) : Stream.empty();
    }

    /** What sequences and arrays hold in the end. A map counts as such an element, and is interpreted whole. */
    static Type innermost(Type type) {
        return type instanceof Type.Collection collection && !collection.isMap()
                ? innermost(collection.element())
                : type;
    }

    /** Identifiers for the constants of a class that refers to the given ones. */
    static Identifiers statics(List<ClassName> used) {
        return variables(used)
                .reserve(List.of("SCHEMA", "TYPE", "View", "Builder"))
                .reserve(withApi(used).map(ClassName::simpleName).toList());
    }

    /** Identifiers that hide none of the packages that must be spelled out because two classes share a name. */
    static Identifiers variables(List<ClassName> used) {
        return new Identifiers()
                .reserve(withApi(used).collect(Collectors.groupingBy(ClassName::simpleName)).values().stream()
                        .filter(namesakes -> namesakes.size() > 1)
                        .flatMap(List::stream)
                        .map(name -> name.packageName().split("\\.", -1)[0])
                        .toList());
    }

    private static Stream<ClassName> withApi(List<ClassName> used) {
        return Stream.concat(used.stream(), Api.IN_EXPRESSIONS.stream()).distinct();
    }
}
