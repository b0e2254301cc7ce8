package dev.gyre.internal.shm.file;

import dev.gyre.internal.linux.SharedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Leaves the application file descriptors. Shared memory holds at most half of those that the process may have, and none
 * of the last quarter.
 */
public final class DescriptorBudget {
    private static final Path LIMITS = Path.of("/proc/self/limits");
    private static final Path OPEN = Path.of("/proc/self/fd");
    private static final Pattern SOFT_LIMIT = Pattern.compile("Max open files +(\\d{1,18})");

    /** By all the participants of this process. */
    private static final AtomicInteger HELD = new AtomicInteger();

    private final long limit;

    private DescriptorBudget(long limit) {
        this.limit = limit;
    }

    /** How many more a passing use may take. Where that cannot be known, there is no bound. */
    public static long spare() {
        try (Stream<Path> open = Files.list(OPEN)) {
            return ofThisProcess().ceiling() - open.count();
        } catch (IOException notLinux) {
            return Long.MAX_VALUE;
        }
    }

    static DescriptorBudget ofThisProcess() throws IOException {
        Matcher limit = SOFT_LIMIT.matcher(Files.readString(LIMITS));
        return new DescriptorBudget(limit.find() ? Long.parseLong(limit.group(1)) : Long.MAX_VALUE);
    }

    /** Whether a file that was just opened may stay so. The kernel gave it the lowest free number, so all below are taken. */
    boolean tryHold(SharedFile file) {
        if (file.fd() >= ceiling()) {
            return false;
        }
        if (HELD.incrementAndGet() > limit / 2) {
            release();
            return false;
        }
        return true;
    }

    void release() {
        HELD.decrementAndGet();
    }

    private long ceiling() {
        return limit - limit / 4;
    }
}
