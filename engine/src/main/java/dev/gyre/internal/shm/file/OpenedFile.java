package dev.gyre.internal.shm.file;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.shm.ring.PeerFile;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.shm.ring.SharedMemory;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Another writer's file. It is read through windows that each begin at its start and reach twice as far as it then did,
 * so a file that grows needs few of them, and what is being read through an older one stays where it is.
 */
final class OpenedFile implements PeerFile {
    private static final int MAX_WINDOWS = Long.SIZE;
    private static final long MIN_WINDOW_LENGTH = 1 << 20;

    private final long[] windowAddresses = new long[MAX_WINDOWS];
    private final long[] windowLengths = new long[MAX_WINDOWS];
    private final DescriptorBudget descriptors;
    private final Counters problems;
    private final SharedFile file;
    private final long ringAddress;
    private int windows;

    /** How much the file is known to have. It never shrinks. */
    private long length;

    /** If it throws, the file is still the caller's to close. */
    OpenedFile(SharedFile file, long ringPosition, int ringLength, DescriptorBudget descriptors, Counters problems)
            throws SharedFile.Failure, SharedMemory.Refusal {
        this.file = file;
        this.descriptors = descriptors;
        this.problems = problems;
        measure();
        if (length < FileHeader.LENGTH
                || !FileHeader.isOfThisLayout(new UnsafeBuffer(windowAddresses[0], FileHeader.LENGTH))) {
            throw new SharedMemory.Refusal(DataPath.UDP_OTHER_VERSION);
        }
        if (ringPosition < FileHeader.LENGTH
                || ringPosition + ringLength > length
                || !file.tryLock(ringPosition, false)) {
            throw new SharedMemory.Refusal(DataPath.UDP_UNAVAILABLE);
        }
        ringAddress = file.map(ringPosition, ringLength, true);
        if (!descriptors.tryHold(file)) {
            throw new SharedMemory.Refusal(DataPath.UDP_NO_DESCRIPTORS);
        }
    }

    @Override
    public long ringAddress() {
        return ringAddress;
    }

    @Override
    public long address(long position, int wanted) {
        long end = position + wanted;
        if (end > length && !hasGrownTo(end)) {
            return OUT_OF_BOUNDS;
        }
        int window = 0;
        while (end > windowLengths[window]) {
            window++;
        }
        return windowAddresses[window] + position;
    }

    @Override
    public boolean isWriterGone() {
        return file.isUnlocked(FileHeader.WRITER_LOCK);
    }

    @Override
    public void close() {
        descriptors.release();
        file.close();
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
        if (windows == 0 || size > windowLengths[windows - 1]) {
            windowLengths[windows] = Math.max(2 * size, MIN_WINDOW_LENGTH);
            windowAddresses[windows] = file.map(0, windowLengths[windows], false);
            windows++;
        }
        length = size;
    }
}
