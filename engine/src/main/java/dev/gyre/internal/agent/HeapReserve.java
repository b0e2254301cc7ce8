package dev.gyre.internal.agent;

import java.lang.ref.SoftReference;

/**
 * Tells whether the heap has room for an agent's work. The JVM clears soft references before it throws {@link
 * OutOfMemoryError}, so an agent that finds this one cleared can put its work off, rather than leave it half done.
 */
final class HeapReserve {
    /** Each try that fails costs the JVM a full collection. */
    static final long RETRY_NS = 250_000_000;

    private static final int LENGTH = 256 << 10;

    private static volatile SoftReference<byte[]> reserve = new SoftReference<>(new byte[LENGTH]);
    private static long nextTryNs = System.nanoTime();

    private HeapReserve() {}

    static boolean isHeld() {
        return reserve.get() != null || renew();
    }

    private static synchronized boolean renew() {
        if (reserve.get() == null && System.nanoTime() - nextTryNs >= 0) {
            try {
                reserve = new SoftReference<>(new byte[LENGTH]);
            } catch (OutOfMemoryError e) {
                nextTryNs = System.nanoTime() + RETRY_NS;
            }
        }
        return reserve.get() != null;
    }
}
