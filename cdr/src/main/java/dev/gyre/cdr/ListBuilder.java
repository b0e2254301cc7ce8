package dev.gyre.cdr;

/**
 * Writes a sequence or array of structs, unions or collections. An array's missing elements get their defaults.
 *
 * @param <B> an element's builder
 */
public interface ListBuilder<B> {
    /** Completes the last element and begins another. The builder returned is always the same object. */
    B add();
}
