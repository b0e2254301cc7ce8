package dev.gyre.internal.linux;

import java.util.Optional;

/** Whether this JVM can make Linux system calls. */
public final class Linux {
    private static final String OS = System.getProperty("os.name", "");
    private static final String CPU = System.getProperty("os.arch", "");

    public static final boolean IS_X86_64 = CPU.equals("amd64") || CPU.equals("x86_64");

    private Linux() {}

    public static boolean isHost() {
        return OS.equals("Linux");
    }

    /** Why no {@link Syscall} can be made, as a clause to build a message from. */
    public static Optional<String> unavailableReason() {
        if (!isHost()) {
            return Optional.of("it needs Linux, and this is " + OS);
        }
        if (!IS_X86_64 && !CPU.equals("aarch64")) {
            return Optional.of("it needs an x86-64 or aarch64 CPU, and this is " + CPU);
        }
        try {
            Syscall.GETPID.call(0, 0, 0);
            return Optional.empty();
        } catch (LinkageError e) {
            return Optional.of("the JVM cannot call the C library (start it with --enable-native-access=ALL-UNNAMED)");
        }
    }
}
