package dev.gyre;

/**
 * Names an instance by its key hash. It is the same for every writer and reader of the type, in every process. A topic
 * without a key has one instance, whose hash is zero.
 *
 * @param high the first eight bytes, big-endian
 * @param low the last eight bytes, big-endian
 */
public record InstanceHandle(long high, long low) {
    @Override
    public String toString() {
        return "%016x%016x".formatted(high, low);
    }
}
