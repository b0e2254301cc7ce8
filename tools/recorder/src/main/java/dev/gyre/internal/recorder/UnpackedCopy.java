package dev.gyre.internal.recorder;

import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.recorder.BagException;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A temporary copy of a file that was compressed whole, since both formats are read out of order. */
final class UnpackedCopy implements AutoCloseable {
    private static final int BLOCK_LENGTH = 128 << 10;

    // Only a file of next to nothing but zeros expands by more. It would fill the disk.
    private static final long FREE_EXPANSION = 256 << 20;
    private static final long MAX_RATIO = 1000;

    private final Path path;
    private final Thread deleter;
    private @Nullable BagException damage;

    private UnpackedCopy(Path path) {
        this.path = path;
        deleter = new Thread(this::delete, "gyre-unpacked-copy");
    }

    /** What precedes any damage is unpacked. */
    static UnpackedCopy of(Path file) {
        UnpackedCopy copy;
        try {
            copy = new UnpackedCopy(Files.createTempFile("gyre-bag", null));
        } catch (IOException e) {
            throw cannotUnpack(file, e);
        }
        try {
            Runtime.getRuntime().addShutdownHook(copy.deleter);
        } catch (IllegalStateException _) {
            // The JVM is ending already, and only the close deletes the copy.
        }
        try {
            copy.unpack(file);
            return copy;
        } catch (RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    Path path() {
        return path;
    }

    Optional<BagException> damage() {
        return Optional.ofNullable(damage);
    }

    /** Whoever has the copy open can go on reading it. */
    @Override
    public void close() {
        try {
            if (delete()) {
                Runtime.getRuntime().removeShutdownHook(deleter);
            }
        } catch (IllegalStateException _) {
            // The JVM is ending.
        }
    }

    private boolean delete() {
        return path.toFile().delete();
    }

    private void unpack(Path file) {
        try (var stored = new FileInputStream(file.toFile()) {
                    long consumed;

                    @Override
                    public int read(byte[] bytes, int from, int length) throws IOException {
                        int count = super.read(bytes, from, length);
                        consumed += Math.max(count, 0);
                        return count;
                    }
                };
                InputStream in = new ZstdInputStream(stored);
                OutputStream out = new FileOutputStream(path.toFile())) {
            byte[] block = new byte[BLOCK_LENGTH];
            for (long written = 0; ; ) {
                int length;
                try {
                    length = in.read(block);
                } catch (IOException | RuntimeException e) {
                    damage = new BagException(
                            "%s is damaged or cut short by byte %d: it is not valid zstd: %s"
                                    .formatted(file, stored.consumed, e.getMessage()),
                            e);
                    return;
                }
                if (length < 0) {
                    return;
                }
                written += length;
                if (written > FREE_EXPANSION + MAX_RATIO * stored.consumed) {
                    throw new BagException(
                            ("cannot read %s: by byte %d it expands past the limit of %d MiB plus %d times"
                                            + " its size; if you trust it, unpack it with 'zstd -d'")
                                    .formatted(file, stored.consumed, FREE_EXPANSION >> 20, MAX_RATIO));
                }
                out.write(block, 0, length);
            }
        } catch (IOException e) {
            throw cannotUnpack(file, e);
        }
    }

    private static BagException cannotUnpack(Path file, IOException e) {
        return Failures.cannot("unpack %s into".formatted(file), Path.of(System.getProperty("java.io.tmpdir")), e);
    }
}
