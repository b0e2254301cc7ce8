package dev.gyre.internal.participant;

import dev.gyre.internal.runtime.VarHandles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The objects by which the application knows the uses of one reusable loan or sample. Each use gets another, so a stale
 * one is told from the current one, and throws.
 *
 * <p>To give out new ones for ever would be garbage. So they come in blocks, and a used block waits in a table of the
 * process while all the others there have their turn. A handle is given out again only after {@link #REUSE_DISTANCE} others.
 *
 * @param <O> the reusable object
 * @param <H> its handles
 */
final class Handles<O, H> {
    private static final int BLOCK_LENGTH = 16;
    private static final int BLOCKS = 1024;

    static final int REUSE_DISTANCE = BLOCK_LENGTH * BLOCKS;

    private static final int NONE = -1;

    /**
     * Some handles, and the one that is open. Its owner changes only while none is.
     *
     * @param <O> the reusable object
     */
    static final class Block<O> {
        private static final VarHandle OPEN = VarHandles.field(MethodHandles.lookup(), "open", int.class);

        private final Object[] handles = new Object[BLOCK_LENGTH];
        private @Nullable O owner;
        private int open = NONE;

        private Block(Function<Block<O>, ?> newHandle) {
            for (int i = 0; i < BLOCK_LENGTH; i++) {
                handles[i] = newHandle.apply(this);
            }
        }

        /** What a handle stands for, or null if it has been closed. */
        @Nullable
        O ownerOf(Object handle) {
            int index = (int) OPEN.getAcquire(this);
            return index != NONE && handles[index] == handle ? owner : null;
        }

        /** As {@link #ownerOf}, and closes the handle. Of two threads that race, one gets null. */
        @Nullable
        O close(Object handle) {
            int index = (int) OPEN.getAcquire(this);
            return index != NONE && handles[index] == handle && OPEN.compareAndSet(this, index, NONE) ? owner : null;
        }
    }

    /**
     * The blocks that are waiting for their turn.
     *
     * @param <O> the reusable objects
     * @param <H> their handles
     */
    static final class Table<O, H> {
        private final AtomicReferenceArray<Block<O>> blocks = new AtomicReferenceArray<>(BLOCKS);
        private final AtomicInteger turn = new AtomicInteger();
        private final Function<Block<O>, H> newHandle;

        Table(Function<Block<O>, H> newHandle) {
            this.newHandle = newHandle;
            for (int i = 0; i < BLOCKS; i++) {
                blocks.set(i, new Block<>(newHandle));
            }
        }

        private Block<O> exchange(Block<O> used) {
            return blocks.getAndSet(turn.getAndIncrement() & (BLOCKS - 1), used);
        }
    }

    private final Table<O, H> table;
    private final O owner;
    private Block<O> block;
    private int used;

    Handles(Table<O, H> table, O owner) {
        this.table = table;
        this.owner = owner;
        block = new Block<>(table.newHandle);
        block.owner = owner;
    }

    /** For the thread that has claimed the owner, whose last handle is closed. */
    @SuppressWarnings("unchecked") // The table's function made them all.
    H open() {
        if (used == BLOCK_LENGTH) {
            block.owner = null;
            block = table.exchange(block);
            block.owner = owner;
            used = 0;
        }
        Block.OPEN.setRelease(block, used);
        return (H) block.handles[used++];
    }
}
