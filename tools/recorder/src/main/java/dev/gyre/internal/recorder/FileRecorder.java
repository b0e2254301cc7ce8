package dev.gyre.internal.recorder;

import dev.gyre.BuiltinTopic;
import dev.gyre.DiscoveryListener;
import dev.gyre.EndpointData;
import dev.gyre.GuardCondition;
import dev.gyre.Participant;
import dev.gyre.WaitSet;
import dev.gyre.Watch;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.observer.Observer;
import dev.gyre.internal.observer.ReadySet;
import dev.gyre.recorder.BagException;
import dev.gyre.recorder.BagWriterOptions;
import dev.gyre.recorder.RecordOptions;
import dev.gyre.recorder.Recorder;
import dev.gyre.recorder.TopicTally;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps a {@link Track} for each wanted topic that has had a publisher. */
public final class FileRecorder implements Recorder {
    /** How long closing may go on writing, if samples come as fast as it does. */
    private static final long DRAIN_NS = TimeUnit.SECONDS.toNanos(4);

    private static final Duration DEPARTURE_TIME = Duration.ofSeconds(1);

    /** How long closing waits for the definition of samples that have arrived. It is part of the time to drain. */
    private static final Duration DEFINITION_TIME = Duration.ofSeconds(3);

    private static final long DEPARTURE_POLL_NS = TimeUnit.MILLISECONDS.toNanos(5);

    private static final long TIMED_TURN_NS = Observer.MAX_POLL_INTERVAL.toNanos() / 5;

    /** How long a snapshot may go on taking in samples before it is written, if they come as fast as it does. */
    private static final Duration CATCH_UP_TIME = Duration.ofMillis(200);

    private final List<Track> tracks = new ArrayList<>();
    private final Set<String> topics = new HashSet<>();
    private final Participant participant;
    private final Path path;
    private final RecordOptions options;
    private final PeerTypes types;
    private final WaitSet waitSet;
    private final GuardCondition publishersChanged;
    private final BagOutput output;
    private final @Nullable SnapshotBuffer buffer;
    private final @Nullable SimTime simTime;
    private final Track.Context context;
    private final Watch watch;
    private long timedTurnNs = System.nanoTime();
    private boolean awaitsKeys;
    private boolean hasFollowed;
    private boolean hasFailed;
    private boolean isDrained;
    private boolean isClosed;

    public FileRecorder(Participant participant, Path path, RecordOptions options) {
        this.participant = participant;
        this.path = path;
        this.options = options;
        types = new PeerTypes(
                participant, new Types(options.types(), options.defaultExtensibility())::find, PeerTypes.Use.READING);
        publishersChanged = participant.guardCondition();
        BagWriterOptions stored = options.output().overwrite(options.overwrites());
        // The memory comes first, since creating the output may delete an earlier bag.
        MessageRing ring = options.snapshot().isPresent() ? new MessageRing(options.snapshotMemory()) : null;
        try {
            output = new BagOutput(path, ring == null ? stored : stored.directory(true));
        } catch (RuntimeException e) {
            if (ring != null) {
                ring.close();
            }
            throw e;
        }
        buffer = ring == null
                ? null
                : new SnapshotBuffer(output, options.snapshot().orElseThrow(), ring);
        if (buffer == null) {
            output.beginFile();
        }
        waitSet = participant.waitSet();
        waitSet.attach(publishersChanged);
        simTime = options.usesSimTime() ? new SimTime(participant, waitSet) : null;
        context = new Track.Context(
                participant,
                types,
                buffer == null ? output : buffer,
                simTime == null ? LongUnaryOperator.identity() : simTime,
                new WaitingSamples.Budget(),
                new ReadySet(participant, waitSet),
                new HashSet<>());
        watch = participant.watch(BuiltinTopic.PUBLICATION, new PublisherListener(publishersChanged));
        if (hasTime()) {
            follow();
        }
    }

    @Override
    public void record(Duration time) {
        checkUsable();
        var deadline = new Deadline(time);
        try {
            boolean goesOn;
            do {
                boolean isBusy = poll() > 0;
                goesOn = deadline.hasTime() && (isBusy || await(deadline));
            } while (goesOn);
        } catch (BagException e) {
            hasFailed = true;
            throw e;
        }
    }

    @Override
    public List<Path> snapshot() {
        checkUsable();
        if (buffer == null) {
            throw new IllegalStateException("The recorder was not opened for snapshots");
        }
        try {
            var catchingUp = new Deadline(CATCH_UP_TIME);
            int taken;
            do {
                taken = pollAll();
            } while (taken > 0 && catchingUp.hasTime());
            tracks.forEach(Track::stopWaiting);
            return buffer.snapshot(context.logTime().applyAsLong(participant.wallClockNs()));
        } catch (BagException e) {
            hasFailed = true;
            throw e;
        }
    }

    @Override
    public List<TopicTally> tallies() {
        Map<String, Long> written = buffer == null ? Map.of() : output.messageCounts();
        return tracks.stream()
                .map(Track::tally)
                .map(tally -> buffer == null
                        ? tally
                        : new Tally(tally.topic(), written.getOrDefault(tally.topic(), 0L), tally.lost()))
                .sorted(Comparator.comparing(TopicTally::topic))
                .toList();
    }

    @Override
    public long bytes() {
        return output.bytes();
    }

    @Override
    public void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        // The bag is finished first, since closing many readers takes a while.
        try (buffer;
                simTime;
                types;
                waitSet;
                watch;
                output) {
            if (!hasFailed && buffer == null) {
                drain();
            }
        } finally {
            if (!isDrained && buffer == null) {
                tracks.forEach(Track::abandon);
            }
            tracks.forEach(Track::close);
        }
    }

    /** Returns false if the wait ended early and for nothing, as it does once the participant has closed. */
    private boolean await(Deadline deadline) {
        var slice =
                new Deadline(Duration.ofNanos(Math.min(deadline.remainingNs(), Observer.MAX_POLL_INTERVAL.toNanos())));
        return waitSet.awaitNanos(slice.timeNs()) || slice.remainingNs() == 0;
    }

    /** Writes what has arrived, and waits for definitions and for the last of publishers that have just left. */
    private void drain() {
        var departures = new Deadline(DEPARTURE_TIME);
        var definitions = new Deadline(DEFINITION_TIME);
        long startNs = System.nanoTime();
        while (!isDrained && System.nanoTime() - startNs < DRAIN_NS) {
            boolean expectsNews =
                    tracks.stream().anyMatch(track -> track.awaitsDeparted() || track.awaitsDefinitions());
            if (pollAll() == 0) {
                isDrained = !(expectsNews && departures.hasTime())
                        && !(tracks.stream().anyMatch(Track::hasWaitingSamples) && definitions.hasTime());
                waitSet.awaitNanos(isDrained ? 0 : DEPARTURE_POLL_NS);
            }
        }
        if (isDrained) {
            tracks.forEach(Track::finish);
        } else {
            Log.warning(path + " ends early: the disk was behind, and the last samples were not written");
        }
    }

    /** Gives a turn only to the tracks that need one, so that silent topics cost nothing. */
    private int poll() {
        if (hasTime() && (publishersChanged.isTriggered() || awaitsKeys || !hasFollowed)) {
            follow();
        }
        if (!context.timed().isEmpty() && System.nanoTime() - timedTurnNs >= TIMED_TURN_NS) {
            timedTurnNs = System.nanoTime();
            context.timed().forEach(Track::markReady);
        }
        int taken = context.readySet().poll();
        output.syncIfDue();
        return taken;
    }

    /** False until a simulated clock has ticked. Nothing is subscribed to before that, as in rosbag2. */
    private boolean hasTime() {
        if (simTime == null || simTime.poll()) {
            return true;
        }
        publishersChanged.set(false);
        return false;
    }

    private void checkUsable() {
        if (isClosed || hasFailed) {
            throw new IllegalStateException(isClosed ? "The recorder is closed" : "The recorder has failed");
        }
    }

    private int pollAll() {
        int taken = hasTime() ? context.readySet().poll() : 0;
        for (int i = 0; i < tracks.size(); i++) {
            taken += tracks.get(i).poll();
        }
        return taken;
    }

    /** It subscribes to every topic before it looks up any definition, which is slow. */
    private void follow() {
        publishersChanged.set(false);
        awaitsKeys = false;
        hasFollowed = true;
        Map<String, List<EndpointData>> byTopic = participant.discovered(BuiltinTopic.PUBLICATION).stream()
                .filter(publisher -> options.includes(publisher.topicName()))
                .collect(Collectors.groupingBy(EndpointData::topicName));
        byTopic.forEach((topic, publishers) -> {
            if (!topics.contains(topic) && types.awaitsKeys(publishers.getFirst())) {
                awaitsKeys = true;
            } else if (topics.add(topic)) {
                subscribe(publishers.getFirst());
            }
        });
        tracks.forEach(track -> track.follow(byTopic.getOrDefault(track.ddsTopic(), List.of())));
    }

    /** One topic that cannot be subscribed to does not end the recording of the others. */
    private void subscribe(EndpointData publisher) {
        try {
            tracks.add(new Track(context, publisher));
        } catch (IllegalArgumentException e) {
            Log.warning("%s cannot be recorded: %s".formatted(Naming.bagTopic(publisher.topicName()), e.getMessage()));
        }
    }

    private record PublisherListener(GuardCondition changed) implements DiscoveryListener<EndpointData> {
        @Override
        public void onDiscovered(EndpointData publisher) {
            changed.set(true);
        }

        @Override
        public void onLost(EndpointData publisher) {}
    }
}
