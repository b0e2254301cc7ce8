package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.ScopedNameContext;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.DefaultValues;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Reference;
import dev.gyre.internal.typegen.model.Spelling;
import dev.gyre.internal.typegen.model.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;

/** A module's view of all the names declared so far. Each stands for a type, a value, or a type yet to be defined. */
final class Scope {

    private final Shared shared;
    private final Map<String, Symbol> symbols;
    private final List<String> modules;

    /** What all the modules of one input have in common. */
    private record Shared(
            IdlFiles files,
            Set<String> rosFiles,
            Map<String, Symbol> symbols,
            Set<String> annotations,
            List<Aggregate> messages,
            List<Type.Declared> types,
            Map<Reference, Location> references) {}

    Scope(IdlFiles files, Set<String> rosFiles) {
        this(
                new Shared(
                        files,
                        rosFiles,
                        new HashMap<>(),
                        new HashSet<>(),
                        new ArrayList<>(),
                        new ArrayList<>(),
                        new LinkedHashMap<>()),
                List.of());
    }

    private Scope(Shared shared, List<String> modules) {
        this.shared = shared;
        this.symbols = shared.symbols();
        this.modules = modules;
    }

    Scope inside(Name name) {
        return new Scope(shared, name.path());
    }

    void note(Location at, String remark) {
        shared.files().notes.add(at, remark);
    }

    /** Adds a type to those that the input defines. */
    void add(Type.Declared type) {
        shared.types().add(type);
    }

    /** The types that the input defines. Call it at the input's end, by which each that was used must be defined. */
    List<Type.Declared> finish() {
        shared.references().forEach((reference, at) -> {
            if (!reference.isDefined()) {
                throw at.error("'" + reference + "' is declared but never defined");
            }
            if (reference.target().extent().minBytes() == 0) {
                throw at.error("the empty struct " + reference + " must be defined before it is used");
            }
        });
        DefaultValues.check(shared.types());
        return shared.types();
    }

    /** The ROS messages that the input uses and does not declare. */
    List<Aggregate> undeclaredMessages() {
        return shared.messages();
    }

    void declareAnnotation(Token identifier) {
        shared.annotations().add(Syntax.name(identifier));
    }

    /** Whether the input has declared an annotation, in any module. ROS passes over all that it does not know. */
    boolean allowsAnnotation(Token name) {
        return shared.rosFiles().contains(Location.of(name).file())
                || shared.annotations().contains(name.getText().replaceFirst("^@\\s*(.*::)?_?", ""));
    }

    /** Declares an interface or an exception, so that a use of it can be refused by name. */
    void declareSkipped(Token identifier, String kind) {
        declareIfFree(identifier, new Skipped(kind));
    }

    Name name(Token identifier) {
        return name(Syntax.name(identifier));
    }

    Name name(String simple) {
        return new Name(modules, simple);
    }

    /** Notes a forward declaration, or the start of a definition. */
    void announce(Token identifier) {
        symbols.putIfAbsent(
                name(identifier).toString(), new Symbol(new Reference(name(identifier)), Location.of(identifier)));
    }

    void declare(Token identifier, Object meaning) {
        Name name = name(identifier);
        Symbol earlier = symbols.put(name.toString(), new Symbol(meaning, Location.of(identifier)));
        if (earlier != null
                && earlier.meaning() instanceof Reference forward
                && forward.name().equals(name)
                && meaning instanceof Aggregate definition
                && definition.name().equals(name)) {
            forward.define(definition);
        } else if (earlier != null) {
            throw Location.of(identifier).error("'" + name + "' is already declared at " + earlier.at());
        }
    }

    /** A typedef may be repeated, because ROS puts ones such as {@code double__36} in every file that uses them. */
    void alias(Token identifier, Type type) {
        Symbol earlier = symbols.get(name(identifier).toString());
        if (earlier == null || !earlier.meaning().equals(type)) {
            declare(identifier, type);
        }
    }

    /** Notes how a typedef, which has just been declared, was written. */
    void spell(Token identifier, Spelling spelling) {
        symbols.computeIfPresent(
                name(identifier).toString(), (unused, symbol) -> new Symbol(symbol.meaning(), symbol.at(), spelling));
    }

    Spelling spellingOf(ScopedNameContext reference) {
        return symbolOf(reference).map(Symbol::spelling).orElse(Spelling.plain());
    }

    void declareIfFree(Token identifier, Object meaning) {
        symbols.putIfAbsent(name(identifier).toString(), new Symbol(meaning, Location.of(identifier)));
    }

    boolean declares(ScopedNameContext reference) {
        return lookUp(reference).isPresent();
    }

    Object resolve(ScopedNameContext reference) {
        String name = nameOf(reference);
        Location at = Syntax.at(reference);
        Object meaning = lookUp(reference)
                .or(() -> message(name, at))
                .orElseThrow(() -> at.error(
                        "'" + name + (Syntax.UNSUPPORTED.contains(name) ? "' is not supported" : "' is not declared")));
        if (meaning instanceof Reference forward) {
            if (forward.isDefined()) {
                return forward.target();
            }
            shared.references().putIfAbsent(forward, at);
        }
        if (meaning instanceof Skipped skipped) {
            throw at.error("'" + name + "' is an " + skipped.kind() + ", which a sample cannot hold");
        }
        return meaning;
    }

    private Optional<Object> lookUp(ScopedNameContext reference) {
        return symbolOf(reference).map(Symbol::meaning);
    }

    private Optional<Symbol> symbolOf(ScopedNameContext reference) {
        String name = nameOf(reference);
        for (int depth = reference.absolute == null ? modules.size() : 0; depth >= 0; depth--) {
            Symbol symbol = symbols.get(new Name(modules.subList(0, depth), name).toString());
            if (symbol != null) {
                return Optional.of(symbol);
            }
        }
        return Optional.empty();
    }

    private static String nameOf(ScopedNameContext reference) {
        return reference.word().stream()
                .map(part -> Syntax.name(part.getStart()))
                .collect(Collectors.joining("::"));
    }

    /** ROS finds a message by its full name, whether its file is included or not. */
    private Optional<Aggregate> message(String scoped, Location at) {
        List<String> path = List.of(scoped.split("::", -1));
        if (path.size() != 3 || !path.get(1).equals("msg")) {
            return Optional.empty();
        }
        Name name = new Name(path.subList(0, 2), path.get(2));
        if (shared.files().rosFiles.find(name).isEmpty()) {
            return Optional.empty();
        }
        Aggregate message = shared.files().ros().part(name, name, at);
        shared.messages().add(message);
        return Optional.of(message);
    }

    private record Symbol(Object meaning, Location at, Spelling spelling) {
        Symbol(Object meaning, Location at) {
            this(meaning, at, Spelling.plain());
        }
    }

    private record Skipped(String kind) {}
}
