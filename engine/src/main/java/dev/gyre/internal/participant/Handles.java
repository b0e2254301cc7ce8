package dev.gyre.internal.participant;

import dev.gyre.internal.runtime.VarHandles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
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
final class Handles<O, H extends Handles.Handle<O>> {
    private static final int BLOCK_LENGTH = 16;
    private static final int BLOCKS = 1024;

    static final int REUSE_DISTANCE = BLOCK_LENGTH * BLOCKS;

    /**
     * One use of a reusable object.
     *
     * @param <O> the reusable object
     */
    abstract static class Handle<O> {
        private static final VarHandle IS_OPEN = VarHandles.field(MethodHandles.lookup(), "isOpen", int.class);

        private final Block<O> block;
        private volatile int isOpen;

        Handle(Block<O> block) {
            this.block = block;
        }

        /** What it stands for, or null if it has been closed. */
        final @Nullable O owner() {
            return isOpen == 0 ? null : block.owner;
        }

        /** As {@link #owner()}, and closes it. Of two threads that race, one gets null. */
        final @Nullable O tryClose() {
            return IS_OPEN.compareAndSet(this, 1, 0) ? block.owner : null;
        }
    }

    /**
     * Some handles. Its owner changes only while none of them is open.
     *
     * @param <O> the reusable object
     */
    static final class Block<O> {
        private final Handle<?>[] handles = new Handle<?>[BLOCK_LENGTH];
        private @Nullable O owner;

        private Block(Function<Block<O>, ? extends Handle<O>> newHandle) {
            Arrays.setAll(handles, _ -> newHandle.apply(this));
        }
    }

    /**
     * The blocks that are waiting for their turn.
     *
     * @param <O> the reusable objects
     * @param <H> their handles
     */
    static final class Table<O, H extends Handle<O>> {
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
        Handle<?> handle = block.handles[used++];
        Handle.IS_OPEN.setRelease(handle, 1);
        return (H) handle;
    }
}
