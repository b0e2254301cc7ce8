package dev.gyre.internal.typegen.model;

/** Bounds on the input, which keep the compiler quick and its output within what Java and the runtime can hold. */
public final class Limits {
    public static final int FILE_BYTES = 4 << 20;
    public static final int TOKENS = 1_000_000;

    /** For brackets, includes, macros and types alike. */
    public static final int NESTING = 64;

    /** For a type's members, literals and constants, a union's labels and the elements of a default. */
    public static final int MEMBERS = 1000;

    public static final int NAME_LENGTH = 200;
    public static final int TEXT_LENGTH = 16_384;
    static final int EXPANDED_MEMBERS = 65_536;
    static final int SAMPLE_BYTES = 1 << 30;

    private Limits() {}

    public static void checkNesting(int depth, String what, Location at) {
        if (depth > NESTING) {
            throw at.error(what + " are nested more than " + NESTING + " deep");
        }
    }

    public static void checkCount(int count, String what, Location at) {
        if (count > MEMBERS) {
            throw at.error("more than " + MEMBERS + " " + what + " are not supported");
        }
    }

    public static String checkName(String name, Location at) {
        if (name.length() > NAME_LENGTH) {
            throw at.error("a name may have at most " + NAME_LENGTH + " characters");
        }
        return name;
    }
}
