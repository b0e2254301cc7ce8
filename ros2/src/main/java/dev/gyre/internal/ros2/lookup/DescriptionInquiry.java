package dev.gyre.internal.ros2.lookup;

import dev.gyre.EndpointData;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.discovery.AnnouncedTypes;
import dev.gyre.internal.participant.LocalParticipant;
import dev.gyre.internal.participant.ParticipantClock;
import dev.gyre.internal.ros2.types.PeerDescription;
import dev.gyre.internal.ros2.types.TypeDescriptions;
import dev.gyre.internal.runtime.Clock;
import dev.gyre.internal.xtypes.InvalidTypeException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the definition that has an endpoint's type hash, by TypeLookup and by asking one node after another. It has no
 * thread and never waits: {@link #poll} moves it on.
 */
public final class DescriptionInquiry {
    /** A node that has not answered by now may not be spinning, so the next is asked too. */
    private static final long NEXT_QUESTION_NS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final int MAX_QUESTIONS = 128;

    private final Set<Question> asked = new HashSet<>();
    private final Map<Question, CompletableFuture<DirectBuffer>> open = new LinkedHashMap<>();
    private final DescriptionClient client;
    private final EndpointData endpoint;
    private final String name;
    private final String hash;
    private final boolean needsDefaults;
    private final Clock clock;

    private @Nullable CompletableFuture<DynamicType> lookup;
    private @Nullable CompletableFuture<Boolean> knowsAllEndpoints;
    private Optional<DynamicType> lookedUp = Optional.empty();
    private Optional<PeerDescription> description = Optional.empty();
    private Optional<String> failure = Optional.empty();
    private long askedNs;
    private boolean hasDefaults;
    private boolean isOver;

    /** With {@code needsDefaults} it asks the nodes even if TypeLookup has answered, since only they tell those. */
    public DescriptionInquiry(DescriptionClient client, EndpointData endpoint, String hash, boolean needsDefaults) {
        this.client = client;
        this.endpoint = endpoint;
        this.name = TypeDescriptions.rosName(endpoint.typeName());
        this.hash = hash;
        this.needsDefaults = needsDefaults;
        this.clock = ParticipantClock.of(client.participant);
        if (AnnouncedTypes.identifiers(endpoint).isPresent()) {
            lookup = client.participant.lookUpType(endpoint);
        }
    }

    /** Returns whether it is over. */
    public boolean poll() {
        if (!isOver) {
            takeLookup();
            takeReplies();
        }
        boolean isLookupEnough = !needsDefaults && lookup != null && AnnouncedTypes.isGyres(endpoint);
        if (!isOver && !isLookupEnough && (open.isEmpty() || clock.nowNs() - askedNs >= NEXT_QUESTION_NS)) {
            askNext();
        }
        return isOver;
    }

    /** The best so far. */
    public Optional<PeerDescription> description() {
        return description;
    }

    /** The type as TypeLookup gave it, which unlike a description has its keys. */
    public Optional<DynamicType> lookedUp() {
        return lookedUp;
    }

    /** Whether the description is a node's, and not made from a TypeObject. */
    public boolean hasDefaults() {
        return hasDefaults;
    }

    public boolean awaitsLookup() {
        return lookup != null;
    }

    /** Why there is no description, as a clause. */
    public String failure() {
        return open.isEmpty()
                ? failure.orElse("no node that uses it offers get_type_description")
                : open.keySet().iterator().next().service() + " has not answered, as it does only while its node spins";
    }

    /** Withdraws what is unanswered. */
    public void end() {
        isOver = true;
        open.values().forEach(reply -> reply.cancel(false));
        open.clear();
        if (lookup != null) {
            lookup.cancel(false);
        }
        client.closeIdle();
    }

    private void takeLookup() {
        CompletableFuture<DynamicType> answer = lookup;
        if (answer == null || !answer.isDone()) {
            return;
        }
        lookup = null;
        if (!answer.isCompletedExceptionally()) {
            description = PeerDescription.of(answer.resultNow())
                    .filter(found -> found.hash().equalsIgnoreCase(hash));
            lookedUp = description.map(_ -> answer.resultNow());
        }
        if (description.isPresent() && !needsDefaults) {
            end();
        }
    }

    private void takeReplies() {
        for (Question question : List.copyOf(open.keySet())) {
            CompletableFuture<DirectBuffer> reply = open.get(question);
            if (reply != null && reply.isDone()) {
                open.remove(question);
                take(question, reply);
            }
        }
    }

    private void take(Question question, CompletableFuture<DirectBuffer> reply) {
        try {
            description = Optional.of(PeerDescription.read(reply.join(), name, hash));
            hasDefaults = true;
            end();
        } catch (InvalidTypeException e) {
            failure =
                    failure.or(() -> Optional.of("%s was asked, but %s".formatted(question.service(), e.getMessage())));
        } catch (CompletionException | CancellationException e) {
            failure = failure.or(() -> Optional.of(question.service() + " has gone without an answer"));
        }
    }

    /** Discovery is asked whether it is complete before the servers are listed, so that none comes in between. */
    private void askNext() {
        CompletableFuture<Boolean> earlier = knowsAllEndpoints;
        boolean knowsAll = earlier != null && earlier.exceptionally(_ -> true).getNow(false);
        askedNs = clock.nowNs();
        Optional<Question> next = Question.about(endpoint, hash, client.participant).stream()
                .filter(question -> asked.size() < MAX_QUESTIONS && !asked.contains(question))
                .findFirst();
        if (next.isPresent()) {
            Question question = next.get();
            asked.add(question);
            open.put(question, client.call(question.service(), question.server(), name, question.hash()));
        } else if (open.isEmpty() && lookup == null && knowsAll) {
            end();
        } else if (earlier == null || earlier.isDone()) {
            knowsAllEndpoints = ((LocalParticipant) client.participant).askKnowsAllEndpoints();
        }
    }
}
