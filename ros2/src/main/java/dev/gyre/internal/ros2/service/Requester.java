package dev.gyre.internal.ros2.service;

import dev.gyre.Guid;
import dev.gyre.GyreException;
import dev.gyre.internal.ros2.service.RemoteServers.RemoteServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A client's side of the protocol. It sends each request once, as the window allows, and finds the calls that will get
 * no reply. It completes no future and has no timer, and the client's lock guards it.
 *
 * @param <R> the response
 */
final class Requester<R> {
    /** A reply can come after the news that its server has gone. */
    private static final long LAST_REPLIES_NS = Duration.ofMillis(500).toNanos();

    private static final long INQUIRY_INTERVAL_NS = Duration.ofSeconds(1).toNanos();

    final OpenCalls<R> calls;
    final RemoteServers servers;

    private final String name;
    private final Channel channel;
    private final Client.Window window;
    private final BiConsumer<Call<R>, RuntimeException> onFailed;

    /** What stands for this client in Cyclone's dialect, where every client hears every reply. */
    private final Guid numberedId;

    private long inquiryNumber = Channel.NOT_WRITTEN;
    private long inquiredNs = Long.MIN_VALUE;
    private long serverlessSinceNs = Call.NEVER;

    Requester(
            String name,
            Channel channel,
            Client.Window window,
            BiConsumer<Call<R>, RuntimeException> onFailed,
            Consumer<Call<R>> onRemoved) {
        this.name = name;
        this.channel = channel;
        this.window = window;
        this.onFailed = onFailed;
        this.calls = new OpenCalls<>(channel, onRemoved);
        this.servers = new RemoteServers(channel);
        this.numberedId =
                new Guid(0, channel.writer.guid().high() ^ channel.writer.guid().low());
    }

    /** Sends what it can. Returns whether a call waits for a matched server to hear of this client. */
    boolean sendUnsent(long nowNs) {
        while (!calls.unsent().isEmpty() && !servers.all().isEmpty()) {
            serverlessSinceNs = Call.NEVER;
            if (!isWindowOpen()) {
                holdBackUnsent();
                break;
            }
            if (!sendFirstThatHasServers(nowNs)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the call that a frame is the reply to, or null if it is something else. */
    @Nullable
    Call<R> onFrame(Guid writer, Frame frame) {
        Guid client = frame.client();
        if (!client.equals(numberedId)
                && !client.equals(channel.reader.guid())
                && !client.equals(channel.writer.guid())) {
            return null;
        }
        Call<R> call = calls.withNumber(frame.number());
        if (frame.kind() == Frame.Kind.REPORT) {
            ControlFrames.reportOf(frame).ifPresent(report -> onReport(writer, report));
        } else if (call != null && frame.kind() == Frame.Kind.FAILURE) {
            if (removeServer(call, writer)) {
                fail(call, new GyreException(name + " could not answer: " + ControlFrames.reasonOf(frame)));
            }
        } else if (call != null && frame.kind() == Frame.Kind.MESSAGE && RemoteServers.isIn(writer, call.participant)) {
            calls.remove(call);
            call.answeredBy = writer.participant();
            return call;
        }
        return null;
    }

    /**
     * A call has timed out or been cancelled. It keeps its place in the window while it waits in one of Gyre's servers,
     * or a client that is always timing out would fill that server.
     */
    void onEnded(Call<R> call) {
        if (call.desertedNs != Call.NEVER
                || call.servers.keySet().stream().noneMatch(RemoteServer::understandsControl)) {
            calls.remove(call);
        }
    }

    /** Looks for calls whose servers have gone, and asks about those that have waited long. */
    void review(long nowNs) {
        List<Call<R>> slow = new ArrayList<>();
        for (Call<R> call : calls.sent()) {
            if (call.servers.entrySet().stream().noneMatch(to -> servers.mayAnswer(to.getKey(), to.getValue()))) {
                onDeserted(call, nowNs);
            } else {
                call.desertedNs = Call.NEVER;
                if (nowNs - call.sentNs >= INQUIRY_INTERVAL_NS) {
                    slow.add(call);
                }
            }
        }
        if (!calls.unsent().isEmpty() && servers.all().isEmpty()) {
            failHeldBack(nowNs);
        }
        if (nowNs >= inquiredNs + INQUIRY_INTERVAL_NS) {
            inquireAbout(slow, nowNs);
        }
    }

    /** Forgets every call, and returns them. */
    List<Call<R>> removeAll() {
        List<Call<R>> all =
                Stream.concat(calls.sent().stream(), calls.unsent().stream()).toList();
        all.forEach(calls::remove);
        return all;
    }

    private boolean isWindowOpen() {
        return calls.isWindowOpen(servers.areAllGyres() ? window.toGyre() : window.toOthers());
    }

    private void holdBackUnsent() {
        for (Call<R> call : calls.unsent().reversed()) {
            if (call.wasHeldBack) {
                break;
            }
            call.wasHeldBack = true;
        }
    }

    /** Calls that waited only for room in the window end with their server, as those that were sent do. */
    private void failHeldBack(long nowNs) {
        serverlessSinceNs = Math.min(serverlessSinceNs, nowNs);
        if (nowNs - serverlessSinceNs >= LAST_REPLIES_NS) {
            calls.unsent().stream()
                    .takeWhile(call -> call.wasHeldBack)
                    .filter(call -> call.isUnlimited)
                    .toList()
                    .forEach(this::failForGoneServer);
        }
    }

    private boolean sendFirstThatHasServers(long nowNs) {
        for (Call<R> call : calls.unsent()) {
            List<RemoteServer> available = servers.available(call.participant);
            if (!available.isEmpty()) {
                return send(call, available, nowNs);
            }
            if (call.participant == null) {
                break;
            }
        }
        return false;
    }

    private boolean send(Call<R> call, List<RemoteServer> available, long nowNs) {
        try {
            servers.audiences().forEach((dialect, readers) -> write(call, dialect, readers, available));
        } catch (IllegalArgumentException tooLong) {
            calls.onSent(call);
            fail(call, tooLong);
            return true;
        }
        if (call.numbers.isEmpty()) {
            return false;
        }
        call.sentNs = nowNs;
        calls.onSent(call);
        return true;
    }

    private void write(Call<R> call, Dialect dialect, Set<Guid> readers, List<RemoteServer> available) {
        Frame frame = dialect == Dialect.CYCLONE
                ? new Frame(numberedId, channel.nextNumber(), call.payload)
                : new Frame(channel.reader.guid(), Dialect.NO_NUMBER, call.payload);
        long number = channel.write(dialect, frame, readers);
        if (number != Channel.NOT_WRITTEN) {
            call.numbers.add(number);
            for (RemoteServer server : available) {
                if (readers.contains(server.reader())) {
                    call.servers.put(server, number);
                    if (!server.understandsControl()) {
                        call.mayBeDroppedSilently = true;
                    }
                }
            }
        }
    }

    /** A call with a time limit waits that out, since its server may only be cut off. */
    private void onDeserted(Call<R> call, long nowNs) {
        calls.leaveWindow(call);
        call.desertedNs = Math.min(call.desertedNs, nowNs);
        if (call.response.isDone()) {
            calls.remove(call);
        } else if (call.isUnlimited && nowNs - call.desertedNs >= LAST_REPLIES_NS) {
            boolean isServerBack =
                    call.servers.keySet().stream().anyMatch(server -> servers.mayAnswer(server, channel.nextNumber()));
            if (isServerBack) {
                lose(call);
            } else {
                failForGoneServer(call);
            }
        }
    }

    private void inquireAbout(List<Call<R>> slow, long nowNs) {
        Set<Guid> readers = slow.stream()
                .flatMap(call -> call.servers.keySet().stream())
                .filter(RemoteServer::understandsControl)
                .map(RemoteServer::reader)
                .collect(Collectors.toUnmodifiableSet());
        if (!readers.isEmpty()) {
            channel.withdraw(inquiryNumber);
            inquiryNumber = channel.write(Dialect.INLINE, ControlFrames.inquiry(channel.reader.guid()), readers);
            inquiredNs = nowNs;
        }
    }

    /** The server's replies came before its report, so a request that is neither waiting nor running there is lost. */
    private void onReport(Guid writer, ControlFrames.Report report) {
        for (Call<R> call : calls.sent()) {
            long number = call.servers.entrySet().stream()
                    .filter(to -> to.getKey().writer().equals(writer))
                    .mapToLong(Map.Entry::getValue)
                    .findFirst()
                    .orElse(Long.MAX_VALUE);
            boolean isOver = number < report.firstWaiting()
                    && (call.response.isDone() || !report.running().contains(number));
            if (isOver && removeServer(call, writer)) {
                lose(call);
            }
        }
    }

    /** One server will not answer a call. Returns whether it was the last that had it. */
    private boolean removeServer(Call<R> call, Guid writer) {
        call.servers.keySet().removeIf(server -> server.writer().equals(writer));
        if (call.response.isDone()) {
            onEnded(call);
        }
        return call.servers.isEmpty();
    }

    private void failForGoneServer(Call<R> call) {
        fail(call, new GyreException("The server of " + name + " has gone"));
    }

    private void lose(Call<R> call) {
        call.isLost = true;
        fail(call, new GyreException("A call to " + name + " was lost on the way. The server may have run it"));
    }

    private void fail(Call<R> call, RuntimeException failure) {
        calls.remove(call);
        onFailed.accept(call, failure);
    }
}
