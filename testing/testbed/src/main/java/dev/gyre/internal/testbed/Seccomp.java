package dev.gyre.internal.testbed;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.stream.LongStream;

/** Denies system calls as a container does. It cannot be undone, so it is for a test's child process. */
public final class Seccomp {
    /** System calls, by their numbers on x86-64 and aarch64. */
    public enum Call {
        SOCKET(41, 198),
        BIND(49, 200),
        SETSOCKOPT(54, 208),
        CLONE(56, 220),
        SCHED_SETSCHEDULER(144, 119),
        SCHED_SETAFFINITY(203, 122),
        IO_URING_SETUP(425, 425),
        IO_URING_ENTER(426, 426),
        IO_URING_REGISTER(427, 427),
        CLONE3(435, 435);

        private final int number;

        Call(int x86, int aarch64) {
            number = "aarch64".equals(System.getProperty("os.arch")) ? aarch64 : x86;
        }
    }

    private static final int PR_SET_SECCOMP = 22;
    private static final int PR_SET_NO_NEW_PRIVS = 38;
    private static final int SECCOMP_MODE_FILTER = 2;
    private static final int SECCOMP_RET_ERRNO = 0x0005_0000;
    private static final int SECCOMP_RET_ALLOW = 0x7fff_0000;
    private static final int BPF_LOAD_WORD = 0x20;
    private static final int BPF_JUMP_IF_EQUAL = 0x15;
    private static final int BPF_RETURN = 0x06;
    private static final int OFFSET_OF_NUMBER = 0;

    private Seccomp() {}

    /** Makes calls do nothing and give an errno, on this thread and on those that it starts. With 0 they succeed. */
    public static void deny(int errno, Call... calls) {
        LongStream.Builder filter = LongStream.builder().add(instruction(BPF_LOAD_WORD, 0, OFFSET_OF_NUMBER));
        for (Call call : calls) {
            filter.add(instruction(BPF_JUMP_IF_EQUAL, 1, call.number));
            filter.add(instruction(BPF_RETURN, 0, SECCOMP_RET_ERRNO | errno));
        }
        long[] instructions = filter.add(instruction(BPF_RETURN, 0, SECCOMP_RET_ALLOW))
                .build()
                .toArray();
        try (Arena arena = Arena.ofConfined()) {
            long address = arena.allocateFrom(JAVA_LONG, instructions).address();
            MemorySegment program = arena.allocateFrom(JAVA_LONG, instructions.length, address);
            prctl(PR_SET_NO_NEW_PRIVS, 1, 0);
            prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program.address());
        }
    }

    /** A little-endian struct sock_filter. */
    private static long instruction(int code, int skipIfFalse, int operand) {
        return code | (long) skipIfFalse << 24 | (long) operand << 32;
    }

    @SuppressWarnings("restricted")
    private static void prctl(int option, long first, long second) {
        Linker linker = Linker.nativeLinker();
        MethodHandle prctl = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("prctl"),
                FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG),
                Linker.Option.firstVariadicArg(1));
        int result;
        try {
            result = (int) prctl.invokeExact(option, first, second, 0L, 0L);
        } catch (Throwable e) {
            throw new IllegalStateException("Could not call prctl", e);
        }
        if (result != 0) {
            throw new IllegalStateException("The kernel refused prctl option " + option + ", which seccomp needs");
        }
    }
}
