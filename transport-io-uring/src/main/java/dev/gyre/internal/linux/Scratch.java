package dev.gyre.internal.linux;

import java.nio.charset.StandardCharsets;
import org.agrona.UnsafeApi;

/** Zeroed memory for a system call's arguments. An arena would do, but its first use costs a cold JVM some 10 ms. */
public record Scratch(long address) implements AutoCloseable {
    public static Scratch of(long length) {
        long address = UnsafeApi.allocateMemory(length);
        UnsafeApi.setMemory(address, length, (byte) 0);
        return new Scratch(address);
    }

    /** A C string. */
    static Scratch of(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Scratch copy = of(bytes.length + 1L);
        UnsafeApi.copyMemory(bytes, UnsafeApi.arrayBaseOffset(byte[].class), null, copy.address, bytes.length);
        return copy;
    }

    /** Call it once. */
    @Override
    public void close() {
        UnsafeApi.freeMemory(address);
    }
}
