package dev.gyre.testing;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.internal.pool.Exposure;
import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.shm.ring.PeerFile;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.shm.ring.SharingOffer;
import dev.gyre.internal.shm.ring.WriterFile;
import java.util.concurrent.atomic.AtomicLong;

/** Real shared memory, of which a test overrides a part. */
public class WrappedMemory implements SharedMemory {
    private final SharedMemory real;

    public WrappedMemory(SharedMemory real) {
        this.real = real;
    }

    /** Asked before each segment or ring is added to a writer's file. */
    protected boolean hasSpace() {
        return true;
    }

    /** The size of the file system, as if each writer had it to itself. */
    protected long capacityBytes() {
        return Long.MAX_VALUE;
    }

    protected void onRing(Segment ring) {}

    @Override
    public SharingOffer offer() {
        return real.offer();
    }

    @Override
    public WriterFile create(Guid writer) {
        return new WrappedFile(real.create(writer));
    }

    @Override
    public PeerFile open(Guid writer, long ringPosition, int ringLength) throws Refusal {
        return real.open(writer, ringPosition, ringLength);
    }

    @Override
    public void sweep() {
        real.sweep();
    }

    private final class WrappedFile implements WriterFile {
        private final AtomicLong usedBytes = new AtomicLong();
        private final WriterFile file;

        WrappedFile(WriterFile file) {
            this.file = file;
        }

        @Override
        public Segment allocate(long length, Exposure exposure) {
            Segment segment = hasSpace() && length <= availableBytes() ? file.allocate(length, exposure) : null;
            usedBytes.addAndGet(segment == null ? 0 : length);
            return segment;
        }

        @Override
        public void release(Segment segment, long length, Exposure exposure) {
            usedBytes.addAndGet(-length);
            file.release(segment, length, exposure);
        }

        @Override
        public void forfeit(Segment segment, long length, Exposure exposure) {
            file.forfeit(segment, length, exposure);
        }

        @Override
        public long availableBytes() {
            return Math.clamp(capacityBytes() - usedBytes.get(), 0, file.availableBytes());
        }

        @Override
        public Segment acquireRing(int length) {
            if (!hasSpace() || length > availableBytes()) {
                return null;
            }
            Segment ring = file.acquireRing(length);
            onRing(ring);
            return ring;
        }

        @Override
        public DataPath fallback() {
            return DataPath.UDP_NO_SPACE;
        }

        @Override
        public void releaseRing(Segment ring, int length) {
            file.releaseRing(ring, length);
        }

        @Override
        public boolean isDeserted(Segment ring) {
            return file.isDeserted(ring);
        }

        @Override
        public long newToken() {
            return file.newToken();
        }

        @Override
        public void unlink() {
            file.unlink();
        }

        @Override
        public void close() {
            file.close();
        }
    }
}
