package dev.gyre.internal.shm.file;

import static dev.gyre.internal.shm.file.AddressSpace.PAGE_LENGTH;

import dev.gyre.DataPath;
import dev.gyre.internal.linux.Entropy;
import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.pool.Exposure;
import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.shm.ring.WriterFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * A writer's file. A segment gets its pages before it is mapped, and is unmapped before it loses them, so no access can
 * fault. The holes that this leaves are filled before the file grows, and it never gets shorter. Its first page has
 * the header, and as many rings as fit. Nothing here takes a lock.
 */
final class OwnFile implements WriterFile {

    private static final int RING_ALIGNMENT = 2 * BitUtil.CACHE_LINE_LENGTH;

    private final FreeRanges freePages = new FreeRanges();
    private final FreeRanges freeInFirstPage = new FreeRanges();

    /** The rings that have pages of their own, and their lengths. */
    private final Map<Segment, Integer> rings = new ConcurrentHashMap<>();

    /** Null until there has been space for it. */
    private final AtomicReference<@Nullable Segment> firstPage = new AtomicReference<>();

    /** One for each call that is using the descriptor, and one until the close. */
    private final AtomicInteger users = new AtomicInteger(1);

    private final Path path;
    private final DescriptorBudget descriptors;
    private final Consumer<String> warnings;

    /** Null if it could not be made, and then every allocation fails. */
    private final @Nullable SharedFile file;

    private volatile DataPath fallback = DataPath.UDP_UNAVAILABLE;
    private long lastToken = Entropy.nextLong() >>> 2;

    OwnFile(Path path, Access access, DescriptorBudget descriptors, Consumer<String> warnings) {
        this.path = path;
        this.descriptors = descriptors;
        this.warnings = warnings;
        freeInFirstPage.give(FileHeader.LENGTH, PAGE_LENGTH - FileHeader.LENGTH);
        freePages.give(PAGE_LENGTH, RingLayout.MAX_FILE_LENGTH - PAGE_LENGTH);
        file = create(access);
        try {
            if (file != null) {
                firstPage(file);
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    @Override
    public @Nullable Segment allocate(long wanted, Exposure exposure) {
        if (file == null || !enter()) {
            return null;
        }
        try {
            return firstPage(file) == null ? null : addSegment(file, AddressSpace.wholePages(wanted), exposure);
        } finally {
            leave();
        }
    }

    @Override
    public void release(Segment segment, long length, Exposure exposure) {
        long pages = AddressSpace.wholePages(length);
        if (AddressSpace.of(exposure).give(segment.address(), pages) && file != null && enter()) {
            try {
                file.punchHole(segment.filePosition(), pages);
                freePages.give(segment.filePosition(), pages);
            } finally {
                leave();
            }
        }
    }

    @Override
    public void forfeit(Segment segment, long length, Exposure exposure) {
        AddressSpace.of(exposure).give(segment.address(), AddressSpace.wholePages(length));
    }

    @Override
    public long availableBytes() {
        if (file == null || !enter()) {
            return 0;
        }
        try {
            return file.availableBytes();
        } finally {
            leave();
        }
    }

    @Override
    public DataPath fallback() {
        return fallback;
    }

    @Override
    public @Nullable Segment acquireRing(int length) {
        if (file == null || !enter()) {
            return null;
        }
        try {
            Segment first = firstPage(file);
            if (first == null) {
                return null;
            }
            long position = freeInFirstPage.take(BitUtil.align(length, RING_ALIGNMENT), RING_ALIGNMENT);
            if (position != FreeRanges.NONE) {
                return new Segment(first.address() + position, position);
            }
            Segment ring = allocate(length, Exposure.VIEWS);
            if (ring != null) {
                rings.put(ring, length);
            }
            return ring;
        } finally {
            leave();
        }
    }

    @Override
    public void releaseRing(Segment ring, int length) {
        if (ring.filePosition() < PAGE_LENGTH) {
            freeInFirstPage.give(ring.filePosition(), BitUtil.align(length, RING_ALIGNMENT));
        } else if (rings.remove(ring) != null) {
            release(ring, length, Exposure.VIEWS);
        }
    }

    @Override
    public boolean isDeserted(Segment ring) {
        if (file == null || !enter()) {
            return false;
        }
        try {
            return file.isUnlocked(ring.filePosition());
        } finally {
            leave();
        }
    }

    @Override
    public long newToken() {
        return ++lastToken;
    }

    @Override
    public void unlink() {
        Names.remove(path);
    }

    @Override
    public void close() {
        unlink();
        leave();
    }

    private @Nullable SharedFile create(Access access) {
        SharedFile created = null;
        boolean isHeld = false;
        try {
            created = Names.create(path);
            access.grant(created);
            isHeld = descriptors.tryHold(created);
            if (!isHeld) {
                fallBack(
                        DataPath.UDP_NO_DESCRIPTORS, "the file descriptors that are left are kept for the application");
            }
        } catch (SharedFile.Failure | IOException e) {
            onFailure(e);
        } finally {
            if (!isHeld && created != null) {
                unlink();
                created.close();
            }
        }
        return isHeld ? created : null;
    }

    /** Threads that race here write the same header. */
    private @Nullable Segment firstPage(SharedFile open) {
        if (firstPage.get() == null) {
            Segment page = map(open, 0, PAGE_LENGTH, Exposure.VIEWS);
            if (page != null) {
                FileHeader.write(page.address());
                if (!firstPage.compareAndSet(null, page)) {
                    forfeit(page, PAGE_LENGTH, Exposure.VIEWS);
                }
            }
        }
        return firstPage.get();
    }

    private @Nullable Segment addSegment(SharedFile open, long length, Exposure exposure) {
        // Trying would fill the file system for a moment, and fail others that need little.
        long position = length > PAGE_LENGTH && open.availableBytes() < length
                ? FreeRanges.NONE
                : freePages.take(length, AddressSpace.alignmentOf(length));
        if (position == FreeRanges.NONE) {
            fallBack(DataPath.UDP_NO_SPACE, "cannot enlarge " + path + ": " + Errno.describe(Errno.ENOSPC));
            return null;
        }
        Segment segment = null;
        try {
            segment = map(open, position, length, exposure);
            return segment;
        } finally {
            if (segment == null) {
                open.punchHole(position, length);
                freePages.give(position, length);
            }
        }
    }

    private @Nullable Segment map(SharedFile open, long position, long length, Exposure exposure) {
        AddressSpace space = AddressSpace.of(exposure);
        long address = space.take(length);
        try {
            open.reserve(position, length);
            open.mapAt(address, position, length, true);
            return new Segment(address, position);
        } catch (SharedFile.Failure e) {
            space.give(address, length);
            onFailure(e);
            return null;
        }
    }

    private boolean enter() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    /** Readers may still be using their rings, which so keep their pages. */
    private void leave() {
        if (users.decrementAndGet() > 0 || file == null) {
            return;
        }
        try {
            for (Segment ring : List.copyOf(rings.keySet())) {
                Integer length = rings.remove(ring);
                if (length != null) {
                    forfeit(ring, length, Exposure.VIEWS);
                }
            }
            Segment first = firstPage.get();
            if (first != null) {
                forfeit(first, PAGE_LENGTH, Exposure.VIEWS);
            }
        } finally {
            descriptors.release();
            file.close();
        }
    }

    private void onFailure(Exception cause) {
        int errno = cause instanceof SharedFile.Failure failure ? failure.errno() : 0;
        DataPath reason = switch (errno) {
            case Errno.ENOSPC, Errno.EDQUOT, Errno.EFBIG, Errno.ENOMEM -> DataPath.UDP_NO_SPACE;
            case Errno.EMFILE, Errno.ENFILE -> DataPath.UDP_NO_DESCRIPTORS;
            default -> DataPath.UDP_UNAVAILABLE;
        };
        fallBack(reason, String.valueOf(cause.getMessage()));
    }

    private void fallBack(DataPath reason, String cause) {
        fallback = reason;
        warnings.accept("A writer has to use UDP on this host too: " + cause);
    }
}
