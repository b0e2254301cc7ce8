package dev.gyre.internal.transport;

/** A way to hand several messages to the kernel at once, without blocking. */
@FunctionalInterface
interface MessageSink {
    /**
     * Sends an array of {@code mmsghdr} in order, up to the first failure, and is done with it on return.
     *
     * @return how many messages were sent, or the negated errno of the first if none was
     */
    int send(long headers, int count);
}
