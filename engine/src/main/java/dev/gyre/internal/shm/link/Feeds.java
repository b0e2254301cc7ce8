package dev.gyre.internal.shm.link;

import dev.gyre.internal.runtime.Task;
import dev.gyre.internal.runtime.Wakeups;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rings of one intake, merged in the order in which their frames were added, as one socket would have them.
 *
 * <p>Only busy rings are looked at. A ring that has been silent for a while is set aside, and its writer is asked to
 * change the participant's news count when it next writes. So any number of idle rings cost a poll one load.
 */
final class Feeds {
    /** A stream of 10 Hz stays busy. */
    private static final long IDLE_AFTER_NS = 150_000_000;

    private static final int LOOKS_PER_REVIEW = 64;

    final boolean hasLocal;

    /** The busy ones come first. */
    private final RingFeed[] all;

    /** The feed, if there is just one. */
    private final @Nullable RingFeed only;

    private final LocalOffers.Offer[] localOffers;
    private final ShmContext context;
    private int busy;
    private int knownNews;
    private int looks;
    private long leftSinceNs;

    Feeds(ShmContext context, List<RingFeed> feeds) {
        this.context = context;
        this.all = feeds.toArray(RingFeed[]::new);
        this.only = all.length == 1 ? all[0] : null;
        this.busy = all.length;
        this.localOffers = feeds.stream()
                .map(feed -> feed.localOffer)
                .filter(Objects::nonNull)
                .toArray(LocalOffers.Offer[]::new);
        this.hasLocal = localOffers.length > 0;
    }

    Feeds with(RingFeed feed) {
        return new Feeds(context, Stream.concat(Stream.of(all), Stream.of(feed)).toList());
    }

    Feeds without(RingFeed feed) {
        return new Feeds(
                context, Stream.of(all).filter(other -> !other.equals(feed)).toList());
    }

    boolean isSingle() {
        return only != null;
    }

    boolean isEmpty() {
        return all.length == 0;
    }

    /** Any thread may ask, and is misled only while another has the intake. */
    boolean mayHaveFrame() {
        if (only != null) {
            return only.ring.mayHaveFrame();
        }
        int count = busy;
        for (int i = 0; i < count; i++) {
            if (all[i].ring.mayHaveFrame()) {
                return true;
            }
        }
        return count < all.length && context.news() != knownNews;
    }

    /** As {@link #mayHaveFrame()}, of the rings of this participant's writers that are not waiting for room. */
    boolean mayHaveLocalFrame() {
        for (RingFeed feed : all) {
            if (feed.localOffer != null && !feed.isStalled() && feed.ring.mayHaveFrame()) {
                return true;
            }
        }
        return false;
    }

    /** As {@link Intake#fetchBacklog}. */
    long fetchBacklog(long nowNs) {
        long sinceNs = Task.NEVER;
        for (LocalOffers.Offer offer : localOffers) {
            sinceNs = Math.min(sinceNs, offer.fetchBacklog(nowNs));
        }
        return sinceNs;
    }

    /** When the first frame that the last drain had no time for was added, or {@link Task#NEVER}. */
    long leftSinceNs() {
        return leftSinceNs;
    }

    boolean hasUnstalledFrame() {
        for (int i = 0; i < busy; i++) {
            if (!all[i].isStalled() && all[i].peek()) {
                return true;
            }
        }
        return false;
    }

    /** The feed whose oldest frame was added first, but for those that a drain has passed over. */
    @Nullable
    RingFeed earliest() {
        if (only != null) {
            return !only.isPassedOver && only.peek() ? only : null;
        }
        if (busy < all.length) {
            followNews();
        }
        RingFeed earliest = null;
        for (int i = 0; i < busy; i++) {
            RingFeed feed = all[i];
            if (!feed.isPassedOver
                    && feed.peek()
                    && (earliest == null || feed.ring.addedNs() < earliest.ring.addedNs())) {
                earliest = feed;
            }
        }
        return earliest;
    }

    boolean hasOneBusy() {
        return busy == 1;
    }

    /** Whether a ring that was set aside may have a frame. Any thread may ask. */
    boolean hasNews() {
        return busy < all.length && context.news() != knownNews;
    }

    /** Whether more than so many frames wait in all. Call it after {@link #earliest()}. */
    boolean haveMoreThan(int frames) {
        if (only != null) {
            return only.ring.countWaiting(frames + 1L) > frames;
        }
        long left = frames;
        for (int i = 0; i < busy && left >= 0; i++) {
            left -= all[i].hasPeeked() ? all[i].ring.countWaiting(left + 1) : 0;
        }
        return left < 0;
    }

    /** Whether a disposal or an unregistration waits. Call it after {@link #earliest()}. */
    boolean haveStateChange() {
        for (int i = 0; i < busy; i++) {
            if (all[i].hasPeeked() && all[i].ring.hasStateChange()) {
                return true;
            }
        }
        return false;
    }

    /** Returns the number of frames passed on. */
    int drain(long nowNs, int limit) {
        int passed = 0;
        leftSinceNs = Task.NEVER;
        try {
            for (RingFeed feed = earliest(); feed != null; feed = earliest()) {
                if (passed == limit) {
                    leftSinceNs = feed.ring.addedNs();
                    onBehind(nowNs);
                    break;
                }
                if (feed.step(nowNs)) {
                    passed++;
                } else {
                    feed.isPassedOver = true;
                }
            }
        } finally {
            for (int i = 0; i < busy; i++) {
                all[i].isPassedOver = false;
            }
        }
        return passed;
    }

    /** Adds requests to every ring, and fences. */
    void request(int requests) {
        for (int i = 0; i < all.length; i++) {
            // A writer that has taken the request for news may not have changed the count yet, and will not look again.
            if ((all[i].ring.header().request(requests) & Wakeups.NEWS) == 0 && i >= busy) {
                swap(i, busy++);
            }
        }
        VarHandle.fullFence();
    }

    /** Counts a look at the rings, and returns whether it is time for {@link #setIdleAside}. */
    boolean isReviewDue() {
        return busy > 1 && ++looks % LOOKS_PER_REVIEW == 0;
    }

    void setIdleAside(long nowNs) {
        for (int i = busy - 1; i >= 0; i--) {
            RingFeed feed = all[i];
            if (nowNs - feed.renewedNs() > IDLE_AFTER_NS && feed.ring.header().tellsNews()) {
                feed.ring.header().request(Wakeups.NEWS);
                VarHandle.fullFence();
                if (!feed.peek()) {
                    swap(i, --busy);
                }
            }
        }
    }

    /** A writer may have died between taking the request for news and acting on it, so a doorbell looks anyway. */
    void findBusy() {
        for (int i = busy; i < all.length; i++) {
            if ((all[i].ring.header().requests() & Wakeups.NEWS) == 0) {
                swap(i, busy++);
            }
        }
    }

    private void followNews() {
        int news = context.news();
        if (news != knownNews) {
            knownNews = news;
            findBusy();
        }
    }

    /** A writer whose newest frames there has been no time for must not seem to have fallen silent. */
    private void onBehind(long nowNs) {
        for (int i = 0; i < busy; i++) {
            if (all[i].hasPeeked() && !all[i].isStalled()) {
                all[i].renew(nowNs);
            }
        }
    }

    private void swap(int i, int j) {
        RingFeed feed = all[i];
        all[i] = all[j];
        all[j] = feed;
    }
}
