package dev.gyre.cdr.dynamic;

import java.util.Map;

/**
 * Writes a struct or union into a loan. Set its members in their declared order. Those that are left out get their
 * defaults. A value is what {@link DynamicData#toObject} gives, except that a real may be any {@code Number} that fits,
 * and an integer also an {@code Integer}, a {@code Short} or a {@code Byte}.
 */
public interface DynamicBuilder {
    /**
     * Sets a member. Setting a union's branch selects it.
     *
     * @throws IllegalArgumentException if the type has no such member, or the value does not suit it
     */
    DynamicBuilder set(String member, Object value);

    /** Sets all these members, whatever the order of the map. */
    DynamicBuilder copyFrom(Map<String, ?> members);
}
