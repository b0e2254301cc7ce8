package dev.gyre.internal.protocol;

import dev.gyre.Guid;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;

/** What a reader keeps of the writers that it is no longer matched with, within bounds. */
final class DepartedWriters {
    private static final int MAX_WRITERS = 1024;

    private final SequencedMap<Guid, Long> nextSns = new LinkedHashMap<>();
    private final Map<WriterProxy, Long> waiting = new HashMap<>();
    private final long maxWaitingBytes;
    private long waitingBytes;

    DepartedWriters(long maxWaitingBytes) {
        this.maxWaitingBytes = maxWaitingBytes;
    }

    /** A writer whose lease ran out may come back, and then nothing that it wrote may be delivered again. */
    void remember(Guid writer, long nextSn) {
        nextSns.putLast(writer, nextSn);
        if (nextSns.size() > MAX_WRITERS) {
            nextSns.pollFirstEntry();
        }
    }

    /** The next sequence number to deliver from a writer. */
    long recall(Guid writer) {
        Long nextSn = nextSns.remove(writer);
        return nextSn == null ? 1 : nextSn;
    }

    /** Whether a departed writer's changes may go on waiting for room in the history. */
    boolean mayWait(WriterProxy writer, long bytes) {
        boolean hasRoom =
                waiting.isEmpty() || (waiting.size() < MAX_WRITERS && waitingBytes + bytes <= maxWaitingBytes);
        if (hasRoom && !waiting.containsKey(writer)) {
            waiting.put(writer, bytes);
            waitingBytes += bytes;
        }
        return waiting.containsKey(writer);
    }

    void stopWaiting(WriterProxy writer) {
        Long bytes = waiting.remove(writer);
        waitingBytes -= bytes == null ? 0 : bytes;
    }
}
