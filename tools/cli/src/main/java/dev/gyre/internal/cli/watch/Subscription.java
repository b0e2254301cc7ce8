package dev.gyre.internal.cli.watch;

import dev.gyre.Counter;
import dev.gyre.EndpointData;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.WaitSet;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.TopicName;
import dev.gyre.internal.cli.common.TypeOptions;
import dev.gyre.internal.cli.common.Words;
import dev.gyre.internal.observer.Observation;
import dev.gyre.internal.observer.Observer;
import dev.gyre.internal.ros2.names.RosEnvironment;
import dev.gyre.internal.ros2.wire.UserData;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Observes a topic for a user, who is told of whatever keeps samples from coming. One thread at a time uses it. */
final class Subscription implements AutoCloseable {
    /** Enough for a durable publisher's history. It is emptied as fast as it fills. */
    private static final int DEPTH = 16_384;

    /** Each instance has a ring of its own, which at this depth takes a page. */
    private static final int INSTANCE_DEPTH = 1_000;

    private static final int BATCH = 256;
    private static final Duration REVIEW_INTERVAL = Observer.MAX_POLL_INTERVAL;

    private final Set<String> said = new HashSet<>();
    private final Shell shell;
    private final TopicName topic;
    private final TopicType type;
    private final QosOptions forced;
    private final WaitSet waitSet;
    private final Observer observer;
    private Consumer<EndpointData> publisherListener = _ -> {};
    private Wait nextReview;

    Subscription(Target target, TopicType type, QosOptions forced, DomainOptions domain, Shell shell) {
        this.shell = shell;
        this.topic = target.name();
        this.type = type;
        this.forced = forced;
        Participant participant = target.ros().participant();
        int depth = type.raw().isKeyed() && type.raw().keys() != null ? INSTANCE_DEPTH : DEPTH;
        Qos history = Qos.bestEffort().keepLast(Objects.requireNonNullElse(forced.depth, depth));
        if (type.hash().isPresent() && announcesHashes(domain)) {
            history = history.userData(
                    UserData.with(new byte[0], UserData.TYPE_HASH, type.hash().get()));
        }
        Observation observation = Observation.of(participant, topic.dds(), history)
                .forcing(forced.reliability, forced.durability)
                .readers(target::reader);
        waitSet = participant.waitSet();
        observer = new Observer(participant, observation, type.raw(), waitSet);
        nextReview = shell.waitOf(Duration.ZERO);
    }

    /** Shows the samples that have come, or else waits a moment and returns false. */
    boolean poll(Observer.Handler handler) {
        boolean hadSamples = observer.poll(handler, BATCH) > 0;
        if (!hadSamples) {
            waitSet.await(REVIEW_INTERVAL);
        }
        if (nextReview.isOver()) {
            review();
            observer.publishers().forEach(publisherListener);
            nextReview = shell.waitOf(REVIEW_INTERVAL);
        }
        return hadSamples;
    }

    /** Has {@link #poll} show the listener all the publishers now and then, and a new one within a moment. */
    void onPublishers(Consumer<EndpointData> listener) {
        publisherListener = listener;
    }

    /** Samples that never arrived. */
    long lost() {
        return observer.count(Counter.SAMPLES_LOST);
    }

    /** Samples that arrived, and that this process was too slow to take. */
    long dropped() {
        return observer.dropped();
    }

    @Override
    public void close() {
        review();
        observer.close();
        waitSet.close();
    }

    private static boolean announcesHashes(DomainOptions domain) {
        return RosEnvironment.of(Map.of(RosEnvironment.DISTRO, domain.rosDistro()))
                .hasTypeHashes();
    }

    private void review() {
        observer.unmatched().forEach(publisher -> sayOnce(whyUnmatched(publisher)));
        if (type.raw().isKeyed() && type.raw().keys() == null && observer.count(Counter.SAMPLES_OVERRULED) > 0) {
            sayOnce("only the strongest publisher on %s is shown, because the keys of %s are unknown: %s"
                    .formatted(topic.shown(), type.name(), TypeOptions.CURE));
        }
        if (observer.count(Counter.SAMPLES_MALFORMED) > 0) {
            sayOnce("samples on %s are left out because their keys are not valid for %s: %s"
                    .formatted(topic.shown(), type.name(), TypeOptions.CURE));
        }
    }

    private String whyUnmatched(EndpointData publisher) {
        if (!publisher.typeName().equals(type.raw().name())) {
            return "a publisher on %s is left out because its type is %s, not %s"
                    .formatted(topic.shown(), Census.typeOf(publisher), type.name());
        }
        List<String> conflicts = new ArrayList<>();
        addConflict(
                conflicts, "--reliability", forced.reliability, publisher.qos().reliability());
        addConflict(
                conflicts, "--durability", forced.durability, publisher.qos().durability());
        return "a publisher on %s is incompatible: %s; without the option it is matched"
                .formatted(topic.shown(), String.join(", and ", conflicts));
    }

    private static <P extends Enum<P>> void addConflict(
            List<String> conflicts, String option, @Nullable P requested, P offered) {
        if (requested != null && requested.compareTo(offered) > 0) {
            conflicts.add("%s %s asks for more than its %s".formatted(option, Words.of(requested), Words.of(offered)));
        }
    }

    private void sayOnce(String message) {
        if (said.add(message)) {
            shell.say(message);
        }
    }
}
