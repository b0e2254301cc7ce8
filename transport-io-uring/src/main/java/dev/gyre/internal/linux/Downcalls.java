package dev.gyre.internal.linux;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.agrona.UnsafeApi;

/**
 * The C library's {@code syscall}, linked two ways. Going through that one function keeps start-up short, and
 * makes the kernel's struct layouts the only ones that matter. Pointers travel as {@code long}, since a
 * {@link MemorySegment} is garbage until C2 has compiled its user.
 *
 * <p>The linker's own errno capture slices a segment on every call, and is slow to link. So errno is read where the C
 * library keeps it. On rare occasions a safepoint just after the call overwrites it with a futex's EAGAIN or EINTR.
 */
final class Downcalls {
    private static final FunctionDescriptor SYSCALL = FunctionDescriptor.of(
            JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    private static final Linker.Option VARIADIC = Linker.Option.firstVariadicArg(1);

    private static final MethodHandle CRITICAL = link("syscall", VARIADIC, Linker.Option.critical(false));
    private static final MethodHandle BLOCKING = link("syscall", VARIADIC);

    /** It ignores the arguments. With them it shares the stub of {@link #CRITICAL}, which spares linking a third. */
    private static final MethodHandle ERRNO_LOCATION =
            link("__errno_location", VARIADIC, Linker.Option.critical(false));

    /** The JVM spins a class for a method handle on its 128th call. That garbage is better made here. */
    private static final int PRIMING_CALLS = 130;

    static {
        for (int i = 0; i < PRIMING_CALLS; i++) {
            critical(Syscall.CLOSE.number(), -1, 0, 0, 0, 0, 0);
            blocking(Syscall.CLOSE.number(), -1, 0, 0, 0, 0, 0);
        }
    }

    private Downcalls() {}

    static long critical(long number, long a, long b, long c, long d, long e, long f) {
        try {
            return orErrno((long) CRITICAL.invokeExact(number, a, b, c, d, e, f));
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    static long blocking(long number, long a, long b, long c, long d, long e, long f) {
        try {
            return orErrno((long) BLOCKING.invokeExact(number, a, b, c, d, e, f));
        } catch (Throwable t) {
            throw unchecked(t);
        }
    }

    private static long orErrno(long result) throws Throwable {
        return result == -1 ? -UnsafeApi.getInt((long) ERRNO_LOCATION.invokeExact(0L, 0L, 0L, 0L, 0L, 0L, 0L)) : result;
    }

    @SuppressWarnings("restricted")
    private static MethodHandle link(String name, Linker.Option... options) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), SYSCALL, options);
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException exception ? exception : new IllegalStateException(thrown);
    }
}
