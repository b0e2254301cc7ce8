package dev.gyre.internal.cdr;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import org.agrona.BufferUtil;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The time during which a sample's memory is bound, and may be touched. Its end cuts off all that was handed out. */
final class Lease {
    private final Memory memory;

    /** Whether a buffer was handed out since the lease began. */
    private boolean hasLent;

    /** All that were ever made. The chain only grows, so a thread that uses a view late cannot break it. */
    private @Nullable Window lastWindow;

    private @Nullable Arena arena;

    Lease(Memory memory) {
        this.memory = memory;
    }

    /**
     * Call it whenever the memory is unbound or is about to be rebound. Throws {@link SegmentInUseException}, having
     * ended all the same, if a segment cannot be cut off yet.
     */
    void end() {
        if (hasLent) {
            cutOff();
        }
    }

    private void cutOff() {
        hasLent = false;
        for (Window window = lastWindow; window != null; window = window.previous) {
            window.buffer.empty();
        }
        Arena closing = arena;
        if (closing != null) {
            arena = null;
            if (!SegmentInUseException.tryClose(closing)) {
                throw new SegmentInUseException(closing);
            }
        }
    }

    boolean isActive() {
        return memory.isBound();
    }

    void check() {
        if (!isActive()) {
            throw Memory.unbound();
        }
    }

    /** A segment over the same memory as a window. The arena is shared because any thread may end the lease. */
    @SuppressWarnings("restricted")
    MemorySegment segmentOf(DirectBuffer buffer) {
        byte[] array = buffer.byteArray();
        if (array != null) {
            return MemorySegment.ofArray(array).asSlice(buffer.wrapAdjustment(), buffer.capacity());
        }
        Arena scope = arena;
        if (scope == null) {
            scope = Arena.ofShared();
            arena = scope;
        }
        return MemorySegment.ofAddress(buffer.addressOffset()).reinterpret(buffer.capacity(), scope, null);
    }

    synchronized Window newWindow() {
        lastWindow = new Window(lastWindow);
        return lastWindow;
    }

    /**
     * A reusable buffer for the application, which is emptied when the lease ends. A buffer never moves between the heap
     * and native memory, nor within the heap, since a thread that reads it meanwhile could mix the two places.
     */
    final class Window {
        private final @Nullable Window previous;
        private LentBuffer buffer = new LentBuffer();

        private Window(@Nullable Window previous) {
            this.previous = previous;
        }

        LentBuffer onto(Memory bytes, int offset, int length) {
            hasLent = true;
            bytes.showIn(this, length == 0 ? 0 : offset, length);
            return buffer;
        }

        /** A quicker {@link #onto}, for native bytes that are known to be there and have no owner. */
        LentBuffer onto(long address, int length) {
            hasLent = true;
            LentBuffer current = buffer;
            if (current.tryPoint(address, length)) {
                return current;
            }
            showOffHeap(null, address, length);
            return buffer;
        }

        void truncate(int length) {
            buffer.truncate(length);
        }

        void showOffHeap(@Nullable ByteBuffer owner, long address, int length) {
            LentBuffer current = buffer;
            if (owner == null && current.tryPoint(address, length)) {
                return;
            }
            LentBuffer next = current.byteArray() == null && current.addressOffset() != 0 ? current : new LentBuffer();
            if (owner == null) {
                next.wrap(address, length);
            } else {
                next.wrap(owner, (int) (address - BufferUtil.address(owner)), length);
            }
            show(next);
        }

        @SuppressWarnings("ReferenceEquality")
        void showArray(byte[] array, int offset, int length) {
            LentBuffer current = buffer;
            boolean staysInPlace = current.byteArray() == array && current.wrapAdjustment() == offset;
            LentBuffer next = staysInPlace ? current : new LentBuffer();
            next.wrap(array, offset, length);
            show(next);
        }

        @SuppressWarnings("ReferenceEquality")
        private void show(LentBuffer next) {
            if (next != buffer) {
                buffer.empty();
                VarHandle.storeStoreFence();
                buffer = next;
            }
        }
    }
}
