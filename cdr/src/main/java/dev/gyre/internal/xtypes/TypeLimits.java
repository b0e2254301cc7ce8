package dev.gyre.internal.xtypes;

/** Bounds on a peer's type, which keep the time and the memory that it can cost small. */
public final class TypeLimits {
    /** Of all the TypeObjects of one type together. */
    public static final int BYTES = 1 << 20;

    /** The TypeObjects of one type. */
    public static final int TYPES = 1024;

    /** Each struct, union, collection, typedef and base is a level. */
    public static final int DEPTH = 128;

    /** For the members of a struct with those of its bases, a union's labels, and literals. The compiler has the same. */
    public static final int MEMBERS = 1000;

    /** The specification's bound on a name, in bytes. */
    public static final int NAME_LENGTH = 256;

    /** The members and literals that one comparison of two types may look at. */
    static final int COMPARED = 1 << 20;

    private TypeLimits() {}

    public static void check(long count, long limit, String what) {
        if (count > limit) {
            throw new InvalidTypeException("it has more than " + limit + " " + what);
        }
    }
}
