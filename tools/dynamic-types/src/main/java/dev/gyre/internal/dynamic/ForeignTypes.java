package dev.gyre.internal.dynamic;

import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.ros2.types.PeerDescription;
import dev.gyre.internal.typegen.Sources;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Model;
import dev.gyre.internal.typegen.model.SourceException;
import dev.gyre.internal.typegen.ros.RosBundle;
import dev.gyre.internal.xtypes.InvalidTypeException;
import dev.gyre.internal.xtypes.TypeDescriptor;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeLimits;
import dev.gyre.internal.xtypes.dynamic.GraphType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Makes types of the definitions that peers tell and that recordings hold. Each is held to the limits of a type that
 * comes by TypeLookup, and one that cannot be used throws {@link InvalidTypeException}.
 */
public final class ForeignTypes {
    private static final String ORIGIN = "the definition";

    private ForeignTypes() {}

    static KnownType of(DynamicType lookedUp) {
        return checking(() -> new KnownType(
                lookedUp.name(), TreeType.of(lookedUp), KnownType.IDL_ENCODING, lookedUp.toIdl(), Optional.empty()));
    }

    /** The peer's own .msg files have the constants and the comments, and are taken if they give the same hash. */
    public static KnownType of(PeerDescription description) {
        Optional<String> hash = Optional.of(description.hash());
        return fromSources(description)
                .filter(type -> type.hash().equals(hash))
                .orElseGet(() -> checking(() -> {
                    var noFiles = new Model(List.of(), List.of(), List.of(), List.of(), List.of());
                    return bounded(TypeCatalog.ofRos(description.name(), DescribedMessages.of(description), noFiles));
                }));
    }

    /** Takes a schema as MCAP has it. */
    public static KnownType ofSchema(String name, String encoding, String definition) {
        TypeLimits.check(definition.length(), TypeLimits.BYTES, "characters");
        return checking(() -> bounded(
                switch (encoding) {
                    case KnownType.ROS_ENCODING -> {
                        Model model = Sources.readBundle(RosBundle.heading(name) + definition, ORIGIN);
                        yield TypeCatalog.ofRos(name, find(TypeCatalog.ddsName(name), model), model);
                    }
                    case KnownType.IDL_ENCODING -> {
                        var type = TreeType.of(find(name, Sources.readIdl(definition, ORIGIN)));
                        yield new KnownType(name, type, encoding, definition, Optional.empty());
                    }
                    default -> throw new InvalidTypeException("it is neither ros2msg nor omgidl");
                }));
    }

    private static Optional<KnownType> fromSources(PeerDescription description) {
        Map<String, String> parts = new TreeMap<>(description.sources());
        String own = parts.remove(description.name());
        if (own == null) {
            return Optional.empty();
        }
        var text = new StringBuilder(own);
        parts.forEach((name, source) ->
                text.append(RosBundle.SEPARATOR).append(RosBundle.heading(name)).append(source));
        try {
            return Optional.of(ofSchema(description.name(), KnownType.ROS_ENCODING, text.toString()));
        } catch (InvalidTypeException e) {
            return Optional.empty();
        }
    }

    private static Aggregate find(String name, Model model) {
        return model.find(name).orElseThrow(() -> new InvalidTypeException("it does not define " + name));
    }

    /** The compiler allows larger types than are safe to take from a stranger. */
    private static KnownType bounded(KnownType known) {
        TypeDescriptor descriptor = WireType.of(known.type()).descriptor();
        if (descriptor == null) {
            throw new InvalidTypeException("no TypeObject can describe it");
        }
        var _ = GraphType.learnt(known.name(), descriptor.graph(TypeDialect.STANDARD), TypeDialect.STANDARD)
                .dataType();
        return known;
    }

    private static KnownType checking(Supplier<KnownType> making) {
        try {
            return making.get();
        } catch (SourceException | UnsupportedOperationException e) {
            throw new InvalidTypeException(String.valueOf(e.getMessage()));
        }
    }
}
