package dev.gyre.internal.ros2.service;

import dev.gyre.Guid;
import dev.gyre.Status;
import dev.gyre.internal.participant.ParticipantClock;
import dev.gyre.internal.ros2.entities.Alarm;
import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.internal.runtime.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server's clients, which take turns at its handler. It is thread-safe, and runs none of the application's code. */
final class RemoteClients {
    /** A request that has been given to the handler. */
    record Request(Guid source, Frame frame) {}

    private static final Duration REVIEW_INTERVAL = Duration.ofMillis(250);
    private static final long MIN_LOOK_INTERVAL_NS = 1_000_000;
    private static final long MAX_LOOK_INTERVAL_NS = 100_000_000;

    /** How long replies are kept for a client that may only have been cut off. */
    private static final Duration RETENTION = Duration.ofMinutes(1);

    private static final int MAX_UNREACHABLE = 1024;
    private static final long MAX_UNREACHABLE_BYTES = 64 << 20;

    private final Map<Guid, RemoteClient> bySource = new LinkedHashMap<>();

    /** Those that have waiting requests, the next to be served first. */
    private final SequencedSet<RemoteClient> turns = new LinkedHashSet<>();

    private final Channel channel;
    private final Clock clock;
    private final Alarm review;
    private final Consumer<String> warnings;

    /** The last client whose request reached its limit. */
    private @Nullable RemoteClient filled;

    private long servedNs;
    private long lookNs;

    RemoteClients(NodeParts node, Channel channel, Consumer<String> warnings) {
        this.channel = channel;
        this.warnings = warnings;
        this.clock = ParticipantClock.of(node.endpoints().participant());
        this.review = new Alarm(node, this::review);
        channel.writer.watch(Status.Matched.class, _ -> onMatched());
    }

    /**
     * Whether to take another request from the reader. While a full client is being served the answer is no, so that the
     * reader fills and holds the writers back. Waiting for one that cannot be served would stop all the others.
     */
    synchronized boolean haveRoom() {
        return filled == null || !filled.isFull() || !filled.canBeServed();
    }

    synchronized void onRequest(Guid source, Frame request) {
        RemoteClient client = clientOf(source, request);
        if (client.isFull() && !client.canBeServed()) {
            client.refuse(request);
            send(client);
        } else {
            client.enqueue(request);
            turns.add(client);
            filled = client.isFull() ? client : null;
        }
    }

    synchronized void onInquiry(Guid source, Frame inquiry) {
        RemoteClient client = clientOf(source, inquiry);
        client.onInquiry(inquiry.number());
        send(client);
    }

    /** Null if no request can be served now. It makes no garbage while there is none. */
    synchronized @Nullable Request next() {
        if (turns.isEmpty()) {
            return null;
        }
        long nowNs = clock.nowNs();
        if (nowNs >= lookNs) {
            lookForAcknowledgments(nowNs);
        }
        for (int left = turns.size(); left > 0; left--) {
            RemoteClient client = turns.getFirst();
            Frame frame = client.canBeServed() ? client.startNext() : null;
            if (client.hasWaitingRequests()) {
                turns.addLast(client);
            } else {
                turns.remove(client);
            }
            if (frame != null) {
                servedNs = nowNs;
                lookNs = Math.min(lookNs, nowNs + MIN_LOOK_INTERVAL_NS);
                return new Request(client.source, frame);
            }
        }
        return null;
    }

    /** How long the executor may sleep after {@link #next} gave nothing. No condition tells of an acknowledgment. */
    synchronized long delayNs() {
        return turns.isEmpty() ? Long.MAX_VALUE : Math.max(0, lookNs - clock.nowNs());
    }

    synchronized void reply(Request request, byte[] response) {
        RemoteClient client = clientOf(request.source, request.frame);
        if (client.reply(request.frame, response)) {
            send(client);
        } else {
            review.within(REVIEW_INTERVAL);
        }
    }

    synchronized void fail(Request request, String reason) {
        RemoteClient client = clientOf(request.source, request.frame);
        client.fail(request.frame, reason);
        send(client);
    }

    private RemoteClient clientOf(Guid source, Frame frame) {
        return bySource.computeIfAbsent(source, _ -> new RemoteClient(channel, source, frame.client(), warnings));
    }

    private void send(RemoteClient client) {
        long nowNs = clock.nowNs();
        client.send(nowNs);
        review.within(client.isBeingDiscovered(nowNs) ? discoveryInterval(client, nowNs) : REVIEW_INTERVAL);
    }

    /** No status tells when discovery knows all of a client, so the server looks again, ever less often. */
    private static Duration discoveryInterval(RemoteClient client, long nowNs) {
        return Duration.ofNanos(
                Math.clamp(client.unreachableNs(nowNs), MIN_LOOK_INTERVAL_NS, REVIEW_INTERVAL.toNanos()));
    }

    /** Looks ever less often while nobody can be served. */
    private void lookForAcknowledgments(long nowNs) {
        lookNs = nowNs + Math.clamp((nowNs - servedNs) / 4, MIN_LOOK_INTERVAL_NS, MAX_LOOK_INTERVAL_NS);
        boolean isAnyHeldUp = false;
        for (RemoteClient client : turns) {
            if (!client.canBeServed()) {
                client.send(nowNs);
                isAnyHeldUp |= !client.canBeServed();
            }
        }
        if (isAnyHeldUp) {
            channel.askForAcknowledgments();
        }
    }

    private synchronized void onMatched() {
        if (!bySource.isEmpty()) {
            review.within(Duration.ZERO);
        }
    }

    private synchronized void review() {
        if (channel.isClosed()) {
            bySource.clear();
            turns.clear();
            filled = null;
            return;
        }
        long nowNs = clock.nowNs();
        bySource.values().forEach(client -> client.send(nowNs));
        bySource.values().removeIf(RemoteClient::isIdle);
        forgetUnreachable(nowNs);
        for (RemoteClient client : bySource.values()) {
            if (client.isBeingDiscovered(nowNs)) {
                review.within(discoveryInterval(client, nowNs));
            } else {
                review.within(client.isReachable() && !client.replies.isEmpty() ? REVIEW_INTERVAL : RETENTION);
            }
        }
    }

    /** Those that left last are kept. */
    private void forgetUnreachable(long nowNs) {
        List<RemoteClient> unreachable = bySource.values().stream()
                .filter(client -> !client.isReachable() && !client.hasWaitingRequests())
                .sorted(Comparator.comparingLong(client -> client.unreachableNs(nowNs)))
                .toList();
        long bytes = 0;
        for (int i = 0; i < unreachable.size(); i++) {
            RemoteClient client = unreachable.get(i);
            bytes += client.replies.bytes();
            if (i >= MAX_UNREACHABLE
                    || bytes > MAX_UNREACHABLE_BYTES
                    || client.unreachableNs(nowNs) >= RETENTION.toNanos()) {
                bySource.remove(client.source);
            }
        }
    }
}
