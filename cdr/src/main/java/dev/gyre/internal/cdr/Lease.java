package dev.gyre.internal.cdr;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** The time during which a sample's memory may be touched. Its end cuts off all that was handed out. */
final class Lease {
    private boolean active;
    private @Nullable Window lastOpened;
    private @Nullable Arena arena;

    void begin() {
        end();
        active = true;
    }

    /** Throws {@link SegmentInUseException}, having ended all the same, if a segment cannot be cut off yet. */
    void end() {
        active = false;
        for (Window window = lastOpened; window != null; window = window.previous) {
            window.buffer.wrap(0L, 0);
            window.open = false;
        }
        lastOpened = null;
        if (arena != null) {
            Arena closing = arena;
            arena = null;
            if (!SegmentInUseException.tryClose(closing)) {
                throw new SegmentInUseException(closing);
            }
        }
    }

    void check() {
        if (!active) {
            throw new IllegalStateException("the view is not bound to a sample: use it only while the sample is held");
        }
    }

    /** A segment over the same memory as a buffer. The arena is shared because any thread may end the lease. */
    @SuppressWarnings("restricted")
    MemorySegment segmentOf(DirectBuffer buffer) {
        byte[] array = buffer.byteArray();
        if (array != null) {
            return MemorySegment.ofArray(array).asSlice(buffer.wrapAdjustment(), buffer.capacity());
        }
        if (arena == null) {
            arena = Arena.ofShared();
        }
        return MemorySegment.ofAddress(buffer.addressOffset()).reinterpret(buffer.capacity(), arena, null);
    }

    /** A reusable buffer for the application, which is emptied when the lease ends. */
    final class Window {
        private final UnsafeBuffer buffer = new UnsafeBuffer(0, 0);
        private @Nullable Window previous;
        private boolean open;

        UnsafeBuffer onto(DirectBuffer memory, int offset, int length) {
            buffer.wrap(memory, length == 0 ? 0 : offset, length);
            if (!open) {
                open = true;
                previous = lastOpened;
                lastOpened = this;
            }
            return buffer;
        }
    }
}
