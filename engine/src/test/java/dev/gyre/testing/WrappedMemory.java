package dev.gyre.testing;

import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.internal.pool.Exposure;
import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.shm.ring.PeerFile;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.shm.ring.SharingOffer;
import dev.gyre.internal.shm.ring.WriterFile;

/** Real shared memory, of which a test overrides a part. */
public class WrappedMemory implements SharedMemory {
    private final SharedMemory real;

    public WrappedMemory(SharedMemory real) {
        this.real = real;
    }

    /** Asked before each segment or ring is added to a writer's file, and when the writer asks whether it could be. */
    protected boolean hasSpace() {
        return true;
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
        private final WriterFile file;

        WrappedFile(WriterFile file) {
            this.file = file;
        }

        @Override
        public Segment allocate(long length, Exposure exposure) {
            return WrappedMemory.this.hasSpace() ? file.allocate(length, exposure) : null;
        }

        @Override
        public void release(Segment segment, long length, Exposure exposure) {
            file.release(segment, length, exposure);
        }

        @Override
        public void forfeit(Segment segment, long length, Exposure exposure) {
            file.forfeit(segment, length, exposure);
        }

        @Override
        public boolean hasSpace(long length) {
            return WrappedMemory.this.hasSpace() && file.hasSpace(length);
        }

        @Override
        public Segment acquireRing(int length) {
            if (!WrappedMemory.this.hasSpace()) {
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
