package dev.gyre.internal.protocol;

import dev.gyre.internal.shm.ring.RingWatch;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The rings of one intake, merged in the order in which their entries were added, as one socket would have them. */
final class Feeds {
    static final Feeds NONE = new Feeds(List.of());

    final RingFeed[] all;

    private final RingWatch watch;

    /** For each feed, whether this drain has found it stalled. */
    private final boolean[] isPassedOver;

    private Feeds(List<RingFeed> feeds) {
        all = feeds.toArray(RingFeed[]::new);
        watch = new RingWatch(feeds.stream().map(feed -> feed.ring).toList());
        isPassedOver = new boolean[all.length];
    }

    Feeds with(RingFeed feed) {
        return new Feeds(Stream.concat(Stream.of(all), Stream.of(feed)).toList());
    }

    Feeds without(RingFeed feed) {
        return new Feeds(Stream.of(all).filter(other -> !other.equals(feed)).toList());
    }

    boolean isEmpty() {
        return all.length == 0;
    }

    /** The agent may ask without the intake. */
    boolean hasEntry() {
        return nextWithEntry(0) < all.length;
    }

    /** Returns the number of entries passed on. */
    int drain(long nowNs, int limit) {
        Arrays.fill(isPassedOver, false);
        int passed = 0;
        for (int next = earliest(); next >= 0 && passed < limit; next = earliest()) {
            if (step(next, nowNs)) {
                passed++;
            } else {
                isPassedOver[next] = true;
            }
        }
        return passed;
    }

    /** Passes on what one ring holds, whatever the others do. */
    void drain(RingFeed feed, long nowNs, int limit) {
        int index = Arrays.asList(all).indexOf(feed);
        int left = limit;
        while (left > 0 && feed.hasEntry() && step(index, nowNs)) {
            left--;
        }
    }

    private boolean step(int index, long nowNs) {
        try {
            return all[index].step(nowNs);
        } finally {
            watch.follow(index, all[index].ring);
        }
    }

    private int earliest() {
        int earliest = -1;
        for (int i = nextWithEntry(0); i < all.length; i = nextWithEntry(i + 1)) {
            if (!isPassedOver[i] && (earliest < 0 || all[i].ring.addedNs() < all[earliest].ring.addedNs())) {
                earliest = i;
            }
        }
        return earliest;
    }

    private int nextWithEntry(int from) {
        int index = watch.next(from);
        while (index < all.length && !all[index].hasEntry()) {
            index = watch.next(index + 1);
        }
        return index;
    }
}
