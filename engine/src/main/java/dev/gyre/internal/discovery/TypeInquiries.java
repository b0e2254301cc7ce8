package dev.gyre.internal.discovery;

import dev.gyre.EndpointData;
import dev.gyre.GyreException;
import dev.gyre.internal.rtps.core.ProtocolCore;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.TypeGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What other threads have asked about types, and discovery cannot answer yet. The futures complete on the discovery
 * agent, so they must not reach the application as they are. Cancelling one withdraws the question.
 */
public final class TypeInquiries {
    /** A peer's complete type, and the name under which its endpoint announces it. */
    public record Learnt(String name, TypeGraph graph, TypeDialect dialect) {}

    /** {@code attempt} returns nothing to wait, and throws {@link GyreException} to give up. */
    private record Inquiry<T>(String topic, Supplier<Optional<T>> attempt, CompletableFuture<T> answer) {
        void retry() {
            try {
                if (!answer.isDone()) {
                    attempt.get().ifPresent(answer::complete);
                }
            } catch (GyreException e) {
                answer.completeExceptionally(e);
            }
        }
    }

    private final ProtocolCore core;
    private final TypeDiscovery types;
    private final Matcher matcher;
    private final List<Inquiry<?>> waiting = new ArrayList<>();

    TypeInquiries(ProtocolCore core, TypeDiscovery types, Matcher matcher) {
        this.core = core;
        this.types = types;
        this.matcher = matcher;
    }

    /** The type of one endpoint. */
    public CompletableFuture<Learnt> typeOf(EndpointData endpoint) {
        return ask(endpoint.topicName(), () -> {
            EndpointAnnouncement current = matcher.endpointsOf(endpoint.topicName()).stream()
                    .filter(known -> known.guid().equals(endpoint.guid()))
                    .findAny()
                    .orElse(null);
            if (current == null) {
                return Optional.of(
                        types.observed.ofDeparted(endpoint.guid()).orElseThrow(() -> unknown(endpoint, "it has gone")));
            }
            TypeDiscovery.Known known = types.typeOf(current, TypeDialect.STANDARD);
            String failure = failureOf(known);
            if (failure != null) {
                throw unknown(endpoint, failure);
            }
            return learnt(current, known);
        });
    }

    /** The type of a topic's first publisher that can tell it, or else of such a subscriber. It waits for one. */
    public CompletableFuture<Learnt> typeOf(String topic) {
        return ask(topic, () -> {
            for (EndpointAnnouncement endpoint : matcher.endpointsOf(topic).stream()
                    .sorted(Comparator.comparing(each -> !each.isWriter()))
                    .toList()) {
                TypeDiscovery.Known known = types.typeOf(endpoint, TypeDialect.STANDARD);
                if (failureOf(known) == null) {
                    return learnt(endpoint, known);
                }
            }
            return Optional.empty();
        });
    }

    /** The verdict on any two endpoints, which is never a pending one. */
    public CompletableFuture<TypeVerdict> judge(EndpointData writer, EndpointData reader) {
        if (!(writer instanceof EndpointAnnouncement offered && reader instanceof EndpointAnnouncement requested)) {
            return CompletableFuture.completedFuture(TypeVerdict.BY_NAME);
        }
        return ask(
                writer.topicName(),
                () -> Optional.of(types.judge(offered, requested))
                        .filter(verdict -> verdict.kind() != TypeVerdict.Kind.PENDING));
    }

    /** An endpoint of the topic has come or gone, or more is known of its type. */
    void onChanged(String topic) {
        if (!waiting.isEmpty()) {
            waiting.stream().filter(inquiry -> inquiry.topic.equals(topic)).forEach(Inquiry::retry);
            waiting.removeIf(inquiry -> inquiry.answer.isDone());
        }
    }

    void close() {
        for (Inquiry<?> inquiry : waiting) {
            inquiry.answer.completeExceptionally(new IllegalStateException("The participant is closed"));
        }
        waiting.clear();
    }

    private <T> CompletableFuture<T> ask(String topic, Supplier<Optional<T>> attempt) {
        var inquiry = new Inquiry<>(topic, attempt, new CompletableFuture<>());
        core.execute(() -> {
            waiting.add(inquiry);
            inquiry.retry();
            waiting.removeIf(each -> each.answer.isDone());
        });
        return inquiry.answer;
    }

    private static @Nullable String failureOf(TypeDiscovery.Known known) {
        TypeGraph graph = known.graph();
        return graph != null && !graph.identifier().isComplete()
                ? "it gives only a minimal type, which has no names"
                : known.failure();
    }

    private static Optional<Learnt> learnt(EndpointAnnouncement endpoint, TypeDiscovery.Known known) {
        return Optional.ofNullable(known.graph())
                .map(graph ->
                        new Learnt(endpoint.typeName(), graph, endpoint.type().dialect()));
    }

    private static GyreException unknown(EndpointData endpoint, String reason) {
        return new GyreException("The type of %s is unknown, because %s".formatted(endpoint.guid(), reason));
    }
}
