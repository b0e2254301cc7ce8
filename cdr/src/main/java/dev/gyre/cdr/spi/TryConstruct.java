package dev.gyre.cdr.spi;

/** What a reader does with a value that its type cannot hold (DDS-XTypes 1.3, section 7.2.2.7). */
public enum TryConstruct {
    DISCARD,
    USE_DEFAULT,
    TRIM
}
