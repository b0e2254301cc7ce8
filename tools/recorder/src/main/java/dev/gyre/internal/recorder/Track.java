package dev.gyre.internal.recorder;

import dev.gyre.EndpointData;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.SampleInfo;
import dev.gyre.internal.dynamic.PeerTypes;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.observer.Observation;
import dev.gyre.internal.observer.Observer;
import dev.gyre.internal.observer.ReadySet;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.recorder.TopicTally;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.agrona.DirectBuffer;

/** The recording of one topic. */
final class Track implements Observer.Handler, AutoCloseable {
    /**
     * What the topics of one recording share.
     *
     * @param logTime gives the log time for the time at which a message was received
     * @param timed the tracks that need a turn after some time, whether or not a sample comes
     */
    record Context(
            Participant participant,
            PeerTypes types,
            MessageSink sink,
            LongUnaryOperator logTime,
            WaitingSamples.Budget budget,
            ReadySet readySet,
            Set<Track> timed) {}

    static final String ENCODING = "cdr";

    /** What waits while the disk is slow: more than a second of raw 1080p video. */
    private static final Qos HISTORY =
            Qos.reliable().keepAll().maxSamples(65_536).maxBytes(256 << 20).maxInstances(Qos.MAX_LIMIT);

    // A topic's turn ends at either limit, so that a backlog of large samples delays neither the others nor a stop.
    private static final int TURN_SAMPLES = 1024;
    private static final int TURN_BYTES = 1 << 20;

    private final Set<String> otherTypes = new HashSet<>();
    private final EndpointData first;
    private final Context context;
    private final ReadySet.Member member;
    private final Observer observer;
    private final TopicChannels channels;
    private final WaitingSamples waiting;
    private long taken;
    private long messages;
    private long bytesTaken;
    private boolean isTimed;
    private boolean hasWarnedOfLength;

    /** The first publisher decides the type's name. */
    Track(Context context, EndpointData first) {
        this.context = context;
        this.first = first;
        Participant participant = context.participant;
        Optional<String> hash = TypeDescriptions.hashOf(first);
        var observation = Observation.of(participant, first.topicName(), TypeHashes.announce(HISTORY, hash.orElse("")));
        member = context.readySet.newMember();
        observer = new Observer(participant, observation, context.types.rawTypeOf(first), member);
        channels = new TopicChannels(participant, context.sink, context.types);
        waiting = new WaitingSamples(context.budget);
        member.start(this::poll);
    }

    String ddsTopic() {
        return first.topicName();
    }

    void follow(List<EndpointData> publishers) {
        channels.follow(publishers.stream()
                .filter(publisher -> publisher.typeName().equals(first.typeName()))
                .toList());
        if (channels.awaitsAnswers()) {
            member.markReady();
        }
        for (EndpointData publisher : publishers) {
            if (!publisher.typeName().equals(first.typeName()) && otherTypes.add(publisher.typeName())) {
                Log.warning("%s is recorded as %s, so its publishers of %s are left out"
                        .formatted(
                                Naming.bagTopic(first.topicName()),
                                Naming.bagType(first.typeName()),
                                Naming.bagType(publisher.typeName())));
            }
        }
    }

    /** One turn. Returns the number of samples that it dealt with. */
    int poll() {
        long end = bytesTaken + TURN_BYTES;
        channels.takeAnswers();
        int count = writeWaiting(false);
        while (observer.poll(this, 1) > 0) {
            if (++count >= TURN_SAMPLES || bytesTaken >= end) {
                member.markReady();
                break;
            }
        }
        setTimed(observer.isAdjusting() || channels.awaitsAnswers() || !waiting.isEmpty());
        return count;
    }

    /** Gives it a turn in the next pass. */
    void markReady() {
        member.markReady();
    }

    boolean awaitsDeparted() {
        return observer.awaitsDeparted();
    }

    boolean hasWaitingSamples() {
        return !waiting.isEmpty();
    }

    boolean awaitsDefinitions() {
        return channels.awaitsAnswers();
    }

    /** Counts what has arrived as lost, since it will not be written. */
    void abandon() {
        observer.poll((_, _, _) -> taken++, HISTORY.maxSamples());
        while (!waiting.isEmpty()) {
            waiting.removeOldest();
        }
    }

    /** Writes the samples that wait for a definition, without it. */
    void stopWaiting() {
        writeWaiting(true);
    }

    void finish() {
        stopWaiting();
        channels.finish();
    }

    @Override
    public void onSample(EndpointData publisher, DirectBuffer payload, SampleInfo info) {
        taken++;
        bytesTaken += payload.capacity();
        TopicChannels.Assignment place = waiting.isEmpty() ? channels.of(publisher, payload) : null;
        if (place == null || place.type.dependsOnVendor()) {
            waiting.add(publisher, payload, info); // Only a copy can be marked with its vendor.
            writeWaiting(false);
        } else {
            write(place, info.sequenceNumber(), info.receptionTimestampNs(), info.sourceTimestampNs(), payload);
        }
    }

    TopicTally tally() {
        return new Tally(
                Naming.bagTopic(first.topicName()), messages, observer.missed() + taken - messages - waiting.size());
    }

    @Override
    public void close() {
        observer.close();
    }

    private void setTimed(boolean needsTimer) {
        if (needsTimer && !isTimed) {
            context.timed.add(this);
        } else if (!needsTimer && isTimed) {
            context.timed.remove(this);
        }
        isTimed = needsTimer;
    }

    /** Returns how many it wrote. They keep their order, so one publisher's wait holds the others' samples up too. */
    private int writeWaiting(boolean isLastChance) {
        int count = 0;
        while (!waiting.isEmpty()) {
            WaitingSamples.Sample sample = waiting.oldest();
            TopicChannels.Assignment place = isLastChance || waiting.isOverBudget()
                    ? channels.now(sample.publisher(), sample.payload())
                    : channels.of(sample.publisher(), sample.payload());
            if (place == null) {
                break;
            }
            place.type.markVendor(sample.payload());
            write(place, sample.number(), sample.receptionNs(), sample.sourceNs(), sample.payload());
            waiting.removeOldest();
            count++;
        }
        return count;
    }

    private void write(
            TopicChannels.Assignment place, long number, long receptionNs, long sourceNs, DirectBuffer payload) {
        int maxLength = context.sink.maxPayloadLength();
        if (payload.capacity() <= maxLength) {
            long logTimeNs = context.logTime.applyAsLong(place.logTimeNs(receptionNs));
            context.sink.write(place.channel, number, logTimeNs, sourceNs, payload);
            messages++;
        } else if (!hasWarnedOfLength) {
            hasWarnedOfLength = true;
            Log.warning("Messages of %s are lost: one has %d bytes, and there is room for %d"
                    .formatted(Naming.bagTopic(first.topicName()), payload.capacity(), maxLength));
        }
    }
}
