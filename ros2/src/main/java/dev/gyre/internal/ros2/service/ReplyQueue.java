package dev.gyre.internal.ros2.service;

import dev.gyre.Guid;
import dev.gyre.internal.rtps.ReaderProgress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The replies that one client has yet to acknowledge, in order. A writer owes a reader nothing from before their match,
 * so a reply waits here until the client's reader is matched, and is written again if the match is made anew.
 */
final class ReplyQueue {
    /** Twice a Gyre client's window, so that such a client is held up only if it stalls. */
    private static final int MAX_REPLIES = 2 * OpenCalls.MAX_CALLS;

    private static final long MAX_BYTES = 16 << 20;

    /** So many short replies are written between two looks at what the client has acknowledged. */
    private static final int REPLIES_PER_LOOK = 32;

    private static final long MAX_BYTES_WITHOUT_LOOK = 256 << 10;

    private record Written(Frame frame, long number) {}

    private final Deque<Written> written = new ArrayDeque<>();
    private final Deque<Frame> unwritten = new ArrayDeque<>();
    private final Channel channel;
    private final Dialect dialect;
    private long bytes;
    private int repliesSinceLook;

    ReplyQueue(Channel channel, Dialect dialect) {
        this.channel = channel;
        this.dialect = dialect;
    }

    boolean isEmpty() {
        return written.isEmpty() && unwritten.isEmpty();
    }

    boolean isFull() {
        return written.size() + unwritten.size() >= MAX_REPLIES || bytes >= MAX_BYTES;
    }

    long bytes() {
        return bytes;
    }

    void add(Frame reply) {
        unwritten.add(reply);
        bytes += reply.payload().length;
    }

    /**
     * Lets go of what is acknowledged, and writes what is not yet written.
     *
     * @param onTooLong is given each reply that can never be written
     * @return false if none of the readers is matched
     */
    boolean send(Set<Guid> readers, Consumer<Frame> onTooLong) {
        repliesSinceLook = 0;
        ReaderProgress progress = slowestOf(readers);
        if (progress == null || (!written.isEmpty() && written.element().number < progress.sinceSn())) {
            takeBackWritten();
        }
        if (progress == null) {
            return false;
        }
        while (!written.isEmpty() && written.element().number <= progress.acknowledgedSn()) {
            Written delivered = written.remove();
            channel.withdraw(delivered.number);
            bytes -= delivered.frame.payload().length;
        }
        write(readers, onTooLong);
        return true;
    }

    /**
     * Writes a reply that follows others closely, without a look at the client's progress. If the match has changed
     * meanwhile, the next {@link #send} writes them all again.
     *
     * @return false if it is time for {@link #send} instead
     */
    boolean sendWithoutLook(Set<Guid> readers, Consumer<Frame> onTooLong) {
        if (written.isEmpty()
                || unwritten.size() > 1
                || bytes > MAX_BYTES_WITHOUT_LOOK
                || ++repliesSinceLook >= REPLIES_PER_LOOK) {
            return false;
        }
        write(readers, onTooLong);
        return true;
    }

    /** Gives up the oldest replies until there is room for another, and returns whether there were any. */
    boolean makeRoom() {
        boolean wasFull = isFull();
        takeBackWritten();
        while (isFull()) {
            removeOldest();
        }
        return wasFull;
    }

    private void write(Set<Guid> readers, Consumer<Frame> onTooLong) {
        while (!unwritten.isEmpty()) {
            try {
                long number = channel.write(dialect, unwritten.element(), readers);
                if (number == Channel.NOT_WRITTEN) {
                    break;
                }
                written.add(new Written(unwritten.remove(), number));
            } catch (IllegalArgumentException tooLong) {
                onTooLong.accept(removeOldest());
            }
        }
    }

    private Frame removeOldest() {
        Frame oldest = unwritten.remove();
        bytes -= oldest.payload().length;
        return oldest;
    }

    private void takeBackWritten() {
        while (!written.isEmpty()) {
            Written last = written.removeLast();
            channel.withdraw(last.number);
            unwritten.addFirst(last.frame);
        }
    }

    private @Nullable ReaderProgress slowestOf(Set<Guid> readers) {
        ReaderProgress slowest = null;
        for (Guid reader : readers) {
            ReaderProgress progress = channel.progressOf(reader);
            if (slowest == null || (progress != null && progress.acknowledgedSn() < slowest.acknowledgedSn())) {
                slowest = progress;
            }
        }
        return slowest;
    }
}
