package dev.gyre.internal.recorder.mcap;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.CRC32;
import net.openhft.chronicle.bytes.MappedBytesStore;
import net.openhft.chronicle.bytes.MappedFile;
import net.openhft.chronicle.bytes.SyncMode;
import net.openhft.chronicle.core.Jvm;
import net.openhft.chronicle.core.io.ReferenceOwner;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A file that is being written, of which two windows are mapped at a time. Callers keep within the file's length. */
final class MappedWindows implements AutoCloseable {
    static final int WINDOW_LENGTH = 32 << 20;

    /** The property that names the file from which Chronicle loads system properties when it starts. */
    private static final String PROPERTIES_FILE = "system.properties";

    static {
        startChronicle();
    }

    private record Window(long start, MappedBytesStore store, ByteBuffer bytes, UnsafeBuffer buffer) {}

    private final @Nullable Window[] windows = new Window[2];
    private final Path path;
    private final ReferenceOwner owner;
    private final MappedFile file;

    MappedWindows(Path path) throws IOException {
        this.path = path;
        owner = ReferenceOwner.temporary("gyre-recorder");
        file = MappedFile.of(path.toFile(), WINDOW_LENGTH, 0, false);
        file.syncMode(SyncMode.NONE);
    }

    /**
     * Chronicle would copy a {@code system.properties} from the working directory, its parent or the class path into the
     * application's properties. It has no switch for that, so it is shown an empty file while it starts.
     */
    private static void startChronicle() {
        String before = System.setProperty(
                PROPERTIES_FILE, ProcessBuilder.Redirect.DISCARD.file().getPath());
        try {
            Jvm.init();
        } finally {
            if (before == null) {
                System.clearProperty(PROPERTIES_FILE);
            } else {
                System.setProperty(PROPERTIES_FILE, before);
            }
        }
    }

    RandomAccessFile file() {
        return file.raf();
    }

    void put(long position, DirectBuffer source, int offset, int length) {
        for (int done = 0, step; done < length; done += step) {
            step = stepAt(position + done, length - done);
            windowAt(position + done).buffer.putBytes(indexOf(position + done), source, offset + done, step);
        }
    }

    void update(CRC32 crc, long from, long to) {
        for (long position = from; position < to; ) {
            int step = stepAt(position, to - position);
            int index = indexOf(position);
            ByteBuffer bytes = windowAt(position).bytes;
            crc.update(bytes.limit(index + step).position(index));
            bytes.clear();
            position += step;
        }
    }

    @Override
    public void close() {
        for (int slot = 0; slot < windows.length; slot++) {
            unmap(slot);
        }
        file.releaseLast();
    }

    private Window windowAt(long position) {
        long start = position - indexOf(position);
        int slot = (int) (start / WINDOW_LENGTH % windows.length);
        Window window = windows[slot];
        if (window == null || window.start != start) {
            unmap(slot);
            window = map(start);
            windows[slot] = window;
        }
        return window;
    }

    @SuppressWarnings("restricted")
    private Window map(long start) {
        try {
            MappedBytesStore store = file.acquireByteStore(owner, start);
            ByteBuffer bytes = MemorySegment.ofAddress(store.addressForRead(start))
                    .reinterpret(WINDOW_LENGTH)
                    .asByteBuffer();
            return new Window(start, store, bytes, new UnsafeBuffer(bytes));
        } catch (IOException e) {
            throw Failures.cannot("map", path, e);
        }
    }

    private void unmap(int slot) {
        Window window = windows[slot];
        if (window != null) {
            windows[slot] = null;
            window.store.release(owner);
        }
    }

    private static int indexOf(long position) {
        return (int) (position % WINDOW_LENGTH);
    }

    private static int stepAt(long position, long remaining) {
        return (int) Math.min(remaining, WINDOW_LENGTH - indexOf(position));
    }
}
