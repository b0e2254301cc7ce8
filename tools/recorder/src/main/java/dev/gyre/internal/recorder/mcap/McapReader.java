package dev.gyre.internal.recorder.mcap;

import dev.gyre.recorder.BagException;
import java.nio.file.Path;
import java.util.List;
import java.util.PriorityQueue;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Goes through a file's messages in the order of log time. It holds only the chunks that overlap at that time. */
final class McapReader implements MessageReader {
    private final PriorityQueue<LoadedSpan> loaded = new PriorityQueue<>();
    private final UnsafeBuffer payload = new UnsafeBuffer(0, 0);
    private final Contents contents;
    private final Query query;
    private final List<Span> spans;
    private final Input input;
    private @Nullable ExpandableArrayBuffer spareBuffer;
    private @Nullable LoadedSpan current;
    private long loadedBytes;
    private int nextSpan;
    private long count;
    private int channelId;
    private long sequence;
    private long logTimeNs;
    private long publishTimeNs;

    McapReader(Contents contents, Path bytes, Query query) {
        this.contents = contents;
        this.query = query;
        spans = contents.spans.stream().filter(span -> span.isWantedBy(query)).toList();
        input = Input.open(contents.path(), bytes);
    }

    @Override
    public boolean next() {
        if (current != null) {
            putBack(current);
            current = null;
        }
        for (; nextSpan < spans.size() && isDue(spans.get(nextSpan)); nextSpan++) {
            load(spans.get(nextSpan));
        }
        current = loaded.poll();
        if (current == null) {
            checkEnd();
            return false;
        }
        Records message = current.take();
        channelId = message.u16();
        sequence = message.u32();
        logTimeNs = message.u64();
        publishTimeNs = message.u64();
        message.wrapRest(payload);
        count++;
        return true;
    }

    @Override
    public int channelId() {
        return channelId;
    }

    @Override
    public long sequence() {
        return sequence;
    }

    @Override
    public long logTimeNs() {
        return logTimeNs;
    }

    @Override
    public long publishTimeNs() {
        return publishTimeNs;
    }

    @Override
    public DirectBuffer payload() {
        return payload;
    }

    @Override
    public String place() {
        return "byte " + (current == null ? 0 : current.records.offset());
    }

    @Override
    public void close() {
        input.close();
    }

    private boolean isDue(Span span) {
        return loaded.isEmpty() || !loaded.element().precedes(span);
    }

    private void load(Span span) {
        if (loadedBytes > HeapLimits.OVERLAP) {
            throw new BagException(
                    "cannot read %s: at byte %d, over %d MiB of chunks overlap in time; sort it with 'mcap sort'"
                            .formatted(contents.path(), span.offset(), HeapLimits.OVERLAP >> 20));
        }
        var buffer = spareBuffer == null ? new ExpandableArrayBuffer() : spareBuffer;
        spareBuffer = null;
        var loadedSpan = new LoadedSpan(span, input, contents, query, buffer);
        loadedBytes += buffer.capacity();
        putBack(loadedSpan);
    }

    private void putBack(LoadedSpan span) {
        if (span.hasMessage()) {
            loaded.add(span);
        } else {
            loadedBytes -= span.buffer.capacity();
            spareBuffer = span.buffer;
        }
    }

    private void checkEnd() {
        if (query.wantsAllOf(contents) && count != contents.messages().count()) {
            throw input.damage(
                    input.length(),
                    "its summary counts %d messages, and its chunks hold %d"
                            .formatted(contents.messages().count(), count));
        }
    }
}
