package dev.gyre.internal.pool;

import org.agrona.BitUtil;
import org.agrona.UnsafeApi;

/** Memory from the C library, for a pool whose slots the application never sees. */
enum MallocSource implements SegmentSource {
    INSTANCE;

    /** The address of the allocation is kept just before the segment. */
    @Override
    public Segment allocate(long length, Exposure exposure) {
        long allocation = UnsafeApi.allocateMemory(length + BitUtil.CACHE_LINE_LENGTH);
        long address = BitUtil.align(allocation + Long.BYTES, BitUtil.CACHE_LINE_LENGTH);
        UnsafeApi.putLong(address - Long.BYTES, allocation);
        return new Segment(address, Segment.PRIVATE);
    }

    @Override
    public void release(Segment segment, long length, Exposure exposure) {
        UnsafeApi.freeMemory(UnsafeApi.getLong(segment.address() - Long.BYTES));
    }
}
