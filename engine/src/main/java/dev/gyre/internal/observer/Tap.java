package dev.gyre.internal.observer;

import dev.gyre.Counter;
import dev.gyre.DataReader;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.Status;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.discovery.AdaptiveReaders;
import dev.gyre.internal.subscription.DropListener;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;
import org.agrona.DirectBuffer;

/** One of an observer's readers. */
final class Tap {
    /** Whose samples the reader went without, and the counter that says why. */
    record Drop(Guid writer, Counter cause) {}

    final Request request;
    final DataReader<DirectBuffer> reader;
    final long openedNs;

    private final Map<Drop, Long> drops = new ConcurrentHashMap<>();
    private final Conditions conditions;

    Tap(Observation observation, RawType type, Request request, Conditions conditions, long nowNs) {
        this.request = request;
        this.conditions = conditions;
        this.openedNs = nowNs;
        Qos qos = request.applyTo(observation.history())
                .latencyBudget(Qos.INFINITE)
                .representations(DataRepresentation.XCDR1, DataRepresentation.XCDR2)
                .ignoreLifespan(true)
                .ignoreTypeHash(true);
        if (!observation.force(Request.LEAST).exceeds(Qos.bestEffort())) {
            String userData = new String(qos.userData(), StandardCharsets.UTF_8) + AdaptiveReaders.MARK;
            qos = qos.userData(userData.getBytes(StandardCharsets.UTF_8));
        }
        reader = observation.readers().apply(type, qos);
        ((DropListener.Source) reader)
                .watchDrops((writer, cause, samples) -> drops.merge(new Drop(writer, cause), samples, Long::sum));
        conditions.attach(reader.condition(Status.DataAvailable.class));
    }

    /** Shows the drops since the last call, each with its number of samples. */
    void takeDrops(ObjLongConsumer<Drop> consumer) {
        drops.keySet().forEach(drop -> consumer.accept(drop, Objects.requireNonNull(drops.remove(drop))));
    }

    /** Whether a writer has left whose last samples, or the count of those that are lost, may still come. */
    boolean awaitsDeparted() {
        Status.LivelinessChanged writers = reader.status(Status.LivelinessChanged.class);
        return writers.alive() + writers.notAlive() > reader.matched();
    }

    boolean hasData() {
        return reader.condition(Status.DataAvailable.class).isTriggered();
    }

    boolean isClosed() {
        return reader.isClosed();
    }

    void close() {
        conditions.detach(reader.condition(Status.DataAvailable.class));
        reader.close();
    }
}
