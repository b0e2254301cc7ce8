package dev.gyre.internal.recorder;

import dev.gyre.EndpointData;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.SampleInfo;
import dev.gyre.WaitSet;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.observer.Observation;
import dev.gyre.internal.observer.Observer;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.recorder.mcap.McapWriter;
import dev.gyre.recorder.TopicTally;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The recording of one topic. */
final class Track implements Observer.Handler, AutoCloseable {
    static final String ENCODING = "cdr";

    /** What waits while the disk is slow: more than a second of raw 1080p video. */
    private static final Qos HISTORY =
            Qos.reliable().keepAll().maxSamples(65_536).maxBytes(256 << 20).maxInstances(Qos.MAX_LIMIT);

    // A topic's turn ends at either limit, so that a backlog of large samples delays neither the others nor a stop.
    private static final int TURN_SAMPLES = 1024;
    private static final int TURN_BYTES = 1 << 20;

    private final Set<String> otherTypes = new HashSet<>();
    private final Participant participant;
    private final EndpointData first;
    private final McapWriter file;
    private final Observer observer;
    private final Types types;
    private @Nullable TopicChannels channels;
    private long taken;
    private long messages;

    /** The first publisher decides the type. */
    Track(Participant participant, EndpointData first, Types types, McapWriter file, WaitSet waitSet) {
        this.participant = participant;
        this.first = first;
        this.file = file;
        this.types = types;
        Optional<String> hash = TypeHashes.announcedBy(first);
        var observation = Observation.of(participant, first.topicName(), TypeHashes.announce(HISTORY, hash.orElse("")));
        observer = new Observer(
                participant,
                observation,
                types.raw(first.typeName(), RawType.of(first).isKeyed()),
                waitSet);
    }

    String ddsTopic() {
        return first.topicName();
    }

    void follow(List<EndpointData> publishers) {
        channels()
                .follow(publishers.stream()
                        .filter(publisher -> publisher.typeName().equals(first.typeName()))
                        .toList());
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

    int poll() {
        long end = file.length() + TURN_BYTES;
        int count = 0;
        while (count < TURN_SAMPLES && file.length() < end && observer.poll(this, 1) > 0) {
            count++;
        }
        return count;
    }

    boolean awaitsDeparted() {
        return observer.awaitsDeparted();
    }

    /** Counts what has arrived as lost, since it will not be written. */
    void abandon() {
        observer.poll((_, _, _) -> taken++, HISTORY.maxSamples());
    }

    void finish() {
        channels().finish();
    }

    @Override
    public void onSample(EndpointData publisher, DirectBuffer payload, SampleInfo info) {
        taken++;
        TopicChannels.Assignment place = channels().of(publisher, payload);
        long logTimeNs = place.logTimeNs(info.receptionTimestampNs());
        file.write(place.channel, info.sequenceNumber(), logTimeNs, info.sourceTimestampNs(), payload);
        messages++;
    }

    TopicTally tally() {
        return new Tally(Naming.bagTopic(first.topicName()), messages, observer.missed() + taken - messages);
    }

    @Override
    public void close() {
        observer.close();
    }

    /** Looking up a definition is slow, so it waits until every topic has been subscribed to. */
    private TopicChannels channels() {
        if (channels == null) {
            channels = new TopicChannels(participant, file, new Schemas(first.typeName(), types));
        }
        return channels;
    }
}
