package dev.gyre.internal.policy;

import dev.gyre.internal.codec.RtpsTime;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.runtime.Task;

/** The LIFESPAN policy's arithmetic. */
public final class Lifespan {
    private Lifespan() {}

    /** When, by the monotonic reading, a lifespan ends that began at a source timestamp, or else now. */
    public static long endNs(Clock clock, long sourceTimestampNs, long lifespanNs, long nowNs) {
        long ageNs = sourceTimestampNs == RtpsTime.NONE ? 0 : clock.epochNs(nowNs) - sourceTimestampNs;
        return Task.after(nowNs - ageNs, lifespanNs);
    }
}
