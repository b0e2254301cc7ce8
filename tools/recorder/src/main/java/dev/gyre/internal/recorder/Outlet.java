package dev.gyre.internal.recorder;

import dev.gyre.Counter;
import dev.gyre.DataWriter;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.internal.discovery.TypeHash;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.observer.RawType;
import dev.gyre.internal.participant.LocalParticipant;
import dev.gyre.recorder.TopicTally;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The writer that plays a channel. */
final class Outlet {
    private static final int ENCAPSULATION_LENGTH = 4;

    private final List<StoredChannel> channels;
    private final String topic;
    private final @Nullable DataWriter<DirectBuffer, ?> writer;
    private long messages;
    private long refused;

    // What has been written since every subscriber was last known to have it all.
    private int unacknowledged;
    private long unacknowledgedBytes;

    Outlet(Participant participant, Outlets.Plan plan, Types types) {
        channels = plan.channels();
        topic = plan.topic();
        writer = writerFor(participant, plan, types);
        if (writer != null) {
            LocalParticipant.expectRefusals(writer);
        }
    }

    List<StoredChannel> channels() {
        return channels;
    }

    /** Empty if the channel cannot be played. */
    Stream<DataWriter<?, ?>> writer() {
        return Stream.ofNullable(writer);
    }

    /** Returns false if it is to be offered again, because readers are behind. */
    boolean offer(DirectBuffer payload) {
        if (writer == null) {
            refused++;
            return true;
        }
        if (payload.capacity() < ENCAPSULATION_LENGTH) {
            return refuse("it has %d bytes, and a sample has at least 4".formatted(payload.capacity()));
        }
        int length = BitUtil.align(payload.capacity(), Integer.BYTES);
        if (!hasRoom(writer, length)) {
            return false;
        }
        try {
            return switch (writer.write(payload)) {
                case WRITTEN -> {
                    messages++;
                    unacknowledged++;
                    unacknowledgedBytes += length;
                    yield true;
                }
                case BACK_PRESSURED -> false;
                case TOO_MANY_INSTANCES -> refuse("the topic has too many instances");
            };
        } catch (IllegalArgumentException e) {
            return refuse(String.valueOf(e.getMessage()));
        }
    }

    TopicTally tally() {
        long undelivered = writer().map(DataWriter::metrics)
                .mapToLong(metrics -> metrics.count(Counter.SAMPLES_REPLACED) + metrics.count(Counter.SAMPLES_EXPIRED))
                .sum();
        return new Tally(topic, messages, refused + undelivered);
    }

    /** A durable history is keep-last, and would replace a message that a subscriber still lacks rather than wait. */
    private boolean hasRoom(DataWriter<?, ?> target, int length) {
        Qos qos = target.qos();
        boolean mayBeFull = qos.isKeepAll()
                ? unacknowledged >= qos.maxSamples() || unacknowledgedBytes + length > qos.maxBytes()
                : unacknowledged >= qos.depth();
        if (mayBeFull) {
            if (!target.waitForAcknowledgments(Duration.ZERO)) {
                return false;
            }
            unacknowledged = 0;
            unacknowledgedBytes = 0;
        }
        return true;
    }

    private boolean refuse(String cause) {
        if (refused++ == 0) {
            Log.warning("A message on %s cannot be played: %s".formatted(topic, cause));
        }
        return true;
    }

    private static @Nullable DataWriter<DirectBuffer, ?> writerFor(
            Participant participant, Outlets.Plan plan, Types types) {
        StoredChannel channel = plan.merged();
        try {
            if (!channel.isCdr()) {
                throw new IllegalArgumentException("its messages are '%s', not CDR".formatted(channel.encoding()));
            }
            if (channel.type().isEmpty()) {
                throw new IllegalArgumentException("the bag does not name its type");
            }
            // A bag holds no disposals, so its end should make none.
            Qos qos = plan.qos().autodispose(false).maxInstances(Qos.MAX_LIMIT).maxBlockingTime(Duration.ZERO);
            RawType type = types.toPlay(channel);
            // The type is there to be looked up. A bag's IDL may not be quite its publisher's, so it refuses nobody.
            if (type.descriptor() != null && TypeHash.announcedIn(qos).isEmpty()) {
                qos = qos.ignoreTypeHash(true);
            }
            // Without their keys, all instances share one history.
            boolean sharesHistory = type.isKeyed() && type.keys() == null;
            return participant.writer(
                    participant.topic(plan.ddsTopic(), type),
                    sharesHistory ? OfferedQos.atLeast(qos, OfferedQos.FULL_DEPTH) : qos);
        } catch (IllegalArgumentException e) {
            Log.warning("%s cannot be played: %s".formatted(channel.topic(), e.getMessage()));
            return null;
        }
    }
}
