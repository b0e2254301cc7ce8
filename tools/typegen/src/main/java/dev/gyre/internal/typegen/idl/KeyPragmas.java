package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.idl.IdlParser.DeclarationContext;
import dev.gyre.internal.typegen.idl.IdlParser.DeclaratorContext;
import dev.gyre.internal.typegen.idl.IdlParser.DefinitionContext;
import dev.gyre.internal.typegen.idl.IdlParser.MemberContext;
import dev.gyre.internal.typegen.idl.IdlParser.ModuleContext;
import dev.gyre.internal.typegen.idl.IdlParser.SpecificationContext;
import dev.gyre.internal.typegen.idl.IdlParser.StructContext;
import dev.gyre.internal.typegen.idl.IdlParser.TypedefContext;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Limits;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Member.Trait;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Notes;
import dev.gyre.internal.typegen.model.SourceText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives structs the keys that pragmas name. A pragma may come before its struct or after it. */
final class KeyPragmas {
    private final List<KeyPragma> pragmas;
    private final Notes notes;

    /** The modules around each pragma. */
    private final List<List<String>> scopes = new ArrayList<>();

    /** The struct that each scoped name stands for: its own, or a typedef's. */
    private final Map<String, Name> structs = new HashMap<>();

    private final Map<Name, List<KeyPragma>> byStruct = new HashMap<>();

    /** What says the same as the pragmas, by the position of the token that it goes before. */
    private final Map<Integer, String> replacements = new HashMap<>();

    KeyPragmas(List<KeyPragma> pragmas, SpecificationContext file, Notes notes) {
        this.pragmas = pragmas;
        this.notes = notes;
        if (!pragmas.isEmpty()) {
            index(file.definition(), List.of(), Integer.MAX_VALUE);
        }
        for (int i = 0; i < pragmas.size(); i++) {
            KeyPragma pragma = pragmas.get(i);
            Optional<Name> struct = find(pragma.type(), scopes.get(i));
            if (struct.isEmpty() && !pragma.paths().isEmpty()) {
                throw pragma.at()
                        .error("the pragma names " + SourceText.quote(pragma.type()) + ", which is not a struct");
            }
            struct.ifPresent(name ->
                    byStruct.computeIfAbsent(name, unused -> new ArrayList<>()).add(pragma));
        }
    }

    private void index(List<DefinitionContext> definitions, List<String> modules, int end) {
        for (DefinitionContext definition : definitions) {
            placeBefore(definition.getStart().getTokenIndex(), modules);
            ModuleContext module = definition.module();
            if (module != null) {
                Name name = new Name(modules, Syntax.name(module.identifier().getStart()));
                index(module.definition(), name.path(), module.getStop().getTokenIndex());
            } else if (definition.declaration() != null) {
                addStruct(definition.declaration(), modules);
            } else if (definition.typedef() != null) {
                addAliases(definition.typedef(), modules);
            }
        }
        placeBefore(end, modules);
    }

    private void placeBefore(int position, List<String> modules) {
        while (scopes.size() < pragmas.size() && pragmas.get(scopes.size()).position() < position) {
            scopes.add(modules);
        }
    }

    private Optional<Name> addStruct(DeclarationContext declaration, List<String> modules) {
        if (declaration.struct() == null) {
            return Optional.empty();
        }
        Name name = new Name(modules, Syntax.name(Syntax.identifier(declaration)));
        structs.put(name.toString(), name);
        return Optional.of(name);
    }

    private void addAliases(TypedefContext typedef, List<String> modules) {
        Optional<Name> struct = typedef.declaration() != null
                ? addStruct(typedef.declaration(), modules)
                : find(typedef.type().getText(), modules);
        for (DeclaratorContext alias : typedef.declarator()) {
            if (struct.isPresent() && alias.expression().isEmpty()) {
                structs.put(new Name(modules, Syntax.name(alias.getStart())).toString(), struct.get());
            }
        }
    }

    private Optional<Name> find(String written, List<String> modules) {
        String name = written.replaceFirst("^::", "").replaceAll("(?<=^|::)_", "");
        for (int depth = written.startsWith("::") ? 0 : modules.size(); depth >= 0; depth--) {
            Name struct = structs.get(new Name(modules.subList(0, depth), name).toString());
            if (struct != null) {
                return Optional.of(struct);
            }
        }
        return Optional.empty();
    }

    /**
     * A struct's members with its keys. Annotations outrank pragmas: files that have both are compiled with the
     * annotations today, and their pragmas are often out of date.
     */
    List<Member> apply(Name name, StructContext struct, List<Member> members, boolean hasKeyAnnotations) {
        List<KeyPragma> own = byStruct.getOrDefault(name, List.of());
        if (own.isEmpty()) {
            return members;
        }
        Set<String> paths = new LinkedHashSet<>();
        own.forEach(pragma -> paths.addAll(pragma.paths()));
        Location at = own.get(0).at();
        Limits.checkCount(paths.size(), "keys", at);
        if (hasKeyAnnotations) {
            Set<String> annotated = members.stream()
                    .filter(member -> member.is(Trait.KEY))
                    .map(Member::name)
                    .collect(Collectors.toSet());
            if (!annotated.equals(paths.stream().map(KeyPragmas::head).collect(Collectors.toSet()))) {
                notes.add(at, "the pragma is ignored, since the annotations of " + name + " give it other keys");
            }
            return members;
        }
        for (KeyPragma pragma : own) {
            if (pragma.isWholeKey() && !Set.copyOf(pragma.paths()).containsAll(paths)) {
                throw pragma.at().error("another pragma gives " + name + " other keys");
            }
        }
        List<Member> keyed = withKeys(name, members, List.copyOf(paths), at);
        noteReplacement(struct, paths, own);
        return keyed;
    }

    private static List<Member> withKeys(Name owner, List<Member> members, List<String> paths, Location at) {
        Map<String, List<String>> within = new LinkedHashMap<>();
        for (String path : paths) {
            List<String> tails = within.computeIfAbsent(head(path), unused -> new ArrayList<>());
            if (path.contains(".")) {
                tails.add(path.substring(path.indexOf('.') + 1));
            }
        }
        List<Member> keyed = new ArrayList<>();
        for (Member member : members) {
            List<String> tails = within.remove(member.name());
            if (tails != null && member.is(Trait.OPTIONAL)) {
                throw at.error("'" + member.name() + "' is @optional, so it cannot be a key");
            }
            keyed.add((tails == null || tails.isEmpty() ? member : withKeysInside(member, tails, at))
                    .with(Trait.KEY, tails != null));
        }
        if (!within.isEmpty()) {
            throw at.error(owner + " has no member "
                    + SourceText.quote(within.keySet().iterator().next()));
        }
        return keyed;
    }

    /** The keys hold for this member alone, since others may use the same struct with other keys. */
    private static Member withKeysInside(Member member, List<String> paths, Location at) {
        if (!(member.type() instanceof Aggregate struct) || struct.isUnion()) {
            throw at.error("'" + member.name() + "' is not a struct, so no key can lie within it");
        }
        return member.withType(struct.withKeysOf(withKeys(struct.name(), struct.members(), paths, at)));
    }

    private static String head(String path) {
        return path.split("\\.", 2)[0].replaceFirst("^_(?=.)", "");
    }

    /** Few other programs read pragmas, so annotations stand in for them where they can. */
    private void noteReplacement(StructContext struct, Set<String> paths, List<KeyPragma> own) {
        List<MemberContext> keys = struct.member().stream()
                .filter(member -> member.declarator().size() == 1
                        && paths.contains(member.declarator(0).getStart().getText()))
                .toList();
        if (keys.size() == paths.size() && struct.base == null) {
            keys.forEach(member -> replacements.merge(member.getStart().getTokenIndex(), "@key ", String::concat));
        } else {
            own.forEach(pragma -> replacements.merge(
                    pragma.position() + 1, "\n" + pragma.text() + "\n", (earlier, line) -> line + earlier));
        }
    }

    /** What a text without the original directives needs before a token. */
    String replacementBefore(int position) {
        return replacements.getOrDefault(position, "");
    }
}
