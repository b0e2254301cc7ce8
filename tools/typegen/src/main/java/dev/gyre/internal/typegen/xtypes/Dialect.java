package dev.gyre.internal.typegen.xtypes;

/** A way of turning IDL into TypeObjects. Cyclone DDS compares nested final types by their hashes, so each bit counts. */
public enum Dialect {
    STANDARD,

    /**
     * It has {@code char} for {@code int8} and {@code octet} for {@code uint8}, numbers a union's members from 0, marks no
     * default literal, flags keys as {@code @must_understand}, and takes an array for large by its length and not by its dimensions.
     */
    CYCLONE_0_10
}
