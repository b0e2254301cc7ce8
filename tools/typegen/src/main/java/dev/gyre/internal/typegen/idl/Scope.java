package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.ScopedNameContext;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;

/** A module's view of all the names declared so far. Each stands for a type, a value, or a type yet to be defined. */
final class Scope {
    private static final Object UNDEFINED = new Object();

    private final Map<String, Symbol> symbols;
    private final List<String> modules;

    Scope() {
        this(new HashMap<>(), List.of());
    }

    private Scope(Map<String, Symbol> symbols, List<String> modules) {
        this.symbols = symbols;
        this.modules = modules;
    }

    Scope inside(Name name) {
        return new Scope(symbols, name.path());
    }

    Name name(Token identifier) {
        return new Name(modules, Syntax.name(identifier));
    }

    /** Notes a forward declaration, or the start of a definition. */
    void announce(Token identifier) {
        symbols.putIfAbsent(name(identifier).toString(), new Symbol(UNDEFINED, Location.of(identifier)));
    }

    void declare(Token identifier, Object meaning) {
        Name name = name(identifier);
        Symbol earlier = symbols.put(name.toString(), new Symbol(meaning, Location.of(identifier)));
        if (earlier != null && !earlier.meaning().equals(UNDEFINED)) {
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

    void declareIfFree(Token identifier, Object meaning) {
        symbols.putIfAbsent(name(identifier).toString(), new Symbol(meaning, Location.of(identifier)));
    }

    Object resolve(ScopedNameContext reference) {
        String name = reference.NAME().stream()
                .map(part -> Syntax.name(part.getSymbol()))
                .collect(Collectors.joining("::"));
        for (int depth = reference.absolute == null ? modules.size() : 0; depth >= 0; depth--) {
            Symbol symbol = symbols.get(new Name(modules.subList(0, depth), name).toString());
            if (symbol != null && symbol.meaning().equals(UNDEFINED)) {
                throw Syntax.at(reference)
                        .error("'" + name + "' is used before its definition ends: recursive types are not supported");
            }
            if (symbol != null) {
                return symbol.meaning();
            }
        }
        throw Syntax.at(reference)
                .error("'" + name + (Syntax.UNSUPPORTED.contains(name) ? "' is not supported" : "' is not declared"));
    }

    private record Symbol(Object meaning, Location at) {}
}
