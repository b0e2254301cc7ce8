package dev.gyre.internal.xtypes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** One scope of IDL. It turns whatever a peer calls things into identifiers, which are never keywords and never clash. */
final class IdlNames {
    /** Below the compiler's limit, with room for a number. */
    private static final int MAX_LENGTH = 190;

    /** Modules are brackets, whose nesting the compiler limits. */
    private static final int MAX_MODULES = 32;

    /** IDL 4.2's, section 7.2.4, which also bars them in any other case. */
    private static final Set<String> KEYWORDS = Set.of("""
            abstract any alias attribute bitfield bitmask bitset boolean case char component connector const consumes \
            context custom default double exception emits enum eventtype factory false finder fixed float getraises \
            getter home import in inout interface local long manages map mirrorport module multiple native object \
            octet oneway out primarykey private port porttype provides public publishes raises readonly setraises \
            setter sequence short string struct supports switch true truncatable typedef typeid typename typeprefix \
            unsigned union uses valuebase valuetype void wchar wstring int8 uint8 int16 int32 int64 uint16 uint32 \
            uint64""".split(" "));

    /** The modules from the outermost to this one. */
    final List<String> path;

    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> lastNumbers = new HashMap<>();
    private final Map<String, IdlNames> modules = new HashMap<>();

    IdlNames() {
        this(List.of());
    }

    private IdlNames(List<String> path) {
        this.path = path;
    }

    /** The scope in which a qualified name lies. */
    IdlNames scopeOf(String qualified) {
        List<String> parts = split(qualified);
        IdlNames scope = this;
        for (String module : parts.subList(0, Math.min(parts.size() - 1, MAX_MODULES))) {
            scope = scope.module(module);
        }
        return scope;
    }

    static String lastPartOf(String qualified) {
        return split(qualified).getLast();
    }

    /** A new identifier in this scope, which is the name itself where that is one. */
    String claim(String name) {
        String base = name.substring(0, Math.min(name.length(), MAX_LENGTH)).replaceAll("[^A-Za-z0-9_]", "_");
        if (base.isEmpty() || Character.isDigit(base.charAt(0))) {
            base = "x" + base;
        }
        String free = base;
        while (!taken.add(free)) {
            free = base + "_" + (lastNumbers.merge(base, 1, Integer::sum) + 1);
        }
        return free.startsWith("_") || KEYWORDS.contains(free.toLowerCase(Locale.ROOT)) ? "_" + free : free;
    }

    /** What an identifier means, without the underscore that escapes it. */
    static String unescaped(String identifier) {
        return identifier.startsWith("_") ? identifier.substring(1) : identifier;
    }

    /** It begins with {@code ::} only if its first part is one of the {@code hidden}: Foxglove's parser lacks that form. */
    String qualify(String identifier, Set<String> hidden) {
        var text = new StringBuilder(
                hidden.contains(unescaped(path.isEmpty() ? identifier : path.getFirst())) ? "::" : "");
        path.forEach(module -> text.append(module).append("::"));
        return text + identifier;
    }

    /**
     * Takes this module's name off the names in a text that stands directly in it. Using a name declares it in that scope,
     * and {@code idlc} refuses an outermost module that so declares its own.
     */
    String withoutOwnName(String text) {
        return path.size() == 1 ? text.replaceAll("(?<![\\w:])" + path.getFirst() + "::", "") : text;
    }

    /** All that is declared in the modules within this scope, and so may hide a name of its own. */
    Set<String> declaredWithin() {
        Set<String> names = new HashSet<>();
        for (IdlNames module : modules.values()) {
            names.addAll(module.taken);
            names.addAll(module.declaredWithin());
        }
        return names;
    }

    private IdlNames module(String name) {
        return modules.computeIfAbsent(name, _ -> {
            List<String> inner = new ArrayList<>(path);
            inner.add(claim(name));
            return new IdlNames(List.copyOf(inner));
        });
    }

    private static List<String> split(String qualified) {
        return List.of(qualified.replaceFirst("^::", "").split("::", -1));
    }
}
