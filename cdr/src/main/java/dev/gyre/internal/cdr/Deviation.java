package dev.gyre.internal.cdr;

/**
 * A way in which some peers lay out a sample differently from Gyre, without saying so in its header. A set of them, held
 * as bits, is a {@linkplain Dialects dialect}.
 */
enum Deviation {
    /** Fast CDR 2, in both XCDR versions. Gyre writes four bytes a unit in XCDR1, and counts bytes in XCDR2. */
    UTF16_COUNTS_UNITS("a wide string is a count of UTF-16 units (Fast CDR 2)"),

    /** Cyclone DDS 11, in XCDR1. */
    UTF16_COUNTS_BYTES("a wide string is UTF-16 with its length in bytes (Cyclone DDS)"),

    /** XCDR1 aligns a parameter from its own start. Fast CDR 2 keeps that origin for what follows the parameter. */
    ORIGIN_IS_KEPT("alignment goes on from the last optional member (Fast CDR 2)"),

    ENUMS_LACK_DHEADER("collections of enums and bitmasks, and maps to numbers, have no DHEADER (Fast CDR 2)"),

    WCHAR_HAS_FOUR_BYTES("a wchar has four bytes (Fast DDS 2.9)"),

    BITFIELDS_ARE_MEMBERS("each field of a bitset is a member of its own (Fast DDS 2.9)"),

    /** The default of XTypes, Fast DDS 3 and OpenDDS. That of Gyre and Cyclone DDS is final. */
    UNSPECIFIED_IS_APPENDABLE("nested types without @final or @appendable are appendable (Fast DDS 3, OpenDDS)"),

    ALL_APPENDABLE("nested final types are appendable"),

    /** Fast DDS 2.9 ignores the annotations. */
    ALL_FINAL("nested types are all final"),

    HUMBLE_RANGE("a Range has no variance (ROS 2 Humble)");

    final String description;

    @SuppressWarnings("EnumOrdinal") // The bits never leave the process.
    final int bit = 1 << ordinal();

    Deviation(String description) {
        this.description = description;
    }

    boolean isIn(int dialect) {
        return (dialect & bit) != 0;
    }
}
