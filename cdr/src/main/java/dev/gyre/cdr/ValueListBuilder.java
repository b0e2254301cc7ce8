package dev.gyre.cdr;

/**
 * Writes a sequence or array of strings or enums. An array's missing elements get their defaults.
 *
 * @param <E> an element
 */
public interface ValueListBuilder<E> {
    ValueListBuilder<E> add(E element);
}
