package dev.gyre.internal.typegen;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Bitset;
import dev.gyre.internal.typegen.model.Constant;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Location;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Where a name is declared and what it means there. Macros and earlier declarations can give one included text two
 * meanings, and only one class can be generated for it.
 */
record Declaration(Location at, List<Object> meaning) {
    static Declaration of(Constant constant) {
        return new Declaration(constant.location(), List.of(constant.type().toString(), constant.value()));
    }

    static Declaration of(Type.Declared type) {
        if (type instanceof Enumeration values) {
            return new Declaration(type.location(), List.of(values.holder(), values.defaultFirst()));
        }
        if (type instanceof Bitset bitset) {
            return new Declaration(type.location(), List.of(bitset.bits(), bitset.fields()));
        }
        Aggregate aggregate = (Aggregate) type;
        List<List<Object>> members =
                aggregate.members().stream().map(Declaration::meaning).toList();
        return new Declaration(
                type.location(),
                List.of(aggregate.extensibility(), aggregate.onlyRepresentation(), aggregate.keyPaths(), members));
    }

    private static List<Object> meaning(Member member) {
        return List.of(
                member.id(),
                member.name(),
                member.type().toString(),
                member.traits(),
                member.defaults(),
                member.labels());
    }

    /** Refuses this unless it is the earlier declaration, included once more. */
    void checkRepeats(Declaration earlier, Name name) {
        if (!isAt(earlier.at)) {
            throw at.error("'" + name + "' is already declared at " + earlier.at);
        }
        if (!meaning.equals(earlier.meaning)) {
            throw at.error("'" + name + "' differs between the files that include it: generate them separately");
        }
    }

    private boolean isAt(Location other) {
        try {
            return other.line() == at.line() && Files.isSameFile(Path.of(other.file()), Path.of(at.file()));
        } catch (IOException e) {
            return false; // A built-in message has no file.
        }
    }
}
