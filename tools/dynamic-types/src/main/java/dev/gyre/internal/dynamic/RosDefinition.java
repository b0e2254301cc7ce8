package dev.gyre.internal.dynamic;

import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Definition;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.Name;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Reference;
import dev.gyre.internal.typegen.model.Type;
import dev.gyre.internal.typegen.ros.RosBundle;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** A message's text and then those of its parts, depth first, as rosbag2 stores them. */
final class RosDefinition {
    private final Set<Name> written = new HashSet<>();
    private final StringBuilder text = new StringBuilder();
    private final Model model;

    private final boolean isHumble;

    private RosDefinition(Model model, boolean isHumble) {
        this.isHumble = isHumble;
        this.model = model;
    }

    static String of(Aggregate message, Model model, boolean isHumble) {
        RosDefinition definition = new RosDefinition(model, isHumble);
        definition.append(message);
        return definition.text.toString();
    }

    private void append(Aggregate message) {
        text.append(isHumble ? Humble.sourceOf(message, sourceOf(message)) : sourceOf(message));
        message.members().stream()
                .map(member -> member.type() instanceof Type.Collection list ? list.element() : member.type())
                .filter(Aggregate.class::isInstance)
                .map(Aggregate.class::cast)
                .sorted(Comparator.comparing(RosDefinition::spell))
                .forEachOrdered(part -> {
                    if (written.add(part.name())) {
                        text.append(RosBundle.SEPARATOR).append(RosBundle.heading(spell(part)));
                        append(part);
                    }
                });
    }

    /** The messages of services and actions have no file of their own, and IDL is not the language here. */
    private String sourceOf(Aggregate message) {
        return model.definitions().stream()
                .filter(definition -> definition.name().equals(message.name()) && !definition.isIdl())
                .map(Definition::text)
                .findFirst()
                .orElseGet(() -> message.members().stream()
                        .map(member -> spell(member.type()) + " " + member.name() + "\n")
                        .collect(Collectors.joining()));
    }

    private static String spell(Type type) {
        return switch (type) {
            case Primitive primitive ->
                switch (primitive) {
                    case BOOLEAN -> "bool";
                    case OCTET -> "byte";
                    case WCHAR -> "uint16"; // Only IDL can spell it.
                    default -> primitive.name().toLowerCase(Locale.ROOT);
                };
            case Type.Text string -> (string.wide() ? "wstring" : "string") + bound(string.bound());
            case Type.Collection list ->
                spell(list.element()) + "[" + (list.isArray() ? String.valueOf(list.bound()) : bound(list.bound()))
                        + "]";
            case Reference _ -> throw new IllegalArgumentException("ROS has no recursive types");
            case Type.Declared part ->
                part.name().modules().getFirst() + "/" + part.name().simple();
        };
    }

    private static String bound(int bound) {
        return bound == Type.UNBOUNDED ? "" : "<=" + bound;
    }
}
