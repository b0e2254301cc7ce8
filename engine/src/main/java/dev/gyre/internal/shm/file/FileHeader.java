package dev.gyre.internal.shm.file;

import dev.gyre.internal.shm.ring.SharedMemory;
import org.agrona.DirectBuffer;
import org.agrona.UnsafeApi;

/** The start of a writer's file. Every layout begins like this: eight bytes of magic, and then its version. */
final class FileHeader {
    static final int LENGTH = 128;

    /** The byte that the writer keeps locked for as long as it lives. */
    static final long WRITER_LOCK = 0;

    private static final long MAGIC = 0x6d68_732e_6572_7967L; // "gyre.shm", little-endian
    private static final int VERSION = 8;

    private FileHeader() {}

    static void write(long address) {
        UnsafeApi.putLong(address, MAGIC);
        UnsafeApi.putInt(address + VERSION, SharedMemory.LAYOUT_VERSION);
    }

    static boolean isOfThisLayout(DirectBuffer header) {
        return header.getLong(0) == MAGIC && header.getInt(VERSION) == SharedMemory.LAYOUT_VERSION;
    }
}
