package dev.gyre.internal.linux;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Linux's error numbers, which x86-64 and aarch64 share. */
public final class Errno {
    public static final int EPERM = 1;
    public static final int ENOENT = 2;
    public static final int EINTR = 4;
    public static final int EIO = 5;
    public static final int EAGAIN = 11;
    public static final int ENOMEM = 12;
    public static final int EACCES = 13;
    public static final int EFAULT = 14;
    public static final int ENODEV = 19;
    public static final int EINVAL = 22;
    public static final int ENFILE = 23;
    public static final int EMFILE = 24;
    public static final int EFBIG = 27;
    public static final int ENOSPC = 28;
    public static final int ENOSYS = 38;
    public static final int EMSGSIZE = 90;
    public static final int EADDRINUSE = 98;
    public static final int EADDRNOTAVAIL = 99;
    public static final int ENOBUFS = 105;
    public static final int ECONNREFUSED = 111;
    public static final int EDQUOT = 122;

    private Errno() {}

    /** Passes a system call's result through, or throws "cannot {@code action}: why". */
    public static long check(long result, String action) {
        if (result < 0) {
            throw failure(action, describe((int) -result));
        }
        return result;
    }

    public static UncheckedIOException failure(String action, String cause) {
        String message = "cannot " + action + ": " + cause;
        return new UncheckedIOException(message, new IOException(message));
    }

    public static String describe(int errno) {
        return switch (errno) {
            case EPERM -> "not permitted (EPERM)";
            case EACCES -> "permission denied (EACCES)";
            case ENOMEM, ENOBUFS -> "the kernel is out of memory, or a limit on it is reached";
            case ENODEV -> "no interface of this host has that index";
            case EADDRNOTAVAIL -> "no interface of this host has that address";
            case EINVAL -> "the kernel does not accept the request (EINVAL)";
            case ENFILE, EMFILE -> "too many open files (see ulimit -n)";
            case ENOENT -> "there is no such file or directory";
            case EFBIG, ENOSPC, EDQUOT -> "there is no space left";
            case ENOSYS -> "the system call is missing or blocked (ENOSYS)";
            case EADDRINUSE -> "another socket has the port to itself";
            default -> "errno " + errno;
        };
    }
}
