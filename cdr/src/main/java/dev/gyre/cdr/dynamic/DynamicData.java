package dev.gyre.cdr.dynamic;

import dev.gyre.cdr.ArrayView;
import dev.gyre.cdr.TextView;

/**
 * A received sample, or a value within one, read where it lies. Like a generated view, it is valid only while its sample
 * is held, and makes a small object the first time that a member is used. A method that does not suit the value's
 * {@linkplain DynamicType#kind() kind} throws {@link IllegalStateException}.
 */
public interface DynamicData {
    DynamicType type();

    /**
     * Whether an optional member is present, or a union's branch is selected.
     *
     * @throws IllegalArgumentException if the type has no such member
     */
    boolean has(String member);

    /**
     * A member of a struct or union, or a field of a bitset. In a recursive type, one object shows all the values that
     * one member has at one depth.
     *
     * @throws IllegalArgumentException if the type has no such member
     * @throws java.util.NoSuchElementException unless the sample {@link #has} it
     */
    DynamicData get(String member);

    /** The number of elements of a sequence, an array or a map. An array's dimensions are flattened. */
    int size();

    /** An element, or a map's value. One object shows all the elements, and each call moves it. */
    DynamicData get(int index);

    /** The key of a map's entry. It moves what {@link #get(int)} returned, and is moved by it. */
    DynamicData key(int index);

    boolean asBoolean();

    /** An integer, a character, an enum's number or the bits of a bitmask or bitset. A {@code uint64} keeps its bits. */
    long asLong();

    /** A real or an integer. A {@code long double} is rounded. */
    double asDouble();

    /** A string of either width, a character, or the name of an enum's literal. The first two allocate. */
    String asString();

    /** A {@code string}, with no copy. */
    TextView asText();

    /** A sequence or an array of primitives other than {@code long double}, with no copy. */
    ArrayView asArray();

    /**
     * A copy that outlives the sample: a {@code Boolean}, a {@code Long}, a {@code Float}, {@code Double} or {@link
     * dev.gyre.cdr.Float128}, a {@code Character}, or a {@code String}, which is also what an enum gives. A collection of one-byte integers is a {@code
     * byte[]}, and any other sequence or array is a {@code List}. A struct, a union, a bitset and a map are {@code Map}s,
     * without their absent members.
     */
    Object toObject();
}
