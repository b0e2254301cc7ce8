package dev.gyre.internal.typegen.model;

import java.util.List;
import java.util.Optional;

/**
 * All that some files declare or use.
 *
 * @param notes a line for each thing that was passed over
 */
public record Model(
        List<Type.Declared> types,
        List<Constant> constants,
        List<Operation> operations,
        List<Definition> definitions,
        List<String> notes) {
    /** Finds a struct or union by its IDL name, its name on the wire, or its ROS name {@code pkg/msg/Name}. */
    public Optional<Aggregate> find(String name) {
        String scoped = name.replace("/", "::").replaceFirst("^::", "");
        return types.stream()
                .filter(Aggregate.class::isInstance)
                .map(Aggregate.class::cast)
                .filter(type ->
                        type.wireName().equals(scoped) || type.name().toString().equals(scoped))
                .findFirst();
    }
}
