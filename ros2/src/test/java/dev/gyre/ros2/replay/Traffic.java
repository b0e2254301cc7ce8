package dev.gyre.ros2.replay;

import dev.gyre.Guid;
import dev.gyre.internal.codec.Data;
import dev.gyre.internal.codec.EntitySubmessage;
import dev.gyre.internal.codec.Heartbeat;
import dev.gyre.internal.codec.MessageParser;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Receiver;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.agrona.concurrent.UnsafeBuffer;

/** The samples that participants sent each other, each once and in order, as Gyre's parser reads them. */
final class Traffic {
    static final int PARTICIPANTS = 0x000100c2;
    static final int PUBLICATIONS = 0x000003c2;
    static final int SUBSCRIPTIONS = 0x000004c2;

    private static final int RTPS_HEADER = 20;
    private static final int GUID_PREFIX_OFFSET = 8;

    private record Id(Guid writer, long number) {}

    private record Partial(Change change, BitSet bytesPresent) {}

    private final Map<Id, Change> changes = new LinkedHashMap<>();
    private final Map<Id, Partial> partials = new HashMap<>();
    private final Map<Guid, Long> lastNumbers = new HashMap<>();
    private final Map<Guid, Announced> endpoints = new LinkedHashMap<>();

    /** A capture of two participants. */
    static Traffic read(Path capture) throws IOException {
        List<byte[]> messages = Pcap.datagrams(capture).stream()
                .filter(datagram -> datagram.length >= RTPS_HEADER)
                .toList();
        List<Guid> parties = messages.stream().map(Traffic::senderOf).distinct().toList();
        Traffic traffic = new Traffic();
        messages.forEach(message -> traffic.add(message, parties.get(1 - parties.indexOf(senderOf(message)))));
        return traffic;
    }

    private static Guid senderOf(byte[] message) {
        return Change.guidAt(ByteBuffer.wrap(message), GUID_PREFIX_OFFSET).participant();
    }

    synchronized void add(byte[] message, Guid addressee) {
        if (!new MessageParser(addressee.high(), addressee.low(), this::onSubmessage)
                .parse(new UnsafeBuffer(message), 0, message.length)) {
            throw new AssertionError("A message of " + senderOf(message) + " is malformed");
        }
    }

    synchronized List<Change> changes() {
        return new ArrayList<>(changes.values());
    }

    List<Change> changesOf(Guid writer) {
        return changes().stream()
                .filter(change -> change.writer().equals(writer))
                .toList();
    }

    synchronized boolean has(Guid writer, long number) {
        return changes.containsKey(new Id(writer, number));
    }

    /** The last number that a writer's heartbeats have named. */
    synchronized long lastNumber(Guid writer) {
        return lastNumbers.getOrDefault(writer, 0L);
    }

    synchronized List<Announced> endpointsOf(Guid participant) {
        return endpoints.values().stream()
                .filter(endpoint -> endpoint.guid().participant().equals(participant))
                .toList();
    }

    synchronized Optional<Announced> endpoint(Guid guid) {
        return Optional.ofNullable(endpoints.get(guid));
    }

    /** Empty for discovery's own writers. */
    String topicOf(Change change) {
        return endpoint(change.writer()).map(Announced::topic).orElse("");
    }

    List<Change> samples(Guid participant, String topic) {
        return changes().stream()
                .filter(change -> change.writer().participant().equals(participant))
                .filter(change -> topicOf(change).equals(topic))
                .toList();
    }

    private void onSubmessage(Receiver receiver, EntitySubmessage submessage) {
        Guid writer = new Guid(receiver.sourceHigh(), receiver.sourceLow(submessage.writerId()));
        if (submessage instanceof Heartbeat heartbeat) {
            lastNumbers.merge(writer, heartbeat.lastSn(), Math::max);
        } else if (submessage instanceof Data data && data.payloadKind() == PayloadKind.DATA) {
            onData(new Id(writer, data.writerSn()), data);
        }
    }

    private void onData(Id id, Data data) {
        Partial partial = partials.computeIfAbsent(id, _ -> {
            byte[] inlineQos = new byte[data.inlineQos().length()];
            data.buffer().getBytes(data.inlineQos().offset(), inlineQos);
            return new Partial(
                    new Change(id.writer, id.number, inlineQos, new byte[(int) data.sampleSize()]), new BitSet());
        });
        Change change = partial.change;
        int start = data.isFragment() ? (int) (data.fragmentStartingNum() - 1) * data.fragmentSize() : 0;
        if (changes.containsKey(id)) {
            return;
        }
        data.buffer().getBytes(data.payloadOffset(), change.payload(), start, data.payloadLength());
        partial.bytesPresent.set(start, start + data.payloadLength());
        if (partial.bytesPresent.cardinality() == change.payload().length) {
            changes.put(id, change);
            if (id.writer.entityId() == PUBLICATIONS || id.writer.entityId() == SUBSCRIPTIONS) {
                Announced endpoint = Announced.of(change, id.writer.entityId() == PUBLICATIONS);
                endpoints.put(endpoint.guid(), endpoint);
            }
        }
    }
}
