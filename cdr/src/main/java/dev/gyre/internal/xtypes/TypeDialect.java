package dev.gyre.internal.xtypes;

/** A way of turning IDL into TypeObjects. Two of them can give one type identifiers that do not match. */
public enum TypeDialect {
    STANDARD,

    /** It has {@code char} for {@code int8} and {@code octet} for {@code uint8}, and numbers a union's members from 0. */
    CYCLONE_0_10
}
