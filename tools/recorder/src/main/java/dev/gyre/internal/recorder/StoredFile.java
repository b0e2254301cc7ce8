package dev.gyre.internal.recorder;

import dev.gyre.internal.recorder.decompression.Decompressor;
import dev.gyre.internal.recorder.mcap.AuxiliaryRecords;
import dev.gyre.internal.recorder.mcap.BagFile;
import dev.gyre.internal.recorder.mcap.Contents;
import dev.gyre.internal.recorder.mcap.Failures;
import dev.gyre.internal.recorder.mcap.JvmOptions;
import dev.gyre.internal.recorder.mcap.MessageReader;
import dev.gyre.internal.recorder.mcap.Query;
import dev.gyre.internal.recorder.sqlite.SqliteFile;
import dev.gyre.recorder.BagException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * One file of a bag. Its first bytes tell its format, whatever its name is.
 *
 * @param isCompressed whole, so that it is unpacked each time that it is read
 */
record StoredFile(Path path, long size, boolean isCompressed, BagFile contents, Optional<BagException> damage) {
    private static final String MCAP_MAGIC = "\u0089MCAP0\r\n";
    private static final String SQLITE_MAGIC = "SQLite format 3";
    private static final String ROS1_MAGIC = "#ROSBAG V";

    static StoredFile open(Path path) {
        JvmOptions.checkForReading();
        boolean isCompressed = Decompressor.isZstd(new UnsafeBuffer(head(path)));
        long size = path.toFile().length();
        if (!isCompressed) {
            BagFile contents = read(path, path);
            return new StoredFile(path, size, false, contents, contents.damage());
        }
        try (var copy = UnpackedCopy.of(path)) {
            try {
                BagFile contents = read(Path.of(path + " (unpacked)"), copy.path());
                // Counting later would take another copy.
                contents.channels().keySet().forEach(contents::messageCount);
                if (contents.messages().count() > 0 || copy.damage().isEmpty()) {
                    return new StoredFile(
                            path, size, true, contents, copy.damage().or(contents::damage));
                }
            } catch (BagException e) {
                throw copy.damage().orElse(e);
            }
            throw copy.damage().orElseThrow();
        }
    }

    /** A recorder that dies just after a split leaves the new file empty, or holding the zeros that reserve its room. */
    static boolean isUnbegun(Path path) {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (InputStream in = new BufferedInputStream(Files.newInputStream(path))) {
            int first;
            do {
                first = in.read();
            } while (first == 0);
            return first < 0;
        } catch (IOException e) {
            throw Failures.cannot("read", path, e);
        }
    }

    MessageReader read(Query query) {
        return openBytes(bytes -> contents.read(bytes, query));
    }

    /** Only MCAP has them. */
    Optional<AuxiliaryRecords> auxiliaryRecords() {
        return contents instanceof Contents mcap
                ? Optional.of(openBytes(bytes -> new AuxiliaryRecords(mcap, bytes)))
                : Optional.empty();
    }

    private <T> T openBytes(Function<Path, T> opener) {
        if (!isCompressed) {
            return opener.apply(path);
        }
        try (var copy = UnpackedCopy.of(path)) {
            return opener.apply(copy.path());
        }
    }

    private static BagFile read(Path path, Path bytes) {
        String head = new String(head(bytes), StandardCharsets.ISO_8859_1);
        if (head.startsWith(MCAP_MAGIC)) {
            return Contents.read(path, bytes);
        }
        if (head.startsWith(SQLITE_MAGIC)) {
            return SqliteFile.open(path, bytes);
        }
        if (head.startsWith(ROS1_MAGIC)) {
            throw new BagException(path + " is a ROS 1 bag, whose messages are not CDR: convert it to ROS 2's first");
        }
        throw new BagException("%s is not an MCAP file or an SQLite bag: %s"
                .formatted(path, head.isEmpty() ? "it is empty" : "it lacks the magic at byte 0"));
    }

    private static byte[] head(Path file) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IOException("it is not a regular file");
            }
            try (InputStream in = Files.newInputStream(file)) {
                return in.readNBytes(SQLITE_MAGIC.length());
            }
        } catch (IOException e) {
            throw Failures.cannot("read", file, e);
        }
    }
}
