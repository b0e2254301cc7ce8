package dev.gyre.internal.xtypes;

import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.TryConstruct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a complete type, and all that it uses, as IDL. Nothing that a peer sent becomes anything but a name or a string. */
public final class IdlPrinter {
    private static final String INDENT = "    ";

    private record Name(IdlNames scope, String identifier) {}

    private final TypeGraph graph;
    private final Set<String> hidden;
    private final IdlNames global = new IdlNames();
    private final IdentityHashMap<Type, Name> names = new IdentityHashMap<>();
    private final IdentityHashMap<Type.Literal, Name> literals = new IdentityHashMap<>();
    private final Set<Type> declared = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Type> defined = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Type> waiting = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private List<String> openModules = List.of();

    private IdlPrinter(TypeGraph graph, Set<String> hidden) {
        this.hidden = hidden;
        this.graph = graph;
    }

    /** A first pass finds the names that modules declare. */
    public static String print(TypeGraph graph) {
        return run(graph, run(graph, Set.of()).global.declaredWithin())
                        .text
                        .toString()
                        .stripTrailing() + "\n";
    }

    private static IdlPrinter run(TypeGraph graph, Set<String> hidden) {
        var printer = new IdlPrinter(graph, hidden);
        printer.nameOf(graph.root()); // It keeps its name, whatever else has the same.
        printer.define(graph.lookUp(graph.identifier()));
        for (int i = 0; i < printer.waiting.size(); i++) {
            printer.define(printer.waiting.get(i));
        }
        printer.enter(List.of());
        return printer;
    }

    /** Prints a type after what it needs. */
    private void define(Type type) {
        if (!defined.add(type)) {
            return;
        }
        Name name = nameOf(type);
        List<String> lines = switch (type) {
            case Type.Struct struct -> struct(struct, name);
            case Type.Union union -> union(union, name.identifier);
            case Type.Enumerated enumerated -> enumerated(enumerated, name);
            case Type.Bitset bitset -> bitset(bitset, name.identifier);
            case Type.Alias alias -> typedef(alias.type(), name);
            default -> typedef(type, name);
        };
        declared.add(type);
        emit(name.scope, lines);
    }

    /**
     * The name of a type that is printed by now. Only a recursive struct or union can do with a forward declaration, and
     * gets one where {@code mayWait}: it might otherwise have to contain what is not defined yet.
     */
    private String use(Type reference, boolean mayWait) {
        Type type = graph.lookUp(reference);
        boolean isRecursive = reference instanceof TypeIdentifier identifier && identifier.componentLength() > 0;
        if (type instanceof Type.Aggregate aggregate && isRecursive && (mayWait || defined.contains(type))) {
            if (declared.add(type)) {
                Name name = nameOf(type);
                emit(name.scope, List.of(TypeGraph.keyword(aggregate) + " " + name.identifier + ";"));
                waiting.add(type);
            }
        } else {
            define(type);
        }
        Name name = nameOf(type);
        return name.scope.qualify(name.identifier, hidden);
    }

    private Name nameOf(Type type) {
        return names.computeIfAbsent(type, _ -> {
            String qualified = type instanceof Type.Declared named ? named.name() : "Array";
            IdlNames scope = global.scopeOf(qualified);
            return new Name(scope, scope.claim(IdlNames.lastPartOf(qualified)));
        });
    }

    private String declarator(Type type, String identifier, boolean mayWait) {
        if (!mayWait && graph.lookUp(type) instanceof Type.Alias) {
            requireDefined(graph.resolve(type));
        }
        return graph.lookUp(type) instanceof Type.Array array
                ? specifier(array.element().type(), mayWait) + " " + identifier + TypeGraph.brackets(array)
                : specifier(type, mayWait) + " " + identifier;
    }

    /** A typedef makes do with a forward declaration, which a member of that typedef cannot. */
    private void requireDefined(Type type) {
        if (type instanceof Type.Array array) {
            requireDefined(graph.resolve(array.element().type()));
        } else if (type instanceof Type.Aggregate) {
            define(type);
        }
    }

    /** IDL has no way to write an array here, so that gets a typedef. */
    private String specifier(Type type, boolean mayWait) {
        return switch (graph.lookUp(type)) {
            case Primitive _, Type.Text _ -> graph.describe(type);
            case Type.Sequence sequence ->
                "sequence<" + tryConstruct(sequence.element()) + element(sequence.element())
                        + TypeGraph.end(sequence.bound());
            case Type.Dictionary map ->
                "map<" + element(map.key()) + ", " + tryConstruct(map.element()) + element(map.element())
                        + TypeGraph.end(map.bound());
            default -> use(type, mayWait);
        };
    }

    private String element(Member element) {
        String specifier = specifier(element.type(), true);
        // "<::" and ">>" are other tokens to some compilers.
        return (specifier.startsWith(":") ? " " : "") + specifier + (specifier.endsWith(">") ? " " : "");
    }

    private List<String> typedef(Type type, Name name) {
        return List.of("typedef " + name.scope.withoutOwnName(declarator(type, name.identifier, true)) + ";");
    }

    private List<String> struct(Type.Struct struct, Name own) {
        Type base = struct.base();
        if (base != null) {
            define(graph.resolve(base));
        }
        List<String> lines = new ArrayList<>();
        lines.add(annotations(struct) + "struct " + own.identifier
                + (base == null ? "" : " : " + own.scope.withoutOwnName(use(base, false))) + " {");
        var scope = new IdlNames();
        int inherited = graph.members(struct).size() - struct.members().size();
        int nextId = 0;
        for (Member member : graph.members(struct)) {
            String name = scope.claim(member.name());
            if (inherited-- <= 0) {
                lines.add(INDENT + id(struct, member, name, nextId) + member(member, name, member.isOptional()));
            }
            nextId = member.id() + 1;
        }
        lines.add("};");
        return lines;
    }

    private List<String> union(Type.Union union, String identifier) {
        Member discriminator = union.discriminator();
        List<String> lines = new ArrayList<>();
        lines.add("%sunion %s switch (%s%s) {"
                .formatted(
                        annotations(union),
                        identifier,
                        (discriminator.isKey() ? "@key " : "") + tryConstruct(discriminator),
                        specifier(discriminator.type(), false)));
        // 0 is the discriminator's id, but Cyclone DDS 0.10 begins there. Only a mutable union sends its ids.
        boolean hasIds = union.extensibility() == Extensibility.MUTABLE
                || union.members().stream().noneMatch(member -> member.id() == 0);
        var scope = new IdlNames();
        int nextId = 1;
        for (Member member : union.members()) {
            member.labels().forEach(label -> lines.add(INDENT + "case " + label(union, label) + ":"));
            if (member.isDefault()) {
                lines.add(INDENT + "default:");
            }
            String name = scope.claim(member.name());
            lines.add(INDENT + INDENT + (hasIds ? id(union, member, name, nextId) : "") + member(member, name, true));
            nextId = member.id() + 1;
        }
        lines.add("};");
        return lines;
    }

    private String label(Type.Union union, int label) {
        long value = graph.valueOf(union, label);
        return switch (graph.resolve(union.discriminator().type())) {
            case Primitive.BOOLEAN -> value == 0 ? "FALSE" : "TRUE";
            case Primitive.CHAR8 ->
                (value < 0x80 && Character.isLetterOrDigit((char) value) ? "'%c'" : "'\\x%02x'").formatted((int) value);
            case Primitive.CHAR16 -> "L'\\u%04x'".formatted(value);
            case Primitive.UINT64 -> Long.toUnsignedString(value);
            case Type.Enumerated type
            when !type.isBitmask() ->
                type.literals().stream()
                        .filter(literal -> literal.value() == label)
                        .map(literal -> Objects.requireNonNull(literals.get(literal)))
                        .map(name -> name.scope.equals(nameOf(union).scope)
                                ? name.identifier
                                : name.scope.qualify(name.identifier, hidden))
                        .findFirst()
                        .orElse(String.valueOf(value));
            default -> String.valueOf(value);
        };
    }

    private static String annotations(Type.Aggregate type) {
        return "@" + Comparison.describe(type.extensibility()) + " "
                + ((type.flags() & Type.Declared.IS_NESTED) != 0 ? "@nested " : "")
                + (hashesIds(type) ? "@autoid(HASH) " : "");
    }

    private static boolean hashesIds(Type.Aggregate type) {
        return (type.flags() & Type.Declared.IS_AUTOID_HASH) != 0;
    }

    private static String id(Type.Aggregate owner, Member member, String identifier, int nextId) {
        String name = IdlNames.unescaped(identifier);
        String hashed = member.annotations().hashId();
        if (hashed != null && member.id() == Hashes.memberId(hashed.isEmpty() ? name : hashed)) {
            return hashed.isEmpty() ? "@hashid " : "@hashid(" + quote(hashed) + ") ";
        }
        int implied = hashesIds(owner) ? Hashes.memberId(name) : nextId;
        return member.id() == implied ? "" : "@id(" + member.id() + ") ";
    }

    private String member(Member member, String identifier, boolean mayWait) {
        Member.Annotations extra = member.annotations();
        boolean isNumber = graph.resolve(member.type()) instanceof Primitive;
        return (member.isKey() ? "@key " : "")
                + (graph.isAnnotatedMustUnderstand(member) ? "@must_understand " : "")
                + (member.isOptional() ? "@optional " : "")
                + (member.isExternal() ? "@external " : "")
                + tryConstruct(member)
                + annotation("unit", extra.unit() == null ? null : quote(extra.unit()))
                + annotation("min", isNumber ? extra.min() : null)
                + annotation("max", isNumber ? extra.max() : null)
                + declarator(member.type(), identifier, mayWait)
                + ";";
    }

    private static String tryConstruct(Member member) {
        TryConstruct action = member.tryConstruct();
        return annotation("try_construct", action == TryConstruct.DISCARD ? null : action.name());
    }

    private static String annotation(String name, @Nullable String value) {
        return value == null ? "" : "@" + name + "(" + value + ") ";
    }

    /** The parser has let no control character through, and the compiler refuses U+FFFD. */
    private static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace('\uFFFD', '?') + '"';
    }

    private List<String> enumerated(Type.Enumerated type, Name name) {
        List<String> lines = new ArrayList<>();
        lines.add((type.extensibility() == Extensibility.FINAL ? "@final " : "@appendable ")
                + (type.ignoresLiteralNames() ? "@ignore_literal_names " : "")
                + annotation("bit_bound", type.bitBound() == Integer.SIZE ? null : String.valueOf(type.bitBound()))
                + TypeGraph.keyword(type) + " " + name.identifier + " {");
        IdlNames scope = type.isBitmask() ? new IdlNames() : name.scope;
        int next = 0;
        for (int i = 0; i < type.literals().size(); i++) {
            Type.Literal literal = type.literals().get(i);
            String identifier = scope.claim(literal.name());
            literals.put(literal, new Name(scope, identifier));
            lines.add(INDENT
                    + annotation(
                            type.isBitmask() ? "position" : "value",
                            literal.value() == next ? null : String.valueOf(literal.value()))
                    + (i > 0 && !type.isBitmask() && literal.equals(type.byDefault()) ? "@default_literal " : "")
                    + identifier
                    + (i + 1 < type.literals().size() ? "," : ""));
            next = literal.value() + 1;
        }
        lines.add("};");
        return lines;
    }

    private static List<String> bitset(Type.Bitset bitset, String identifier) {
        List<String> lines = new ArrayList<>(List.of("bitset " + identifier + " {"));
        var scope = new IdlNames();
        int next = 0;
        for (Type.Bitfield field : bitset.fields().stream()
                .sorted(Comparator.comparingInt(Type.Bitfield::position))
                .toList()) {
            if (field.position() > next) {
                lines.add(INDENT + "bitfield<" + (field.position() - next) + ">;");
            }
            String name = field.name().isEmpty() ? "" : " " + scope.claim(field.name());
            lines.add(INDENT + "bitfield<" + field.bits() + ", " + field.holder() + ">" + name + ";");
            next = field.position() + field.bits();
        }
        lines.add("};");
        return lines;
    }

    private void emit(IdlNames scope, List<String> lines) {
        enter(scope.path);
        text.append(lines.stream()
                .map(line -> INDENT.repeat(openModules.size()) + line + "\n")
                .collect(Collectors.joining()));
    }

    /** Closes and opens modules, and leaves an empty line between two definitions. */
    private void enter(List<String> modules) {
        int common = 0;
        while (common < Math.min(modules.size(), openModules.size())
                && modules.get(common).equals(openModules.get(common))) {
            common++;
        }
        for (int depth = openModules.size() - 1; depth >= common; depth--) {
            text.append(INDENT.repeat(depth)).append("};\n");
        }
        if (!text.isEmpty()) {
            text.append('\n');
        }
        for (int depth = common; depth < modules.size(); depth++) {
            text.append(INDENT.repeat(depth))
                    .append("module ")
                    .append(modules.get(depth))
                    .append(" {\n");
        }
        openModules = modules;
    }
}
