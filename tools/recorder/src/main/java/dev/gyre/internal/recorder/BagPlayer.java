package dev.gyre.internal.recorder;

import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.WaitSet;
import dev.gyre.recorder.Bag;
import dev.gyre.recorder.BagChannel;
import dev.gyre.recorder.BagCursor;
import dev.gyre.recorder.PlayOptions;
import dev.gyre.recorder.Player;
import dev.gyre.recorder.TopicTally;
import java.time.Duration;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Publishes each message when it is due. Its times are counted from the start, so a delay does not add up. */
public final class BagPlayer implements Player {
    private static final long RETRY_NS = TimeUnit.MICROSECONDS.toNanos(200);
    private static final long MATCH_POLL_NS = TimeUnit.MILLISECONDS.toNanos(5);

    /** A subscriber that holds the bag up for longer stops its clock. To catch up in a burst would overrun the others. */
    private static final long MAX_CATCH_UP_NS = TimeUnit.MILLISECONDS.toNanos(20);

    private final IdentityHashMap<BagChannel, Outlet> outlets = new IdentityHashMap<>();
    private final List<DataWriter<?, ?>> writers;
    private final BagCursor cursor;
    private final Duration duration;
    private final double rate;

    /** It has no conditions. Sleeping on it runs the duty cycle, if that is the application's. */
    private final WaitSet waitSet;

    private boolean hasStarted;
    private boolean hasMessage;
    private boolean wasHeldUp;
    private long startNs;
    private long firstLogTimeNs;

    public BagPlayer(Participant participant, Bag bag, PlayOptions options) {
        var types = new Types(options.types(), options.defaultExtensibility());
        rate = options.rate();
        duration = bag.duration();
        waitSet = participant.waitSet();
        cursor = bag.messages();
        bag.channels().stream()
                .map(StoredChannel.class::cast)
                .collect(Collectors.groupingBy(StoredChannel::writerKey, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(channels -> {
                    var outlet = new Outlet(participant, StoredChannel.merge(channels), types);
                    channels.forEach(channel -> outlets.put(channel, outlet));
                });
        writers = outlets.values().stream().distinct().flatMap(Outlet::writer).toList();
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
        if (!hasStarted) {
            hasStarted = true;
            hasMessage = cursor.next();
            firstLogTimeNs = cursor.logTimeNs();
            startNs = System.nanoTime();
        }
        boolean goesOn = true;
        while (hasMessage && goesOn) {
            long earlyNs = (long) (dueNs() / rate - (System.nanoTime() - startNs));
            if (earlyNs <= 0
                    && Objects.requireNonNull(outlets.get(cursor.channel())).offer(cursor.payload())) {
                startNs -= wasHeldUp && -earlyNs > MAX_CATCH_UP_NS ? earlyNs : 0;
                wasHeldUp = false;
                hasMessage = cursor.next();
                goesOn = deadline.hasTime();
            } else {
                wasHeldUp = earlyNs <= 0;
                goesOn = sleep(earlyNs > 0 ? earlyNs : RETRY_NS, deadline);
            }
        }
        return hasMessage;
    }

    @Override
    public Duration position() {
        if (!hasMessage) {
            return hasStarted ? duration : Duration.ZERO;
        }
        double nanos = Math.min((System.nanoTime() - startNs) * rate, dueNs());
        return Duration.ofNanos((long) Math.max(nanos, 0));
    }

    @Override
    public List<TopicTally> tallies() {
        Map<String, TopicTally> byTopic = new TreeMap<>();
        for (Outlet outlet : new HashSet<>(outlets.values())) {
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
        try (cursor;
                waitSet) {
            writers.forEach(DataWriter::close);
        }
    }

    /** When the message is due, by the bag's clock. */
    private double dueNs() {
        return cursor.logTimeNs() - firstLogTimeNs;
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
