package dev.gyre;

/**
 * A time during which a subscriber's readers show what they held when it began, and nothing newer. Close it exactly
 * once. The subscriber reuses the object, so keep no reference to it after that.
 */
public interface Access extends AutoCloseable {
    /** A second call throws {@link IllegalStateException}. */
    @Override
    void close();
}
