package dev.gyre.internal.shm.file;

import dev.gyre.Guid;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.runtime.Parking;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The names of writers', metrics and wake-up files. One goes when its owner closes, its JVM exits, or another finds it dead. */
final class Names {
    private static final String METRICS = ".metrics";
    private static final Pattern NAME = Pattern.compile("gyre-[0-9a-f]{32}(\\.metrics|\\.wake)?");
    private static final Set<Path> OWNED = ConcurrentHashMap.newKeySet();
    private static final int MAX_LOCK_TRIES = 1000;
    private static final long LOCK_RETRY_NS = 1_000_000;
    private static volatile boolean isExiting;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(Names::removeAll, "gyre-exit"));
        } catch (IllegalStateException exitingAlready) {
            isExiting = true;
        }
    }

    private Names() {}

    static Path of(Path directory, Guid writer) {
        HexFormat hex = HexFormat.of();
        return directory.resolve("gyre-" + hex.toHexDigits(writer.high()) + hex.toHexDigits(writer.low()));
    }

    static Path ofMetrics(Path directory, Guid participant) {
        return directory.resolve(of(directory, participant).getFileName() + METRICS);
    }

    static Path ofWakeups(Path directory, Guid participant) {
        return directory.resolve(of(directory, participant).getFileName() + ".wake");
    }

    static boolean isOfMetrics(Path path) {
        return NAME.matcher(path.getFileName().toString()).matches()
                && path.toString().endsWith(METRICS);
    }

    /** Creates a file and locks it. A sweep may find it between the two, and then it is made again. */
    static synchronized SharedFile create(Path path) throws SharedFile.Failure, IOException {
        if (isExiting) {
            throw new IOException("the JVM is exiting");
        }
        while (true) {
            SharedFile file = SharedFile.create(path);
            try {
                OWNED.add(path);
                lock(file);
                if (Files.exists(path)) {
                    return file;
                }
            } catch (SharedFile.Failure | IOException | RuntimeException | Error e) {
                file.close();
                remove(path);
                throw e;
            }
            file.close();
        }
    }

    static void remove(Path path) {
        if (OWNED.remove(path)) {
            delete(path);
        }
    }

    static void sweep(Path directory) {
        // Files.list would load a dozen more classes into every start.
        String[] names = directory.toFile().list();
        if (names == null) {
            Log.debug("Cannot sweep " + directory);
            return;
        }
        for (String name : names) {
            if (NAME.matcher(name).matches()) {
                Path path = directory.resolve(name);
                if (!OWNED.contains(path) && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
                    deleteIfDead(path);
                }
            }
        }
    }

    /** A sweep that has the lock is about to delete the name, so the name must not pass to a new file before that. */
    private static void lock(SharedFile file) throws SharedFile.Failure, IOException {
        for (int tries = 0; !file.tryLock(FileHeader.WRITER_LOCK, true); tries++) {
            if (tries == MAX_LOCK_TRIES) {
                throw new IOException("a process that is stopped has locked its new file");
            }
            Parking.uninterruptibly(LOCK_RETRY_NS);
        }
    }

    private static void deleteIfDead(Path path) {
        try (SharedFile file = SharedFile.open(path)) {
            // The name may have passed to a new file since the open: see create().
            if (file.tryLock(FileHeader.WRITER_LOCK, true) && Files.isSameFile(path, file.descriptor())) {
                delete(path);
            }
        } catch (SharedFile.Failure | IOException e) {
            Log.debug("Not sweeping a file that is another user's, or gone: " + e.getMessage());
        }
    }

    private static synchronized void removeAll() {
        isExiting = true;
        OWNED.forEach(Names::remove);
    }

    private static void delete(Path path) {
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            Log.debug("Cannot delete " + path + ": " + e);
        }
    }
}
