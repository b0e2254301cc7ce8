package dev.gyre.internal.typegen.model;

/** A named value, as {@link Values} describes it. */
public record Constant(Name name, Location location, Type type, Object value) {}
