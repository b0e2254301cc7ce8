package dev.gyre.internal.shm.file;

import static dev.gyre.internal.shm.file.AddressSpace.PAGE_LENGTH;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.pool.Exposure;
import dev.gyre.internal.shm.ring.PeerFile;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.shm.ring.SharedMemory;
import java.util.ArrayList;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Another writer's file. It is read through windows that each begin at its start and have room for twice its length, so
 * a file that grows needs few of them, and what is being read through an older one stays where it is. Past the file's
 * end a window has zeros, since a read of the file there would fault.
 */
final class OpenedFile implements PeerFile {
    private static final long MIN_WINDOW_LENGTH = 256 << 10;
    private static final AddressSpace SPACE = AddressSpace.of(Exposure.VIEWS);

    private record Range(long address, long length) {}

    /** The ring's pages, and the windows. */
    private final List<Range> ranges = new ArrayList<>(2);

    private final DescriptorBudget descriptors;
    private final Counters problems;
    private final SharedFile file;
    private final long ringAddress;
    private long windowAddress;
    private long windowLength;

    /** How much of the file the newest window has. The file never gets shorter. */
    private long length;

    /** If it throws, the file is still the caller's to close. */
    OpenedFile(SharedFile file, long ringPosition, int ringLength, DescriptorBudget descriptors, Counters problems)
            throws SharedFile.Failure, SharedMemory.Refusal {
        this.file = file;
        this.descriptors = descriptors;
        this.problems = problems;
        try {
            measure();
            if (length < FileHeader.LENGTH
                    || !FileHeader.isOfThisLayout(new UnsafeBuffer(windowAddress, FileHeader.LENGTH))) {
                throw new SharedMemory.Refusal(DataPath.UDP_OTHER_VERSION);
            }
            if (ringPosition < FileHeader.LENGTH
                    || ringPosition > length - ringLength
                    || !file.tryLock(ringPosition, false)) {
                throw new SharedMemory.Refusal(DataPath.UDP_UNAVAILABLE);
            }
            ringAddress = mapRing(ringPosition, ringLength);
            if (!descriptors.tryHold(file)) {
                throw new SharedMemory.Refusal(DataPath.UDP_NO_DESCRIPTORS);
            }
        } catch (SharedFile.Failure | SharedMemory.Refusal | RuntimeException | Error e) {
            unmap();
            throw e;
        }
    }

    @Override
    public long ringAddress() {
        return ringAddress;
    }

    @Override
    public long address(long position, int wanted) {
        long end = position + wanted;
        return end <= length || hasGrownTo(end) ? windowAddress + position : OUT_OF_BOUNDS;
    }

    @Override
    public boolean isWriterGone() {
        return file.isUnlocked(FileHeader.WRITER_LOCK);
    }

    @Override
    public void close() {
        try {
            unmap();
        } finally {
            descriptors.release();
            file.close();
        }
    }

    private boolean hasGrownTo(long end) {
        try {
            measure();
        } catch (SharedFile.Failure e) {
            Log.warning(problems, Counter.ERRORS, "A sample in shared memory is out of reach: " + e.getMessage());
        }
        return end <= length;
    }

    private void measure() throws SharedFile.Failure {
        long size = Math.min(file.size(), RingLayout.MAX_FILE_LENGTH);
        long mapped = AddressSpace.wholePages(length);
        long needed = AddressSpace.wholePages(size);
        if (needed > windowLength) {
            long room = Math.max(2 * needed, MIN_WINDOW_LENGTH);
            long address = keep(SPACE.take(room), room);
            file.mapAt(address, 0, needed, false);
            windowAddress = address;
            windowLength = room;
        } else if (needed > mapped) {
            file.mapAt(windowAddress + mapped, mapped, needed - mapped, false);
        }
        length = Math.max(length, size);
    }

    /**
     * An offer can come after its ring has been given back. A touch of that hole would fault if the file system were
     * full, so private zeros stand in for it, and their token is not the offer's.
     */
    private long mapRing(long position, int ringLength) throws SharedFile.Failure {
        long lead = position % PAGE_LENGTH;
        long pages = AddressSpace.wholePages(lead + ringLength);
        boolean isBlank = file.isBlank(position, ringLength);
        long address = keep(isBlank ? SPACE.takePrivate(pages) : SPACE.take(pages), pages);
        if (!isBlank) {
            file.mapAt(address, position - lead, pages, true);
        }
        return address + lead;
    }

    private long keep(long address, long rangeLength) {
        ranges.add(new Range(address, rangeLength));
        return address;
    }

    private void unmap() {
        for (int i = 0; i < ranges.size(); i++) {
            SPACE.give(ranges.get(i).address, ranges.get(i).length);
        }
    }
}
