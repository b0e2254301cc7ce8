package dev.gyre.internal.recorder;

import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.WaitSet;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagChannel;
import dev.gyre.recorder.PlayOptions;
import dev.gyre.recorder.Player;
import dev.gyre.recorder.TopicTally;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Publishes each message when it is due. Its times are counted from the start, so a delay does not add up. */
public final class BagPlayer implements Player {
    private static final long RETRY_NS = TimeUnit.MICROSECONDS.toNanos(200);
    private static final long MATCH_POLL_NS = TimeUnit.MILLISECONDS.toNanos(5);

    /** A subscriber that holds the bag up for longer stops its clock. To catch up in a burst would overrun the others. */
    private static final long MAX_CATCH_UP_NS = TimeUnit.MILLISECONDS.toNanos(20);

    /** A read that takes longer stops the clock too, as when the next file of a compressed bag is unpacked. */
    private static final long MAX_READ_NS = TimeUnit.MILLISECONDS.toNanos(250);

    private final IdentityHashMap<BagChannel, Outlet> byChannel = new IdentityHashMap<>();
    private final List<Outlet> outlets;
    private final List<DataWriter<?, ?>> writers;
    private final Playlist playlist;
    private final @Nullable ClockWriter clock;
    private final long firstLogTimeNs;
    private final Duration startOffset;
    private final double rate;
    private final boolean loops;

    /** It has no conditions. Sleeping on it runs the duty cycle, if that is the application's. */
    private final WaitSet waitSet;

    private boolean hasStarted;
    private boolean hasMessage;
    private boolean hasEnded;
    private boolean isPaused;
    private boolean wasHeldUp;
    private boolean isNewPass;

    // The playlist's time was baseNs when the JVM's was baseNanoTime. It is negative while a loop's last pass runs out.
    private long baseNs;
    private long baseNanoTime;
    private long periodNs;

    public BagPlayer(Participant participant, Bag bag, PlayOptions options) {
        var stored = (StoredBag) bag;
        Excerpt excerpt = Excerpt.of(stored, options.selection());
        excerpt.warnOfUnmatched();
        firstLogTimeNs = excerpt.firstNs();
        startOffset = options.selection().startOffset();
        rate = options.rate();
        loops = options.loop();
        outlets = Outlets.open(participant, stored, excerpt, options);
        outlets.forEach(outlet -> outlet.channels().forEach(channel -> byChannel.put(channel, outlet)));
        writers = outlets.stream().flatMap(Outlet::writer).toList();
        try {
            playlist = new Playlist(stored, excerpt, outlets);
            clock = options.clock() > 0 ? new ClockWriter(participant, options.clock()) : null;
        } catch (RuntimeException e) {
            writers.forEach(DataWriter::close);
            throw e;
        }
        waitSet = participant.waitSet();
    }

    @Override
    public boolean waitForMatch(int count, Duration timeout) {
        var deadline = new Deadline(timeout);
        // A reader that has yet to learn of its writer would miss the first messages.
        while (readySubscriptions() < count) {
            if (!sleep(MATCH_POLL_NS, deadline)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean play(Duration time) {
        var deadline = new Deadline(time);
        start();
        boolean goesOn = true;
        while (hasMessage && goesOn) {
            long waitNs = Math.min(publishIfDue(), tickIfDue());
            goesOn = (waitNs > 0 && hasMessage) ? sleep(waitNs, deadline) : deadline.hasTime();
        }
        return hasMessage;
    }

    @Override
    public void pause() {
        setTime(timeNs());
        isPaused = true;
    }

    @Override
    public void resume() {
        setTime(timeNs());
        isPaused = false;
    }

    @Override
    public boolean isPaused() {
        return isPaused;
    }

    @Override
    public boolean step(Duration timeout) {
        var deadline = new Deadline(timeout);
        pause();
        start();
        while (hasMessage) {
            boolean isStep = !playlist.isLatched();
            setTime(playlist.dueNs());
            tick();
            if (!publish()) {
                if (!sleep(RETRY_NS, deadline)) {
                    return false;
                }
            } else if (isStep) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Duration position() {
        return startOffset.plusNanos(hasEnded ? playlist.lengthNs() : passTimeNs());
    }

    @Override
    public List<TopicTally> tallies() {
        Map<String, TopicTally> byTopic = new TreeMap<>();
        for (Outlet outlet : outlets) {
            TopicTally tally = outlet.tally();
            byTopic.merge(
                    tally.topic(),
                    tally,
                    (a, b) -> new Tally(a.topic(), a.messages() + b.messages(), a.lost() + b.lost()));
        }
        return List.copyOf(byTopic.values());
    }

    @Override
    public boolean waitForAcknowledgments(Duration timeout) {
        var deadline = new Deadline(timeout);
        return writers.stream()
                .allMatch(writer -> writer.waitForAcknowledgments(Duration.ofNanos(deadline.remainingNs())));
    }

    @Override
    public void close() {
        try (playlist;
                clock;
                waitSet) {
            writers.forEach(DataWriter::close);
        }
    }

    private void start() {
        if (!hasStarted) {
            hasStarted = true;
            isNewPass = true;
            playlist.rewind();
            hasMessage = playlist.next();
            setTime(0);
        }
    }

    /** Returns how long to wait before the next try. What durable topics held at the start does not wait for a resume. */
    private long publishIfDue() {
        if (isPaused && (!playlist.isLatched() || baseNs < 0)) {
            return Long.MAX_VALUE;
        }
        long earlyNs = (long) ((playlist.dueNs() - (double) baseNs) / rate - runningNs());
        if (earlyNs > 0) {
            return earlyNs;
        }
        if (playlist.isLatched() || (wasHeldUp && -earlyNs > MAX_CATCH_UP_NS)) {
            setTime(playlist.dueNs());
        }
        if (isNewPass) {
            // Nodes should see time jump back before they see a message from then.
            isNewPass = false;
            tick();
        }
        wasHeldUp = false;
        if (publish()) {
            return 0;
        }
        wasHeldUp = true;
        return RETRY_NS;
    }

    /** Moves on to the next message, unless readers have no room for this one. */
    private boolean publish() {
        StoredCursor message = playlist.message();
        if (!Objects.requireNonNull(byChannel.get(message.channel())).offer(message.payload())) {
            return false;
        }
        long readStartNs = System.nanoTime();
        // If the read throws, playing has ended.
        hasMessage = false;
        hasMessage = playlist.next() || endPass();
        wasHeldUp = System.nanoTime() - readStartNs > MAX_READ_NS;
        return true;
    }

    /** Returns whether there is another pass. */
    private boolean endPass() {
        tick();
        if (!loops || playlist.isEmpty()) {
            hasEnded = true;
            return false;
        }
        periodNs = playlist.periodNs();
        baseNs -= periodNs;
        isNewPass = true;
        playlist.rewind();
        return playlist.next();
    }

    private long tickIfDue() {
        if (clock == null) {
            return Long.MAX_VALUE;
        }
        if (clock.waitNs() <= 0) {
            tick();
        }
        return clock.waitNs();
    }

    private void tick() {
        if (clock != null) {
            clock.publish(firstLogTimeNs + passTimeNs());
        }
    }

    /** The time in the pass that is running, which may be the one before the next message's. */
    private long passTimeNs() {
        long timeNs = timeNs();
        return Math.max(timeNs < 0 ? Math.min(timeNs + periodNs, playlist.lengthNs()) : timeNs, 0);
    }

    /** The playlist's time, which never passes a message that is still to be published. */
    private long timeNs() {
        long runningNs = runningNs();
        return runningNs == 0 ? baseNs : (long) Math.min(baseNs + runningNs * rate, (double) playlist.dueNs());
    }

    private long runningNs() {
        return hasStarted && !isPaused ? System.nanoTime() - baseNanoTime : 0;
    }

    private void setTime(long timeNs) {
        baseNs = timeNs;
        baseNanoTime = System.nanoTime();
    }

    /** Returns whether there is time for more. */
    private boolean sleep(long nanos, Deadline deadline) {
        waitSet.awaitNanos(Math.min(nanos, deadline.remainingNs()));
        return deadline.hasTime();
    }

    /** A reader counts once, though several writers may play its topic. */
    private long readySubscriptions() {
        long matched = writers.stream()
                .flatMap(writer -> writer.paths().keySet().stream())
                .distinct()
                .count();
        return matched
                - writers.stream()
                        .mapToInt(writer -> writer.matched() - readyReaders(writer))
                        .sum();
    }

    private static int readyReaders(DataWriter<?, ?> writer) {
        int ready = writer.matched();
        while (ready > 0 && !writer.waitForMatch(ready, Duration.ZERO)) {
            ready--;
        }
        return ready;
    }
}
