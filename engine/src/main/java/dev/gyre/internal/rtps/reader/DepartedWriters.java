package dev.gyre.internal.rtps.reader;

import dev.gyre.Guid;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;

/** What a reader keeps of the writers that it is no longer matched with, within bounds. */
final class DepartedWriters {
    private static final int MAX_WRITERS = 1024;

    /**
     * Where a reader left off with a writer.
     *
     * @param firstLiveSn from which changes that never come are lost
     */
    record Position(long nextSn, long firstLiveSn) {
        static final Position START = new Position(1, Long.MAX_VALUE);
    }

    private final long maxWaitingBytes;

    // Each is made for its first entry, which most readers never have.
    private SequencedMap<Guid, Position> positions = Collections.emptyNavigableMap();
    private Map<WriterProxy, Long> waiting = Map.of();
    private long waitingBytes;

    DepartedWriters(long maxWaitingBytes) {
        this.maxWaitingBytes = maxWaitingBytes;
    }

    /** A writer whose lease ran out may come back, and then what it wrote meanwhile must be accounted for. */
    void remember(Guid writer, Position position) {
        positions = positions.isEmpty() ? new LinkedHashMap<>() : positions;
        positions.putLast(writer, position);
        if (positions.size() > MAX_WRITERS) {
            positions.pollFirstEntry();
        }
    }

    Position recall(Guid writer) {
        return Objects.requireNonNullElse(positions.isEmpty() ? null : positions.remove(writer), Position.START);
    }

    /** Whether a departed writer's changes may go on waiting for room in the history. */
    boolean mayWait(WriterProxy writer, long bytes) {
        boolean hasRoom =
                waiting.isEmpty() || (waiting.size() < MAX_WRITERS && waitingBytes + bytes <= maxWaitingBytes);
        if (hasRoom && !waiting.containsKey(writer)) {
            waiting = waiting.isEmpty() ? new HashMap<>() : waiting;
            waiting.put(writer, bytes);
            waitingBytes += bytes;
        }
        return waiting.containsKey(writer);
    }

    void stopWaiting(WriterProxy writer) {
        Long bytes = waiting.isEmpty() ? null : waiting.remove(writer);
        waitingBytes -= bytes == null ? 0 : bytes;
    }
}
