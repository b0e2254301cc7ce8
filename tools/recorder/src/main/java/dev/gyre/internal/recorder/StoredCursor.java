package dev.gyre.internal.recorder;

import dev.gyre.internal.recorder.StoredBag.Part;
import dev.gyre.internal.recorder.decompression.Decompressor;
import dev.gyre.internal.recorder.mcap.HeapLimits;
import dev.gyre.internal.recorder.mcap.MessageReader;
import dev.gyre.internal.recorder.mcap.Query;
import dev.gyre.internal.recorder.mcap.TimeRange;
import dev.gyre.recorder.BagCursor;
import dev.gyre.recorder.BagException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.DataFormatException;
import org.agrona.DirectBuffer;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Goes through a bag's files in turn. It opens only those that hold something that is wanted, and one at a time. */
final class StoredCursor implements BagCursor {
    private final Decompressor decompressor = new Decompressor();
    private final UnsafeBuffer unpacked = new UnsafeBuffer(0, 0);
    private final Iterator<Part> remaining;
    private final Map<StoredChannel, Long> firstNs;
    private final long lastNs;
    private final boolean hasCompressedMessages;
    private byte[] unpackedBytes = {};
    private DirectBuffer payload = unpacked;
    private @Nullable Part part;
    private @Nullable MessageReader reader;
    private @Nullable StoredChannel channel;
    private boolean isClosed;

    /** @param firstNs the earliest log time that is wanted, for each channel that is */
    StoredCursor(List<Part> parts, Map<StoredChannel, Long> firstNs, long lastNs, boolean hasCompressedMessages) {
        remaining = parts.iterator();
        this.firstNs = firstNs;
        this.lastNs = lastNs;
        this.hasCompressedMessages = hasCompressedMessages;
    }

    @Override
    public boolean next() {
        if (isClosed) {
            throw new IllegalStateException("The cursor is closed");
        }
        channel = null;
        while (reader == null || !reader.next()) {
            endPart();
            if (!remaining.hasNext()) {
                return false;
            }
            begin(remaining.next());
        }
        Part current = Objects.requireNonNull(part);
        StoredChannel found = Objects.requireNonNull(current.channels().get(reader.channelId()));
        payload = reader.payload();
        // No CDR starts as zstd does, so a file that has lost its metadata.yaml is understood too.
        if (Decompressor.isZstd(payload) && (hasCompressedMessages || found.isCdr())) {
            unpack(current, reader);
        }
        channel = found;
        return true;
    }

    @Override
    public StoredChannel channel() {
        if (channel == null) {
            throw new IllegalStateException("The cursor is at no message");
        }
        return channel;
    }

    @Override
    public long sequenceNumber() {
        return reader == null ? 0 : reader.sequence();
    }

    @Override
    public long logTimeNs() {
        return reader == null ? 0 : reader.logTimeNs();
    }

    @Override
    public long publishTimeNs() {
        return reader == null ? 0 : reader.publishTimeNs();
    }

    @Override
    public DirectBuffer payload() {
        return payload;
    }

    @Override
    public void close() {
        isClosed = true;
        closeReader();
    }

    private void begin(Part next) {
        var query = new Query(new Int2ObjectHashMap<>(), lastNs);
        next.channels().forEach((id, stored) -> {
            Long first = firstNs.get(stored);
            if (first != null) {
                query.firstNs().put(id, first);
            }
        });
        TimeRange times = next.file().contents().messages();
        boolean isWanted =
                query.firstNs().keySet().stream().anyMatch(id -> query.wants(id, times.startNs(), times.endNs()));
        reader = isWanted ? next.file().read(query) : null;
        part = isWanted || !remaining.hasNext() ? next : null;
    }

    /** Damage is thrown if it may have cost a message that is wanted. */
    private void endPart() {
        closeReader();
        if (part != null && lastNs >= part.file().contents().messages().endNs()) {
            part.file().damage().ifPresent(damage -> {
                throw damage;
            });
        }
    }

    private void closeReader() {
        MessageReader finished = reader;
        reader = null;
        if (finished != null) {
            finished.close();
        }
    }

    private void unpack(Part current, MessageReader message) {
        byte[] stored = Objects.requireNonNull(payload.byteArray());
        int from = payload.wrapAdjustment();
        int length = payload.capacity();
        try {
            long size = decompressor.zstdSize(stored, from, length, HeapLimits.PIECE);
            if (size > HeapLimits.PIECE) {
                throw new BagException("cannot read %s: at %s, a message expands to %d bytes or more, and %s"
                        .formatted(current.file().contents().path(), message.place(), size, HeapLimits.ofPiece()));
            }
            int limit = (int) Math.min(size, Decompressor.bound(length));
            unpackedBytes = unpackedBytes.length < limit ? new byte[limit] : unpackedBytes;
            unpacked.wrap(unpackedBytes, 0, decompressor.zstd(stored, from, length, unpackedBytes, limit));
            payload = unpacked;
        } catch (DataFormatException e) {
            throw new BagException(
                    "%s is damaged at %s: a message is not valid zstd: %s"
                            .formatted(current.file().contents().path(), message.place(), e.getMessage()),
                    e);
        }
    }
}
