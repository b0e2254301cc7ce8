package dev.gyre.internal.linux;

import static dev.gyre.internal.linux.Pages.MAP_FIXED;
import static dev.gyre.internal.linux.Pages.MAP_SHARED;
import static dev.gyre.internal.linux.Pages.PROT_READ;
import static dev.gyre.internal.linux.Pages.PROT_WRITE;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.agrona.UnsafeApi;

/**
 * An open file that processes map and lock. Its locks are those of the open file description: unlike the JDK's, they
 * exclude other opens in the same process, and outlive the closing of those. The kernel drops them when it is closed or
 * its process dies, and not when that is only stopped. One thread at a time may call {@link #map}, and one may lock.
 */
public final class SharedFile implements AutoCloseable {
    /** A system call that failed. */
    public static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        private final int errno;

        private Failure(String action, Path path, int errno) {
            super("cannot %s %s: %s".formatted(action, path, Errno.describe(errno)));
            this.errno = errno;
        }

        public int errno() {
            return errno;
        }
    }

    private static final int AT_FDCWD = -100;
    private static final int O_RDWR = 02;
    private static final int O_CREAT = 0100;
    private static final int O_EXCL = 0200;
    private static final int O_NOFOLLOW = Linux.IS_X86_64 ? 0400000 : 0100000;
    private static final int O_CLOEXEC = 02000000;
    private static final int OWNER_ONLY = 0600;
    private static final int OWNER_AND_GROUP = 0660;
    private static final int SEEK_END = 2;
    private static final int FALLOC_FL_KEEP_SIZE = 1;
    private static final int FALLOC_FL_PUNCH_HOLE = 2;
    private static final int F_OFD_GETLK = 36;
    private static final int F_OFD_SETLK = 37;
    private static final short F_RDLCK = 0;
    private static final short F_WRLCK = 1;
    private static final short F_UNLCK = 2;

    // struct flock
    private static final int FLOCK_LENGTH = 32;
    private static final int L_TYPE = 0;
    private static final int L_START = 8;
    private static final int L_LEN = 16;

    // struct stat, which is longer on x86-64
    private static final int STAT_LENGTH = 144;
    private static final int ST_UID = Linux.IS_X86_64 ? 28 : 24;

    // struct statfs
    private static final int STATFS_LENGTH = 120;
    private static final int F_BSIZE = 8;
    private static final int F_BLOCKS = 16;
    private static final int F_BAVAIL = 32;

    private record Mapping(long address, long length) {
        void unmap() {
            Syscall.MUNMAP.call(address, length, 0);
        }
    }

    /** Its thread starts only when it is first needed. */
    private static final class Unmapper {
        static final Cleaner CLEANER = Cleaner.create();
    }

    private final List<Mapping> mappings = new ArrayList<>();
    private final int fd;
    private final long flock;
    private final long statfs;

    private SharedFile(Path path, int flags, String action) throws Failure {
        try (var name = Scratch.of(path.toString())) {
            fd = (int) Syscall.OPENAT.call(
                    AT_FDCWD, name.address(), flags | O_RDWR | O_NOFOLLOW | O_CLOEXEC, OWNER_ONLY, 0, 0);
        }
        if (fd < 0) {
            throw new Failure(action, path, -fd);
        }
        flock = UnsafeApi.allocateMemory(FLOCK_LENGTH + STATFS_LENGTH);
        statfs = flock + FLOCK_LENGTH;
    }

    /** Makes an empty file that only this user can open. */
    public static SharedFile create(Path path) throws Failure {
        return new SharedFile(path, O_CREAT | O_EXCL, "create");
    }

    public static SharedFile open(Path path) throws Failure {
        return new SharedFile(path, 0, "open");
    }

    /** A path to this very file, whatever has become of its name. */
    public Path descriptor() {
        return Path.of("/proc/self/fd/" + fd);
    }

    public int fd() {
        return fd;
    }

    /** The user id of its owner. */
    public int owner() throws Failure {
        try (var stat = Scratch.of(STAT_LENGTH)) {
            check(Syscall.FSTAT.call(fd, stat.address(), 0), "examine");
            return UnsafeApi.getInt(stat.address() + ST_UID);
        }
    }

    /** Lets its owner read and write it, whatever the umask is, and perhaps its group too. */
    public void permit(boolean includesGroup) throws Failure {
        check(Syscall.FCHMOD.call(fd, includesGroup ? OWNER_AND_GROUP : OWNER_ONLY, 0), "set the permissions of");
    }

    public long size() throws Failure {
        return check(Syscall.LSEEK.call(fd, 0, SEEK_END), "measure");
    }

    /** Gives a range its pages now, so that touching it can never fault. If that fails, it may have some of them. */
    public void reserve(long position, long length) throws Failure {
        check(fallocate(0, position, length), "enlarge");
    }

    /** Gives a range's pages back, where the file system can. Touching the range would then take them again. */
    public void punchHole(long position, long length) {
        fallocate(FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, position, length);
    }

    /** The bytes that its file system has left, or {@link Long#MAX_VALUE} if that has no limit. It allocates nothing. */
    public long availableBytes() {
        boolean isKnown =
                Syscall.FSTATFS.callAtLength(fd, statfs, 0, 0, 0, 0) == 0 && UnsafeApi.getLong(statfs + F_BLOCKS) > 0;
        return isKnown ? UnsafeApi.getLong(statfs + F_BAVAIL) * UnsafeApi.getLong(statfs + F_BSIZE) : Long.MAX_VALUE;
    }

    /** Whether a range has only zeros, as a hole does. Unlike a look through a mapping, this gives a hole no pages. */
    public boolean isBlank(long position, int length) throws Failure {
        try (var copy = Scratch.of(length + Long.BYTES)) {
            check(Syscall.PREAD64.call(fd, copy.address(), length, position, 0, 0), "read");
            long bits = 0;
            for (int i = 0; i < length; i += Long.BYTES) {
                bits |= UnsafeApi.getLong(copy.address() + i);
            }
            return bits == 0;
        }
    }

    /** Maps whole pages in place of what the caller has at an address. The mapping is the caller's to replace. */
    public void mapAt(long address, long position, long length, boolean isWritable) throws Failure {
        int protection = PROT_READ | (isWritable ? PROT_WRITE : 0);
        check(Syscall.MMAP.call(address, length, protection, MAP_SHARED | MAP_FIXED, fd, position), "map");
    }

    /** Maps a range until the close, and returns its address. What lies past the file's end must not be touched. */
    public long map(long position, long length, boolean isWritable) throws Failure {
        long lead = position % UnsafeApi.pageSize();
        int protection = PROT_READ | (isWritable ? PROT_WRITE : 0);
        long address = check(Syscall.MMAP.call(0, lead + length, protection, MAP_SHARED, fd, position - lead), "map");
        mappings.add(new Mapping(address, lead + length));
        return address + lead;
    }

    /** Locks one byte until the close, or returns false because another's lock is in the way. */
    public boolean tryLock(long position, boolean isExclusive) throws Failure {
        describeLock(isExclusive ? F_WRLCK : F_RDLCK, position);
        long result = Syscall.FCNTL.call(fd, F_OFD_SETLK, flock);
        return result != -Errno.EAGAIN && result != -Errno.EACCES && check(result, "lock") == 0;
    }

    /** Whether the kernel says that no other open of the file has a lock on a byte. It allocates nothing. */
    public boolean isUnlocked(long position) {
        describeLock(F_WRLCK, position);
        return Syscall.FCNTL.callBriefly(fd, F_OFD_GETLK, flock, 0, 0, 0) == 0
                && UnsafeApi.getShort(flock + L_TYPE) == F_UNLCK;
    }

    /** Call it once, when nothing that was mapped is in use. */
    @Override
    public void close() {
        mappings.forEach(Mapping::unmap);
        Syscall.CLOSE.call(fd, 0, 0);
        UnsafeApi.freeMemory(flock);
    }

    /**
     * Closes the file while other threads may still be storing to it. Private pages take the place of the file's in one
     * step, so its space and its locks are free at once, and those go when nothing can reach their user any more.
     */
    public void closeUnder(Object user) {
        for (Mapping mapping : mappings) {
            Pages.replaceWithPrivate(mapping.address, mapping.length);
            Unmapper.CLEANER.register(user, mapping::unmap);
        }
        mappings.clear();
        close();
    }

    /** A call holds the file's lock in the kernel, so it does a huge page at most, and lets other threads in between. */
    private long fallocate(int mode, long position, long length) {
        for (long done = 0; done < length; ) {
            long step = Math.min(length - done, Pages.HUGE_LENGTH);
            long result = Syscall.FALLOCATE.call(fd, mode, position + done, step, 0, 0);
            if (result == 0) {
                done += step;
            } else if (result != -Errno.EINTR) {
                return result;
            }
        }
        return 0;
    }

    private void describeLock(short type, long position) {
        UnsafeApi.setMemory(flock, FLOCK_LENGTH, (byte) 0);
        UnsafeApi.putShort(flock + L_TYPE, type);
        UnsafeApi.putLong(flock + L_START, position);
        UnsafeApi.putLong(flock + L_LEN, 1);
    }

    /** Only a failure needs it, and a process may have thousands of files open. */
    private Path path() {
        try {
            return Files.readSymbolicLink(descriptor());
        } catch (IOException _) {
            return descriptor();
        }
    }

    private long check(long result, String action) throws Failure {
        if (result < 0) {
            throw new Failure(action, path(), (int) -result);
        }
        return result;
    }
}
