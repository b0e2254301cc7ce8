package dev.gyre.internal.subscription;

import dev.gyre.internal.history.KeyMap;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.runtime.Task;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Changes that the taker has moved out of the lock-free rings, to read without taking or to pick among. They are linked
 * in their order of arrival, and by instance. The unread ones are linked in both ways once more, so that a pass over them
 * steps over no read one. It belongs to the taker, and allocates only to grow.
 */
final class ReadCache {
    /** A sample, or a state change. */
    static final class Entry {
        @Nullable
        Entry next;

        @Nullable
        Entry previous;

        @Nullable
        Entry nextInRow;

        @Nullable
        Entry previousInRow;

        @Nullable
        Entry nextUnread;

        @Nullable
        Entry previousUnread;

        @Nullable
        Entry nextUnreadInRow;

        @Nullable
        Entry previousUnreadInRow;

        boolean isRead;
        long skipped;

        /** Its index in the {@link ExpiryQueue}, or -1. */
        int expiryIndex = -1;

        /** Whether it has been neither read nor passed over. */
        private boolean isNews;

        private @Nullable Slot change;
        private @Nullable Row row;

        Slot change() {
            return Objects.requireNonNull(change);
        }

        Row row() {
            return Objects.requireNonNull(row);
        }
    }

    /** The entries of one instance. */
    static final class Row {
        @Nullable
        Entry first;

        @Nullable
        Entry last;

        @Nullable
        Entry firstUnread;

        @Nullable
        Entry lastUnread;

        @Nullable
        Entry stateChange;

        int samples;

        /** The last pass over the read cache that has been along this row. */
        long pass;

        private @Nullable Row nextSpare;
    }

    private final KeyMap<Row> rows = new KeyMap<>();
    private @Nullable Row spareRow;

    /** The spare entries are linked by {@link Entry#next}. */
    private @Nullable Entry spareEntry;

    private @Nullable Entry first;
    private @Nullable Entry last;
    private @Nullable Entry firstUnread;
    private @Nullable Entry lastUnread;

    /** Null until an entry that has a lifespan is read. */
    private @Nullable ExpiryQueue expiring;

    private int news;
    private int samples;

    @Nullable
    Entry first() {
        return first;
    }

    @Nullable
    Entry last() {
        return last;
    }

    @Nullable
    Entry firstUnread() {
        return firstUnread;
    }

    /** Of the entries that have been read, the one whose lifespan ends first. */
    @Nullable
    Entry firstToExpire() {
        return expiring == null ? null : expiring.first();
    }

    int rows() {
        return rows.size();
    }

    int samples() {
        return samples;
    }

    /** When the oldest sample arrived, or 0 if there is none. */
    long oldestSampleNs() {
        Entry entry = samples == 0 ? null : first;
        while (entry != null && !entry.change().isSample()) {
            entry = entry.next;
        }
        return entry == null ? 0 : entry.change().receptionNs;
    }

    boolean hasNews() {
        return news > 0;
    }

    @Nullable
    Row row(long keyHashHigh, long keyHashLow) {
        return rows.get(keyHashHigh, keyHashLow);
    }

    /** Takes over the reference to a change. A state change's instance must have no other in the read cache. */
    Row add(Slot change) {
        Row row = row(change.keyHashHigh, change.keyHashLow);
        if (row == null) {
            row = spareRow == null ? new Row() : spareRow;
            spareRow = row.nextSpare;
            rows.put(change.keyHashHigh, change.keyHashLow, row);
        }
        Entry entry = spareEntry == null ? new Entry() : spareEntry;
        spareEntry = entry.next;
        entry.change = change;
        entry.row = row;
        entry.isRead = false;
        entry.isNews = true;
        news++;
        if (change.isSample()) {
            row.samples++;
            samples++;
        } else {
            row.stateChange = entry;
        }

        // Only a state change can be collected after something that arrived later, and then not by much.
        Entry before = last;
        while (before != null && before.change().arrivalOrder > change.arrivalOrder) {
            before = before.previous;
        }
        link(entry, before == null ? first : before.next);
        link(before, entry);

        before = row.last;
        while (before != null && before.change().arrivalOrder > change.arrivalOrder) {
            before = before.previousInRow;
        }
        link(row, entry, before == null ? row.first : before.nextInRow);
        link(row, before, entry);
        addUnread(row, entry);
        return row;
    }

    void markRead(Entry entry) {
        if (entry.isRead) {
            return;
        }
        removeUnread(entry);
        if (entry.change().expiryNs != Task.NEVER) {
            if (expiring == null) {
                expiring = new ExpiryQueue();
            }
            expiring.add(entry);
        }
    }

    void passOver(Entry entry) {
        news -= entry.isNews ? 1 : 0;
        entry.isNews = false;
    }

    /** Returns the entry's change, whose reference passes to the caller. */
    Slot remove(Entry entry) {
        Slot change = entry.change();
        Row row = entry.row();
        if (!entry.isRead) {
            removeUnread(entry);
        } else if (expiring != null) {
            expiring.remove(entry);
        }
        link(entry.previous, entry.next);
        link(row, entry.previousInRow, entry.nextInRow);
        if (change.isSample()) {
            row.samples--;
            samples--;
        } else {
            row.stateChange = null;
        }
        if (row.first == null) {
            rows.remove(change.keyHashHigh, change.keyHashLow);
            row.nextSpare = spareRow;
            spareRow = row;
        }
        entry.change = null;
        entry.next = spareEntry;
        spareEntry = entry;
        return change;
    }

    private void addUnread(Row row, Entry entry) {
        long order = entry.change().arrivalOrder;
        Entry before = lastUnread;
        while (before != null && before.change().arrivalOrder > order) {
            before = before.previousUnread;
        }
        linkUnread(entry, before == null ? firstUnread : before.nextUnread);
        linkUnread(before, entry);

        before = row.lastUnread;
        while (before != null && before.change().arrivalOrder > order) {
            before = before.previousUnreadInRow;
        }
        linkUnread(row, entry, before == null ? row.firstUnread : before.nextUnreadInRow);
        linkUnread(row, before, entry);
    }

    private void removeUnread(Entry entry) {
        passOver(entry);
        entry.isRead = true;
        linkUnread(entry.previousUnread, entry.nextUnread);
        linkUnread(entry.row(), entry.previousUnreadInRow, entry.nextUnreadInRow);
    }

    private void linkUnread(@Nullable Entry earlier, @Nullable Entry later) {
        if (earlier == null) {
            firstUnread = later;
        } else {
            earlier.nextUnread = later;
        }
        if (later == null) {
            lastUnread = earlier;
        } else {
            later.previousUnread = earlier;
        }
    }

    private static void linkUnread(Row row, @Nullable Entry earlier, @Nullable Entry later) {
        if (earlier == null) {
            row.firstUnread = later;
        } else {
            earlier.nextUnreadInRow = later;
        }
        if (later == null) {
            row.lastUnread = earlier;
        } else {
            later.previousUnreadInRow = earlier;
        }
    }

    private void link(@Nullable Entry earlier, @Nullable Entry later) {
        if (earlier == null) {
            first = later;
        } else {
            earlier.next = later;
        }
        if (later == null) {
            last = earlier;
        } else {
            later.previous = earlier;
        }
    }

    private static void link(Row row, @Nullable Entry earlier, @Nullable Entry later) {
        if (earlier == null) {
            row.first = later;
        } else {
            earlier.nextInRow = later;
        }
        if (later == null) {
            row.last = earlier;
        } else {
            later.previousInRow = earlier;
        }
    }
}
