package dev.gyre.internal.linux;

import java.security.SecureRandom;
import org.agrona.UnsafeApi;

/** Numbers that nobody can guess. Asking the kernel spares a cold JVM the 20 ms that its security providers take. */
public final class Entropy {
    private static final int GRND_NONBLOCK = 1;

    private Entropy() {}

    public static long nextLong() {
        if (Linux.unavailableReason().isEmpty()) {
            try (var word = Scratch.of(Long.BYTES)) {
                // Early in a boot the kernel has none yet, and would block. The JDK then reads /dev/urandom.
                if (Syscall.GETRANDOM.call(word.address(), Long.BYTES, GRND_NONBLOCK) == Long.BYTES) {
                    return UnsafeApi.getLong(word.address());
                }
            }
        }
        return Fallback.RANDOM.nextLong();
    }

    private static final class Fallback {
        static final SecureRandom RANDOM = new SecureRandom();
    }
}
