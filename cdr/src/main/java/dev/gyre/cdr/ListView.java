package dev.gyre.cdr;

/**
 * A sequence or array of strings, enums, structs, unions or collections in a received sample.
 *
 * @param <E> an element's view
 */
public interface ListView<E> {
    int size();

    /** An element. Views of elements are one reused object, which the next call moves. */
    E get(int index);
}
