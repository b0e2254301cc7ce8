package dev.gyre.internal.ros2.service;

import dev.gyre.Condition;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.Status;
import dev.gyre.cdr.ServiceType;
import dev.gyre.internal.ros2.entities.Callback;
import dev.gyre.internal.ros2.entities.Callbacks;
import dev.gyre.internal.ros2.entities.NodeParts;
import dev.gyre.internal.ros2.service.RemoteClients.Request;
import dev.gyre.internal.ros2.wire.Codec;
import dev.gyre.ros2.Service;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.agrona.DirectBuffer;

/**
 * Gives requests to a handler on the executor. It answers each in the dialect that it came in, and to its client alone.
 *
 * @param <Q> the request
 * @param <R> the response
 */
public final class Server<Q, R> implements Service {
    /** Far more than are served, so that a quiet client's request does not wait in the reader behind a busy one's. */
    private static final int TAKEN_PER_TURN = 1024;

    private final SampleHandler<DirectBuffer> onSample = this::onSample;
    private final Callbacks group;
    private final String name;
    private final Codec<Q> requests;
    private final Codec<R> responses;
    private final Channel channel;
    private final RemoteClients clients;
    private final BiConsumer<Q, CompletableFuture<R>> handler;
    private final System.Logger logger;
    private volatile boolean isClosed;

    /** The handler is given a request, and a future to complete then or later. Completing it sends the reply. */
    public Server(
            NodeParts node, String name, ServiceType<Q, R> type, Qos qos, BiConsumer<Q, CompletableFuture<R>> handler) {
        this.name = name;
        this.requests = new Codec<>(type.request());
        this.responses = new Codec<>(type.response());
        this.handler = handler;
        this.logger = node.logger();
        this.channel = new Channel(node.endpoints(), Pairing.SERVER, name, type, qos);
        this.clients = new RemoteClients(node, channel, warning -> logger.log(Level.WARNING, name + ": " + warning));
        this.group = node.callbacks();
        group.add(new Turn());
    }

    public static <Q, R> Server<Q, R> of(
            NodeParts node,
            String name,
            ServiceType<Q, R> type,
            Qos qos,
            Function<? super Q, ? extends CompletionStage<R>> handler) {
        return new Server<>(
                node,
                name,
                type,
                qos,
                (request, reply) -> handler.apply(request)
                        .thenAccept(reply::complete)
                        .exceptionally(failure -> {
                            node.logger().log(Level.ERROR, name + " could not answer a request", failure);
                            reply.completeExceptionally(failure);
                            return null;
                        }));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void close() {
        isClosed = true;
        channel.close();
    }

    private void onSample(DirectBuffer sample, SampleInfo info) {
        Guid source = info.writer();
        Dialect dialect = Dialect.of(source);
        Frame read = dialect.read(sample, info).orElse(null);
        if (read == null) {
            warnOfMalformed(source);
            return;
        }
        Frame frame = dialect == Dialect.CYCLONE
                ? read
                : new Frame(read.kind(), read.client(), info.sequenceNumber(), read.payload());
        switch (frame.kind()) {
            case MESSAGE -> clients.onRequest(source, frame);
            case INQUIRY -> clients.onInquiry(source, frame);
            case FAILURE, REPORT -> warnOfMalformed(source);
        }
    }

    /** What the handler throws comes out of the spin, once the caller has been told. */
    private void serve(Request request) {
        var reply = new CompletableFuture<R>();
        var _ = reply.whenComplete((response, failure) -> {
            if (failure == null) {
                reply(request, response);
            } else {
                Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
                clients.fail(request, "its handler threw " + cause);
            }
        });
        try {
            Optional<Q> decoded = requests.decode(request.frame().payload());
            if (decoded.isPresent()) {
                handler.accept(decoded.orElseThrow(), reply);
            } else {
                warnOfMalformed(request.source());
                clients.fail(request, "the request is not valid for the server's type");
            }
        } catch (RuntimeException | Error e) {
            reply.completeExceptionally(e);
            throw e;
        }
    }

    private void reply(Request request, R response) {
        try {
            clients.reply(request, responses.encode(Objects.requireNonNull(response, "The response is null")));
        } catch (RuntimeException | Error e) {
            clients.fail(request, "its response cannot be sent: " + e);
            logger.log(Level.ERROR, name + " could not answer a request", e);
        }
    }

    private void warnOfMalformed(Guid source) {
        logger.log(Level.WARNING, "Ignored a malformed request to " + name + " from " + source);
    }

    /** Sorts what has arrived by client, and then serves the clients in turn. */
    private final class Turn implements Callback {
        @Override
        public int run(long nowNs) {
            int taken = 0;
            while (taken < TAKEN_PER_TURN && clients.haveRoom() && channel.reader.poll(onSample, 1) > 0) {
                taken++;
            }
            int served = 0;
            while (served < group.callsPerTurn() && !isClosed()) {
                Request request = clients.next();
                if (request == null) {
                    break;
                }
                served++;
                group.dispatch(Server.this::serve, request);
            }
            return Math.max(taken, served);
        }

        @Override
        public long delayNs(long nowNs) {
            return clients.delayNs();
        }

        @Override
        public Condition condition() {
            return channel.reader.condition(Status.DataAvailable.class);
        }

        @Override
        public boolean isClosed() {
            return isClosed || channel.isClosed();
        }
    }
}
