package dev.gyre.internal.recorder;

import dev.gyre.Qos;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.recorder.mcap.Channel;
import dev.gyre.recorder.BagChannel;
import dev.gyre.recorder.BagWriter;
import dev.gyre.recorder.BagWriterOptions;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Checks and serializes what a program writes, for a {@link BagOutput}. */
public final class LocalBagWriter implements BagWriter {
    /** Spares each message the hashing of its channel's definition. */
    private final IdentityHashMap<BagChannel, Integer> idsOfCopied = new IdentityHashMap<>();

    private final Map<Channel, Integer> ids = new HashMap<>();
    private final ExpandableArrayBuffer serialized = new ExpandableArrayBuffer();
    private final UnsafeBuffer region = new UnsafeBuffer(0, 0);
    private final BagOutput output;
    private boolean isClosed;

    public LocalBagWriter(Path path, BagWriterOptions options) {
        output = new BagOutput(path, options);
        output.beginFile();
    }

    @Override
    public <T> Topic<T> topic(String name, DataType<T, ?, ?> type, Qos qos) {
        checkOpen();
        DataRepresentation representation =
                (qos.representations().isEmpty() ? type.representations() : qos.representations()).getFirst();
        SampleEncoder<T, ?> encoder = WireType.of(type).newEncoder(representation);
        int id = idOf(NewChannels.of(name, type, qos.representations(representation)));
        return new Topic<>() {
            private long sequence;

            @Override
            public void write(long timeNs, T message) {
                int capacity = encoder.sizeOf(message);
                serialized.checkLimit(capacity);
                region.wrap(serialized.byteArray(), 0, capacity);
                region.wrap(serialized.byteArray(), 0, encoder.encode(message, region, 0, capacity));
                append(id, sequence + 1, timeNs, timeNs, region);
                sequence++;
            }
        };
    }

    @Override
    public void write(
            BagChannel channel, long sequenceNumber, long logTimeNs, long publishTimeNs, DirectBuffer payload) {
        append(idOf(channel), sequenceNumber, logTimeNs, publishTimeNs, payload);
    }

    @Override
    public void sync() {
        checkOpen();
        output.sync();
    }

    @Override
    public List<Path> files() {
        return output.files();
    }

    @Override
    public long bytes() {
        return output.bytes();
    }

    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            output.close();
        }
    }

    BagOutput output() {
        return output;
    }

    /** Adds a copy of the channel, unless the bag has its like. */
    int idOf(BagChannel channel) {
        checkOpen();
        Integer id = idsOfCopied.get(channel);
        if (id == null) {
            id = idOf(NewChannels.copyOf(channel));
            idsOfCopied.put(channel, id);
        }
        return id;
    }

    private int idOf(Channel channel) {
        return ids.computeIfAbsent(channel, output::add);
    }

    private void append(int channelId, long sequence, long logTimeNs, long publishTimeNs, DirectBuffer payload) {
        checkOpen();
        if (logTimeNs < 0) {
            throw new IllegalArgumentException("A log time cannot be negative: " + logTimeNs);
        }
        output.write(channelId, sequence, logTimeNs, publishTimeNs, payload);
    }

    private void checkOpen() {
        if (isClosed) {
            throw new IllegalStateException("The bag's writer is closed");
        }
    }
}
