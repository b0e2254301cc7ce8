package dev.gyre.internal.recorder;

import dev.gyre.Durability;
import dev.gyre.Qos;
import dev.gyre.internal.metrics.Log;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The last messages of each durable channel from before a part of a recording, as many as a late subscriber would have
 * got. Without them a snapshot or an excerpt would lack {@code /tf_static} and the map.
 */
final class LatchedMessages {
    private static final long MAX_BYTES = 64 << 20;

    /** What a message takes besides its payload, so that tiny ones are bounded too. */
    private static final int OVERHEAD = 128;

    private record Message(
            long order, int channelId, long sequence, long logTimeNs, long publishTimeNs, UnsafeBuffer payload) {}

    private record History(String topic, int depth, long lifespanNs, Deque<Message> messages) {}

    private final Int2ObjectHashMap<History> histories = new Int2ObjectHashMap<>();
    private long bytes;
    private long count;
    private boolean hasWarned;

    void addChannel(int channelId, StoredChannel channel) {
        Qos qos = channel.qos();
        if (qos.durability() != Durability.VOLATILE) {
            // A depth is for each instance, and these are not told apart here.
            int depth = channel.isKeyed() ? Math.max(qos.depth(), OfferedQos.FULL_DEPTH) : qos.depth();
            long lifespanNs = TimeUnit.NANOSECONDS.convert(qos.lifespan());
            histories.putIfAbsent(channelId, new History(channel.topic(), depth, lifespanNs, new ArrayDeque<>()));
        }
    }

    /** Ignores a message of a volatile channel. */
    void offer(int channelId, long sequence, long logTimeNs, long publishTimeNs, DirectBuffer payload) {
        History history = histories.get(channelId);
        if (history == null) {
            return;
        }
        long cost = (long) payload.capacity() + OVERHEAD;
        if (history.messages.size() == history.depth) {
            removeOldest(history);
        }
        while (bytes + cost > MAX_BYTES) {
            warn(history.topic);
            if (history.messages.isEmpty()) {
                return;
            }
            removeOldest(history);
        }
        byte[] copy = new byte[payload.capacity()];
        payload.getBytes(0, copy);
        history.messages.add(
                new Message(count++, channelId, sequence, logTimeNs, publishTimeNs, new UnsafeBuffer(copy)));
        bytes += cost;
    }

    /**
     * Writes those that are within their lifespan when the part starts. They get that log time, so that playing the part
     * does not begin with a long silence.
     */
    void writeTo(MessageSink sink, long logTimeNs) {
        histories.values().stream()
                .flatMap(history -> history.messages.stream()
                        .filter(message -> logTimeNs - message.logTimeNs <= history.lifespanNs))
                .sorted(Comparator.comparingLong(Message::order))
                .forEachOrdered(message -> sink.write(
                        message.channelId, message.sequence, logTimeNs, message.publishTimeNs, message.payload));
    }

    private void removeOldest(History history) {
        bytes -= history.messages.removeFirst().payload.capacity() + OVERHEAD;
    }

    private void warn(String topic) {
        if (!hasWarned) {
            hasWarned = true;
            Log.warning("The earlier messages of latched topics take over %d MiB, so some of %s are left out"
                    .formatted(MAX_BYTES >> 20, topic));
        }
    }
}
