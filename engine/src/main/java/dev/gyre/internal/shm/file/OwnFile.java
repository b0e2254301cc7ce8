package dev.gyre.internal.shm.file;

import dev.gyre.DataPath;
import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.pool.Segment;
import dev.gyre.internal.shm.ring.RingLayout;
import dev.gyre.internal.shm.ring.WriterFile;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/** A writer's file. It only grows, and has every page from then on, so no access to it can fault. */
final class OwnFile implements WriterFile {
    private static final SecureRandom TOKENS = new SecureRandom();
    private static final int ALIGNMENT = 2 * BitUtil.CACHE_LINE_LENGTH;

    private final Map<Integer, Queue<Segment>> spareRings = new HashMap<>();
    private final Path path;
    private final DescriptorBudget descriptors;
    private final Consumer<String> warnings;
    private volatile @Nullable SharedFile file;
    private volatile DataPath fallback = DataPath.UDP_UNAVAILABLE;
    private boolean holdsDescriptor;
    private long length;
    private long lastToken = TOKENS.nextLong() >>> 2;

    /** If the file cannot be made, every allocation fails. */
    OwnFile(Path path, Access access, DescriptorBudget descriptors, Consumer<String> warnings) {
        this.path = path;
        this.descriptors = descriptors;
        this.warnings = warnings;
        try {
            SharedFile created = Names.create(path);
            file = created;
            holdsDescriptor = descriptors.tryHold(created);
            if (holdsDescriptor) {
                access.grant(created);
                FileHeader.write(extend(created, FileHeader.LENGTH).address());
            } else {
                close();
                fallBack(
                        DataPath.UDP_NO_DESCRIPTORS, "the file descriptors that are left are kept for the application");
            }
        } catch (SharedFile.Failure | IOException e) {
            close();
            onFailure(e);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    @Override
    public synchronized @Nullable Segment allocate(long wanted) {
        try {
            return file == null ? null : extend(file, wanted);
        } catch (SharedFile.Failure | IOException e) {
            onFailure(e);
            return null;
        }
    }

    @Override
    public DataPath fallback() {
        return fallback;
    }

    @Override
    public @Nullable Segment acquireRing(int ringLength) {
        Segment spare = spares(ringLength).poll();
        return spare == null ? allocate(ringLength) : spare;
    }

    @Override
    public void releaseRing(Segment ring, int ringLength) {
        spares(ringLength).add(ring);
    }

    @Override
    public boolean isDeserted(Segment ring) {
        SharedFile open = file;
        return open != null && open.isUnlocked(ring.filePosition());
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
    public synchronized void close() {
        unlink();

        if (file != null) {
            file.close();
            file = null;
        }
        if (holdsDescriptor) {
            holdsDescriptor = false;
            descriptors.release();
        }
    }

    private Queue<Segment> spares(int ringLength) {
        return spareRings.computeIfAbsent(ringLength, _ -> new ArrayDeque<>());
    }

    private Segment extend(SharedFile open, long wanted) throws SharedFile.Failure, IOException {
        long added = BitUtil.align(wanted, ALIGNMENT);
        if (length + added > RingLayout.MAX_FILE_LENGTH) {
            throw new IOException(path + " is as long as it can be");
        }
        open.reserve(length, added);
        var segment = new Segment(open.map(length, added, true), length);
        length += added;
        return segment;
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
