package dev.gyre.internal.doctor;

import dev.gyre.cdr.dynamic.DynamicType;
import java.util.List;
import java.util.Optional;

/** A struct, a union, an enum or a bitset, as far as it takes to show a person how two definitions of it differ. */
public interface Outline {
    /**
     * A member or a literal.
     *
     * @param type as its own language spells it
     * @param part the declared type that it is, or that it holds
     */
    record Field(String name, String type, Optional<Outline> part) {}

    String name();

    /** They are made when they are asked for, since a recursive type has no end. */
    List<Field> fields();

    static Outline of(DynamicType type) {
        return new DynamicOutline(type);
    }
}
