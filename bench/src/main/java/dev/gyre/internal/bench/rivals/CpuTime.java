package dev.gyre.internal.bench.rivals;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/** The CPU time of this process, from C's {@code clock}. The JDK's figure for it moves in steps of 10 ms. */
public final class CpuTime {
    /** POSIX fixes {@code CLOCKS_PER_SEC} at a million. */
    private static final long NS_PER_CLOCK = 1000;

    private static final MethodHandle CLOCK = clock();

    private CpuTime() {}

    public static long nowNs() {
        try {
            return (long) CLOCK.invokeExact() * NS_PER_CLOCK;
        } catch (Throwable e) {
            throw new IllegalStateException("Could not read the CPU time", e);
        }
    }

    @SuppressWarnings("restricted")
    private static MethodHandle clock() {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow("clock"), FunctionDescriptor.of(JAVA_LONG));
    }
}
