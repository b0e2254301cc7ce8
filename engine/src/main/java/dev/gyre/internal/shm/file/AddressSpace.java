package dev.gyre.internal.shm.file;

import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Linux;
import dev.gyre.internal.linux.Pages;
import dev.gyre.internal.pool.Exposure;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;

/**
 * The addresses at which this process keeps samples. A view or a builder that another thread uses late may pair any
 * address that it ever had with any offset. So addresses come from regions that are never unmapped, each followed by
 * 2 GiB that are never handed out, and a range that is given back gets pages that take no memory.
 *
 * <p>There are two spaces. All of the builders' can be written to. The views' has what a stray store must not reach:
 * peers' files, which are read-only, and rings and indexes.
 *
 * <p>Where Gyre makes no system calls, a region is one allocation. Its ranges are reused, but stay the process's.
 */
final class AddressSpace {
    static final int PAGE_LENGTH = UnsafeApi.pageSize();

    private static final boolean CAN_MAP = Linux.unavailableReason().isEmpty();

    /** A 32-bit process has no room for a tail. */
    private static final long TAIL_LENGTH = UnsafeApi.addressSize() == Long.BYTES ? 1L << 31 : 0;

    private static final long MIN_REGION_LENGTH = CAN_MAP ? 1L << 30 : 64 << 20;
    private static final AddressSpace VIEWS = new AddressSpace(false);
    private static final AddressSpace BUILDERS = new AddressSpace(true);

    /** Of all its regions, without their tails. */
    private final AtomicLong totalLength = new AtomicLong();

    private final FreeRanges free = new FreeRanges();
    private final boolean isWritable;

    private AddressSpace(boolean isWritable) {
        this.isWritable = isWritable;
    }

    static AddressSpace of(Exposure exposure) {
        return exposure == Exposure.BUILDERS ? BUILDERS : VIEWS;
    }

    static long wholePages(long length) {
        return BitUtil.align(length, (long) PAGE_LENGTH);
    }

    /** Where a range of this length should start, in a file as here. */
    static long alignmentOf(long length) {
        return length >= Pages.HUGE_LENGTH ? Pages.HUGE_LENGTH : PAGE_LENGTH;
    }

    /** Whole pages for the caller to map something at. Throws {@link OutOfMemoryError} if there are no addresses. */
    long take(long length) {
        while (true) {
            long seen = totalLength.get();
            long address = free.take(length, alignmentOf(length));
            if (address != FreeRanges.NONE) {
                return address;
            }
            addRegion(seen, length + Pages.HUGE_LENGTH);
        }
    }

    /** As {@link #take}, with private memory there. */
    long takePrivate(long length) {
        long address = take(length);
        if (CAN_MAP && !Pages.replaceWithPrivate(address, length)) {
            give(address, length);
            throw new OutOfMemoryError("The kernel has no room for " + length + " bytes of samples");
        }
        return address;
    }

    /** Drops what is mapped in a range. Returns false if the process has too many mappings for that, and so keeps it. */
    boolean give(long address, long length) {
        boolean isCleared = clear(address, length);
        if (isCleared) {
            free.give(address, length);
        }
        return isCleared;
    }

    private boolean clear(long address, long length) {
        return !CAN_MAP
                || (isWritable ? Pages.replaceWithSink(address, length) : Pages.replaceWithZeros(address, length));
    }

    /** Each region doubles the space, so there are few tails. Of threads that race, one adds its region. */
    private void addRegion(long total, long minLength) {
        long length = Math.max(Math.max(minLength, total), MIN_REGION_LENGTH);
        long start = reserve(length + TAIL_LENGTH);
        if (totalLength.compareAndSet(total, total + length)) {
            free.give(start, length);
        } else if (CAN_MAP) {
            Pages.unmap(start, length + TAIL_LENGTH);
        } else {
            UnsafeApi.freeMemory(start);
        }
    }

    private long reserve(long length) {
        if (!CAN_MAP) {
            return UnsafeApi.allocateMemory(length);
        }
        long start = Pages.reserve(length);
        if (start >= 0 && isWritable && !clear(start, length)) {
            Pages.unmap(start, length);
            start = -Errno.ENOMEM;
        }
        if (start < 0) {
            throw new OutOfMemoryError("Cannot reserve %d MiB of addresses for samples: %s. See ulimit -v"
                    .formatted(length >> 20, Errno.describe((int) -start)));
        }
        return start;
    }
}
