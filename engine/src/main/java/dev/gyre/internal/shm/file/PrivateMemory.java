package dev.gyre.internal.shm.file;

import dev.gyre.internal.pool.Exposure;
import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.pool.SegmentSource;

/** Memory for samples that no other process sees. Like a writer's file, it lies in the {@link AddressSpace}. */
public enum PrivateMemory implements SegmentSource {
    SOURCE;

    @Override
    public Segment allocate(long length, Exposure exposure) {
        return new Segment(AddressSpace.of(exposure).takePrivate(AddressSpace.wholePages(length)), Segment.PRIVATE);
    }

    @Override
    public void release(Segment segment, long length, Exposure exposure) {
        AddressSpace.of(exposure).give(segment.address(), AddressSpace.wholePages(length));
    }
}
