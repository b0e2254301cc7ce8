package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.ros.RosReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells from its words alone whether an IDL file has the form of a ROS interface: in the modules {@code PACKAGE::msg},
 * {@code srv} or {@code action}, it declares the structs that its own name calls for, and nothing that ROS lacks.
 */
final class RosForm {
    private static final Set<String> NOT_IN_ROS = Set.of("enum", "union", "bitmask", "bitset");

    private RosForm() {}

    static Optional<Name> nameOf(Path file) {
        List<String> words = Syntax.words(file);
        List<String> modules = new ArrayList<>();
        Set<String> structs = new HashSet<>();
        for (int i = 0; i + 2 < words.size(); i++) {
            String word = words.get(i);
            boolean opensBody = words.get(i + 2).equals("{") || word.equals("union");
            if ((opensBody && NOT_IN_ROS.contains(word)) || word.equals("@optional") || word.equals("@mutable")) {
                return Optional.empty();
            }
            if (opensBody && word.equals("module") && modules.size() < 2) {
                modules.add(words.get(i + 1));
            } else if (word.equals("struct")) {
                structs.add(words.get(i + 1));
            }
        }
        if (modules.size() < 2 || !RosReader.KINDS.contains(modules.get(1))) {
            return Optional.empty();
        }
        Name name = new Name(
                List.copyOf(modules), String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", ""));
        Set<String> parts = RosReader.partsOf(name).stream().map(Name::simple).collect(Collectors.toSet());
        return parts.equals(structs) ? Optional.of(name) : Optional.empty();
    }
}
