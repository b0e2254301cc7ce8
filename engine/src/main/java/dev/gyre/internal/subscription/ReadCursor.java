package dev.gyre.internal.subscription;

import dev.gyre.InstanceHandle;
import dev.gyre.internal.subscription.ReadCache.Entry;
import dev.gyre.internal.subscription.ReadCache.Row;
import org.jspecify.annotations.Nullable;

/** One pass over a read cache. Only the entry that it last returned may be removed or marked as read meanwhile. */
final class ReadCursor {
    private enum Order {
        ARRIVAL,
        BY_INSTANCE,
        ONE_INSTANCE,
        NEWEST_FIRST,
        ONE_INSTANCE_NEWEST_FIRST
    }

    private final ReadCache readCache;
    private Order order = Order.ARRIVAL;
    private boolean isOfUnread;
    private long number;
    private @Nullable Entry next;

    /** By instance: the oldest entry of any row that is still to be walked. */
    private @Nullable Entry nextRow;

    /** By instance: at most so many rows are still to be walked. */
    private int rowsLeft;

    ReadCursor(ReadCache readCache) {
        this.readCache = readCache;
    }

    /** Begins with the oldest entry, of one instance or of all. */
    void forwards(@Nullable InstanceHandle instance, boolean isByInstance, boolean onlyUnread) {
        isOfUnread = onlyUnread;
        Entry first = onlyUnread ? readCache.firstUnread() : readCache.first();
        if (instance != null) {
            Row row = readCache.row(instance.high(), instance.low());
            begin(Order.ONE_INSTANCE, row == null ? null : onlyUnread ? row.firstUnread : row.first);
        } else if (isByInstance) {
            begin(Order.BY_INSTANCE, null);
            nextRow = first;
            rowsLeft = readCache.rows();
        } else {
            begin(Order.ARRIVAL, first);
        }
    }

    void backwards(@Nullable InstanceHandle instance) {
        if (instance != null) {
            Row row = readCache.row(instance.high(), instance.low());
            begin(Order.ONE_INSTANCE_NEWEST_FIRST, row == null ? null : row.last);
        } else {
            begin(Order.NEWEST_FIRST, readCache.last());
        }
    }

    @Nullable
    Entry next() {
        if (next == null && nextRow != null) {
            next = nextRow;
            nextRow.row().pass = number;
            if (--rowsLeft == 0) {
                nextRow = null;
            }
            while (nextRow != null && nextRow.row().pass == number) {
                nextRow = after(nextRow);
            }
        }
        Entry entry = next;
        if (entry != null) {
            next = switch (order) {
                case ARRIVAL -> after(entry);
                case BY_INSTANCE, ONE_INSTANCE -> isOfUnread ? entry.nextUnreadInRow : entry.nextInRow;
                case NEWEST_FIRST -> entry.previous;
                case ONE_INSTANCE_NEWEST_FIRST -> entry.previousInRow;
            };
        }
        return entry;
    }

    private @Nullable Entry after(Entry entry) {
        return isOfUnread ? entry.nextUnread : entry.next;
    }

    private void begin(Order newOrder, @Nullable Entry start) {
        order = newOrder;
        number++;
        next = start;
        nextRow = null;
    }
}
