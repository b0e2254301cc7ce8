package dev.gyre.cdr.spi;

/** How a struct or union may differ between its writers and its readers. */
public enum Extensibility {
    FINAL,
    APPENDABLE,
    MUTABLE,

    /** The type has no annotation. Gyre writes it as final, but some vendors take it for appendable. */
    UNSPECIFIED
}
