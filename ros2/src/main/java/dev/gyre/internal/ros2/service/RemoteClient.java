package dev.gyre.internal.ros2.service;

import dev.gyre.EndpointData;
import dev.gyre.Guid;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What a server holds for one client. Each has limits of its own, so that no client uses up another's room. */
final class RemoteClient {
    static final int MAX_UNANSWERED = 8192;
    private static final long MAX_WAITING_BYTES = 32 << 20;

    /** A request can come before the news of its client's reader. This is how long that news is waited for. */
    private static final long DISCOVERY_NS = Duration.ofSeconds(10).toNanos();

    private static final long NEVER = Long.MAX_VALUE;
    private static final long UNKNOWN_PEERS = -1;

    /** The client's writer of requests. */
    final Guid source;

    final ReplyQueue replies;

    private final Queue<Frame> waiting = new ArrayDeque<>();
    private final Set<Long> running = new HashSet<>();
    private final Consumer<Frame> onTooLong = this::onTooLong;
    private final Channel channel;
    private final Consumer<String> warnings;

    /** What the client's requests call it. */
    private Guid id;

    private Set<Guid> readers = Set.of();
    private long peersVersion = UNKNOWN_PEERS;
    private long waitingBytes;
    private long unreachableSinceNs = NEVER;
    private boolean isWriterMatched;
    private boolean understandsControl;
    private boolean hasWarned;

    RemoteClient(Channel channel, Guid source, Guid id, Consumer<String> warnings) {
        this.channel = channel;
        this.source = source;
        this.id = id;
        this.warnings = warnings;
        this.replies = new ReplyQueue(channel, Dialect.of(source));
    }

    boolean hasWaitingRequests() {
        return !waiting.isEmpty();
    }

    /** Whether its next request may go to the handler. One that does not take its replies has to wait. */
    boolean canBeServed() {
        return !waiting.isEmpty() && !replies.isFull();
    }

    boolean isFull() {
        return waiting.size() + running.size() >= MAX_UNANSWERED || waitingBytes >= MAX_WAITING_BYTES;
    }

    boolean isIdle() {
        return waiting.isEmpty() && running.isEmpty() && replies.isEmpty();
    }

    boolean isReachable() {
        return unreachableSinceNs == NEVER;
    }

    /** How long it has had no reader that replies could go to. */
    long unreachableNs(long nowNs) {
        return isReachable() ? 0 : nowNs - unreachableSinceNs;
    }

    /** Whether its reader may only be late. The status of a match can come before what its peer has announced. */
    boolean isBeingDiscovered(long nowNs) {
        return !isReachable() && unreachableNs(nowNs) < DISCOVERY_NS;
    }

    void enqueue(Frame request) {
        if (!request.client().equals(id)) {
            id = request.client();
            peersVersion = UNKNOWN_PEERS;
        }
        waiting.add(request);
        waitingBytes += request.payload().length;
    }

    Frame startNext() {
        Frame request = waiting.remove();
        waitingBytes -= request.payload().length;
        running.add(request.number());
        return request;
    }

    /** Returns whether the reply has yet to be sent. */
    boolean reply(Frame request, byte[] response) {
        running.remove(request.number());
        replies.add(new Frame(request.client(), request.number(), response));
        return peersVersion == UNKNOWN_PEERS || !replies.sendWithoutLook(readers, onTooLong);
    }

    /** A client that is not Gyre's hears nothing: any reply that ROS understands would be taken for a real one. */
    void fail(Frame request, String reason) {
        running.remove(request.number());
        findEndpoints();
        if (understandsControl) {
            replies.add(ControlFrames.failure(request.client(), request.number(), reason));
        }
    }

    void refuse(Frame request) {
        String reason = replies.isFull() ? "it does not take its replies" : "it has too many unanswered requests";
        warnOnce("Refused requests of client " + source + ": " + reason);
        if (!replies.isFull()) {
            fail(request, "this client has too many unanswered requests");
        }
    }

    void onInquiry(long number) {
        if (!replies.isFull()) {
            replies.add(ControlFrames.report(
                    id, waiting.isEmpty() ? number : waiting.element().number(), running));
        }
    }

    /** Moves its replies on. The requests of a client that has left are still served, so its replies make way. */
    void send(long nowNs) {
        findEndpoints();
        boolean isReached = replies.send(readers, onTooLong);
        unreachableSinceNs = isReached ? NEVER : Math.min(unreachableSinceNs, nowNs);
        boolean hasLeft = !isReached && (!isWriterMatched || unreachableNs(nowNs) >= DISCOVERY_NS);
        if (hasLeft && replies.makeRoom()) {
            warnOnce("Dropped replies to client " + source + ": it has gone");
        }
    }

    private void onTooLong(Frame reply) {
        warnings.accept("Dropped a reply to client " + source + ": it is longer than maxSampleLength");
        if (reply.kind() == Frame.Kind.MESSAGE) {
            fail(reply, "the reply is longer than the server's maxSampleLength");
        }
    }

    /** Its reader is the one that its requests name, or else those that pair with its writer. */
    private void findEndpoints() {
        long version = channel.refreshPeers();
        if (version == peersVersion) {
            return;
        }
        peersVersion = version;
        EndpointData writer = channel.matchedWriter(source);
        isWriterMatched = writer != null;
        understandsControl |= writer != null && ControlFrames.areUnderstoodBy(writer);
        if (Dialect.of(source) == Dialect.INLINE && !id.equals(source)) {
            readers = Set.of(id);
        } else if (writer != null) {
            readers = channel.matchedReaders().stream()
                    .filter(reader -> Pairing.CLIENT.areOfOnePair(writer, reader))
                    .map(EndpointData::guid)
                    .collect(Collectors.toUnmodifiableSet());
        }
    }

    private void warnOnce(String message) {
        if (!hasWarned) {
            hasWarned = true;
            warnings.accept(message);
        }
    }
}
