package dev.gyre.internal.pool;

import dev.gyre.internal.runtime.VarHandles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * All of a pool's memory: a table of blocks, which any thread replaces by a compare-and-set. A slot's handle is its
 * block's place in the table, followed by its own place in the block.
 */
final class Blocks {
    private static final VarHandle TABLE = VarHandles.field(MethodHandles.lookup(), "table", Block[].class);
    private static final int INDEX_BITS = 8;

    static final int MAX_SLOTS = 1 << INDEX_BITS;

    /** What a stale handle finds. */
    private static final class Gone {
        static final Slot SLOT = new Slot(new SizeClass(new SlotPool(), SizeClass.BORROWING, 0, null), 0, 0, 0, 0);
    }

    private final @Nullable SegmentSource shared;
    private final SegmentSource own;

    /** One for each block, and one until the close. */
    private final AtomicInteger users = new AtomicInteger(1);

    /** The threads that are changing the file, for whom the kernel makes other such threads wait. */
    private final AtomicInteger inFile = new AtomicInteger();

    private volatile @Nullable Block[] table = {};

    Blocks(@Nullable SegmentSource shared, SegmentSource own) {
        this.shared = shared;
        this.own = own;
    }

    /** It has gaps, and must not be changed. */
    @Nullable
    Block[] table() {
        return table;
    }

    Slot slot(int handle) {
        @Nullable Block[] all = table;
        int number = handle >>> INDEX_BITS;
        Block block = number < all.length ? all[number] : null;
        if (block != null) {
            Slot[] slots = block.slots;
            int index = handle & (MAX_SLOTS - 1);
            if (index < slots.length) {
                return slots[index];
            }
        }
        return Gone.SLOT;
    }

    /** Of a slot that the caller has. */
    Block blockOf(Slot slot) {
        return Objects.requireNonNull(table[slot.handle >>> INDEX_BITS]);
    }

    static int stride(SizeClass sizeClass) {
        return BitUtil.align(sizeClass.capacity(), BitUtil.CACHE_LINE_LENGTH);
    }

    /** Makes a block, whose slots are the caller's. Null if the file has no space, or all memory is gone. */
    Slot @Nullable [] add(SizeClass sizeClass, int count) {
        int stride = stride(sizeClass);
        var block = new Block(sizeClass, (long) count * stride);
        if (!enter()) {
            return null;
        }
        Segment memory = null;
        try {
            int firstHandle = insert(block) << INDEX_BITS;
            memory = block.length == 0 ? new Segment(0, Segment.PRIVATE) : allocate(block);
            if (memory == null) {
                return null;
            }
            Slot[] slots = new Slot[count];
            for (int i = 0; i < count; i++) {
                Segment part = memory.at((long) i * stride);
                slots[i] =
                        new Slot(sizeClass, firstHandle + i, part.address(), part.filePosition(), sizeClass.capacity());
            }
            block.slots = slots;
            return slots;
        } finally {
            if (block.slots.length == 0) {
                remove(block, memory);
            }
        }
    }

    /** Takes a slot out of use for good. Its block goes with the last. */
    void retire(Slot slot, boolean isForfeited) {
        Block block = blockOf(slot);
        if (isForfeited) {
            block.isForfeited = true;
        }
        if (block.retireOne()) {
            remove(block);
        }
    }

    /** Gives back a block, none of whose slots another thread can get. */
    void remove(Block block) {
        Slot first = block.slots[0];
        var memory = new Segment(first.address(), first.filePosition);
        block.slots = Block.NO_SLOTS;
        remove(block, memory);
    }

    boolean isFileBusy() {
        return inFile.get() > 0;
    }

    long availableInFile() {
        return shared == null ? 0 : shared.availableBytes();
    }

    boolean isFreed() {
        return users.get() == 0;
    }

    /** The file is closed when the last block has gone too. */
    void close() {
        leave();
    }

    private void remove(Block block, @Nullable Segment memory) {
        try {
            delete(block);
            if (memory != null && block.length > 0) {
                release(block, memory);
            }
        } finally {
            leave();
        }
    }

    private boolean enter() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    private void leave() {
        if (users.decrementAndGet() == 0 && shared != null) {
            shared.close();
        }
    }

    private @Nullable Segment allocate(Block block) {
        int weight = block.sizeClass.isShared() ? 1 : 0;
        inFile.addAndGet(weight);
        try {
            return sourceOf(block).allocate(block.length, block.sizeClass.exposure());
        } finally {
            inFile.addAndGet(-weight);
        }
    }

    private void release(Block block, Segment segment) {
        int weight = block.sizeClass.isShared() ? 1 : 0;
        inFile.addAndGet(weight);
        try {
            if (block.isForfeited) {
                sourceOf(block).forfeit(segment, block.length, block.sizeClass.exposure());
            } else {
                sourceOf(block).release(segment, block.length, block.sizeClass.exposure());
            }
        } finally {
            inFile.addAndGet(-weight);
        }
    }

    private SegmentSource sourceOf(Block block) {
        return block.sizeClass.isShared() ? Objects.requireNonNull(shared) : own;
    }

    private int insert(Block block) {
        while (true) {
            @Nullable Block[] seen = table;
            int number = 0;
            while (number < seen.length && seen[number] != null) {
                number++;
            }
            @Nullable Block[] changed = Arrays.copyOf(seen, Math.max(seen.length, number + 1));
            changed[number] = block;
            if (TABLE.compareAndSet(this, seen, changed)) {
                return number;
            }
        }
    }

    private void delete(Block block) {
        while (true) {
            @Nullable Block[] seen = table;
            int length = seen.length;
            while (length > 0 && (seen[length - 1] == null || block.equals(seen[length - 1]))) {
                length--;
            }
            @Nullable Block[] changed = new Block[length];
            for (int i = 0; i < length; i++) {
                changed[i] = block.equals(seen[i]) ? null : seen[i];
            }
            if (TABLE.compareAndSet(this, seen, changed)) {
                return;
            }
        }
    }
}
