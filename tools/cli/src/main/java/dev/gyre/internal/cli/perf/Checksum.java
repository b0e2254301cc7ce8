package dev.gyre.internal.cli.perf;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.agrona.DirectBuffer;

/** Reads every byte that it is given, as an application would, and keeps the compiler from leaving that out. */
public final class Checksum {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    /** The compiler vectorizes a loop over an array, as a C compiler does, and not one over a buffer. */
    private final byte[] block = new byte[4096];

    private long sum;

    public void add(DirectBuffer bytes, int offset, int length) {
        int end = offset + length;
        int next = offset;
        for (; end - next >= block.length; next += block.length) {
            bytes.getBytes(next, block);
            sum += sumOf(block);
        }
        long rest = 0;
        for (; end - next >= Long.BYTES; next += Long.BYTES) {
            rest += bytes.getLong(next);
        }
        for (; next < end; next++) {
            rest += bytes.getByte(next);
        }
        sum += rest;
    }

    long value() {
        return sum;
    }

    private static long sumOf(byte[] words) {
        long total = 0;
        for (int i = 0; i < words.length; i += Long.BYTES) {
            total += (long) WORDS.get(words, i);
        }
        return total;
    }
}
