package dev.gyre.internal.cli.perf;

import dev.gyre.BuiltinTopic;
import dev.gyre.DataWriter;
import dev.gyre.DiscoveryListener;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.ParticipantData;
import dev.gyre.Qos;
import dev.gyre.Topic;
import dev.gyre.WriteOptions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * A pong writer for each peer, in a partition that only that peer reads. They belong to the hot thread, which learns of
 * peers through a queue, so none is closed in the middle of an answer.
 */
final class PongWriters {
    private final Participant participant;
    private final Topic<KeyedSeq, KeyedSeq.View, KeyedSeq.Builder> topic;
    private final Qos qos;
    private final Payload payload;
    private final Queue<Runnable> changes = new ConcurrentLinkedQueue<>();
    private final Map<Guid, DataWriter<KeyedSeq, KeyedSeq.Builder>> byPeer = new HashMap<>();
    /** Saves making a participant's GUID for each ping. */
    private final Map<Guid, DataWriter<KeyedSeq, KeyedSeq.Builder>> bySender = new HashMap<>();

    private final Set<Guid> peersAnswered = new HashSet<>();
    private final WriteOptions options = new WriteOptions();
    private @Nullable Guid lastSender;
    private @Nullable DataWriter<KeyedSeq, KeyedSeq.Builder> lastWriter;

    PongWriters(
            Participant participant, Topic<KeyedSeq, KeyedSeq.View, KeyedSeq.Builder> topic, Qos qos, Payload payload) {
        this.participant = participant;
        this.topic = topic;
        this.qos = qos;
        this.payload = payload;
        participant.watch(BuiltinTopic.PARTICIPANT, new DiscoveryListener<>() {
            @Override
            public void onDiscovered(ParticipantData other) {
                if (PerfNode.isPeer(other) && !other.guid().equals(participant.guid())) {
                    changes.add(() -> add(other.guid()));
                }
            }

            @Override
            public void onLost(ParticipantData other) {
                changes.add(() -> remove(other.guid()));
            }
        });
    }

    static String partitionOf(Guid participant) {
        return participant.toString().replace(':', '_');
    }

    int followPeers() {
        Runnable change = changes.poll();
        if (change == null) {
            return 0;
        }
        change.run();
        return 1;
    }

    boolean hasAnswered(Guid peer) {
        return peersAnswered.contains(peer);
    }

    /** Sends a sample of the same number, key and size to its sender's participant, unless that is no known peer. */
    boolean echo(KeyedSeq.View sample, Guid sender, long timestampNs) {
        if (lastWriter == null || !sender.equals(lastSender)) {
            lastWriter = writerFor(sender);
            lastSender = sender;
        }
        return lastWriter != null
                && payload.write(
                        lastWriter,
                        sample.seq(),
                        sample.keyval(),
                        sample.baggage().size(),
                        options.sourceTimestampNs(timestampNs));
    }

    private @Nullable DataWriter<KeyedSeq, KeyedSeq.Builder> writerFor(Guid sender) {
        DataWriter<KeyedSeq, KeyedSeq.Builder> writer = bySender.get(sender);
        if (writer == null) {
            writer = byPeer.get(sender.participant());
            if (writer != null) {
                bySender.put(sender, writer);
                peersAnswered.add(sender.participant());
            }
        }
        return writer;
    }

    private void add(Guid peer) {
        byPeer.computeIfAbsent(peer, _ -> participant.writer(topic, qos.partitions(partitionOf(peer))));
    }

    private void remove(Guid peer) {
        lastWriter = null;
        bySender.keySet().removeIf(sender -> sender.participant().equals(peer));
        DataWriter<KeyedSeq, KeyedSeq.Builder> writer = byPeer.remove(peer);
        if (writer != null) {
            writer.close();
        }
    }
}
