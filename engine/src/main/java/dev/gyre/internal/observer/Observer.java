package dev.gyre.internal.observer;

import dev.gyre.BuiltinTopic;
import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.DiscoveryListener;
import dev.gyre.Durability;
import dev.gyre.EndpointData;
import dev.gyre.GroupQos;
import dev.gyre.GuardCondition;
import dev.gyre.Guid;
import dev.gyre.Participant;
import dev.gyre.Qos;
import dev.gyre.Reliability;
import dev.gyre.SampleHandler;
import dev.gyre.SampleInfo;
import dev.gyre.WaitSet;
import dev.gyre.Watch;
import dev.gyre.internal.discovery.AdaptiveReaders;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Gets the samples of every publisher of a topic and type, late ones too. No one QoS both matches them all and gets all
 * that each offers, so it keeps a reader for each kind of offer. One thread uses it.
 */
public final class Observer implements AutoCloseable {
    /** Reads payloads, which like the other arguments are valid only during the call. */
    @FunctionalInterface
    public interface Handler {
        void onSample(EndpointData publisher, DirectBuffer payload, SampleInfo info);
    }

    public static final Duration MAX_POLL_INTERVAL = Duration.ofMillis(50);

    /** A publisher's last samples may be taken after it has left, and it may return after an outage. */
    private static final int MAX_DEPARTED = 1024;

    /** How long a reader is given to match a silent publisher, before a weaker reader that matches it is closed. */
    private static final long HANDOVER_NS = TimeUnit.SECONDS.toNanos(1);

    /** Enough for a publisher that waits for a match to write, and short for one whose history is wanted. */
    private static final long TRIAL_NS = TimeUnit.MILLISECONDS.toNanos(50);

    private final Map<Guid, Source> sources = new LinkedHashMap<>();
    private final List<Tap> taps = new ArrayList<>();
    private final Map<Counter, Long> drops = new EnumMap<>(Counter.class);
    private final Queue<EndpointData> announced = new ConcurrentLinkedQueue<>();
    private final Taking taking = new Taking();
    private final Participant participant;
    private final Observation observation;
    private final RawType type;
    private final Conditions conditions;
    private final GuardCondition publishersChanged;
    private final Watch watch;

    private List<EndpointData> unmatched = List.of();
    private boolean needsAdjusting;
    private long adjustedNs;
    private int nextTap;

    /** Subscribes at once. The wait set is the caller's, and is triggered whenever {@link #poll} has samples or news.
     * Readers are also exchanged after a time, so poll at least every {@link #MAX_POLL_INTERVAL}. */
    public Observer(Participant participant, Observation observation, RawType type, WaitSet waitSet) {
        this(participant, observation, type, Conditions.of(waitSet));
    }

    public Observer(Participant participant, Observation observation, RawType type, Conditions conditions) {
        this.participant = participant;
        this.observation = observation;
        this.type = type;
        this.conditions = conditions;
        publishersChanged = participant.guardCondition();
        conditions.attach(publishersChanged);
        watch = participant.watch(BuiltinTopic.PUBLICATION, new PublisherListener());
        follow();
    }

    /** Whether an endpoint is one of an observer's readers, which is not meant to match every publisher by itself. */
    public static boolean adapts(EndpointData reader) {
        return AdaptiveReaders.includes(reader);
    }

    /** Takes up to {@code limit} samples, and returns how many: copies that it did not show count too. */
    public int poll(Handler handler, int limit) {
        if (publishersChanged.isTriggered()) {
            follow();
        }
        int taken = 0;
        for (int i = 0; i < taps.size() && taken < limit; i++) {
            nextTap = (nextTap + 1) % taps.size();
            taken += taking.from(taps.get(nextTap), handler, limit - taken);
        }
        if (needsAdjusting && (taken == 0 || isAdjustmentLate())) {
            adjustTaps();
        }
        return taken;
    }

    /** Whether it has readers to exchange. Only then must it be polled while none of its conditions holds. */
    public boolean isAdjusting() {
        return needsAdjusting;
    }

    /** The publishers that it follows now. */
    public List<EndpointData> publishers() {
        return present().map(source -> source.publisher).toList();
    }

    /** The topic's publishers that it cannot match: they have another type, or offer less than was forced. */
    public List<EndpointData> unmatched() {
        return unmatched;
    }

    /**
     * The samples that it went without while it was matched, for any cause. Those that a stronger owner overruled count
     * only if it cannot tell instances apart, since a subscriber that can may have had them.
     */
    public long missed() {
        boolean confusesInstances = type.isKeyed() && type.keys() == null;
        return count(Counter.SAMPLES_LOST)
                + dropped()
                + count(Counter.SAMPLES_MALFORMED)
                + (confusesInstances ? count(Counter.SAMPLES_OVERRULED) : 0);
    }

    /** As a reader's counter of dropped samples, but each sample counts once, however many readers went without it. */
    public long count(Counter cause) {
        taps.forEach(this::collectDrops);
        return drops.getOrDefault(cause, 0L);
    }

    /** Whether a publisher has just left, whose last samples, or the count of those that are lost, may still come. */
    public boolean awaitsDeparted() {
        return taps.stream().anyMatch(Tap::awaitsDeparted);
    }

    /** Samples that arrived and that its own histories gave up, because it was not polled fast enough. */
    public long dropped() {
        return count(Counter.SAMPLES_REJECTED)
                + count(Counter.SAMPLES_REPLACED)
                + taps.stream().mapToLong(Observer::replacedIn).sum();
    }

    /** How each publisher's samples travel. */
    public Map<Guid, DataPath> paths() {
        Map<Guid, DataPath> paths = new HashMap<>();
        taps.forEach(tap -> paths.putAll(tap.reader.paths()));
        return paths;
    }

    @Override
    public void close() {
        watch.close();
        conditions.detach(publishersChanged);
        taps.forEach(Tap::close);
    }

    private void follow() {
        publishersChanged.set(false);
        admitAnnounced();
        Map<Boolean, List<EndpointData>> publishers = participant.discovered(BuiltinTopic.PUBLICATION).stream()
                .filter(publisher -> publisher.topicName().equals(observation.topic()))
                .collect(Collectors.partitioningBy(this::canMatch));
        unmatched = List.copyOf(Objects.requireNonNull(publishers.get(false)));
        sources.values().forEach(source -> source.isPresent = false);
        for (EndpointData publisher : Objects.requireNonNull(publishers.get(true))) {
            Source source =
                    sources.computeIfAbsent(publisher.guid(), _ -> new Source(publisher, requestFor(publisher)));
            source.publisher = publisher;
            source.request =
                    source.hasNoHistory ? requestFor(publisher).durability(Durability.VOLATILE) : requestFor(publisher);
            if (source.trialEndNs == 0) {
                source.trialEndNs = participant.wallClockNs() + TRIAL_NS;
            }
            source.isPresent = true;
        }
        forgetDeparted();
        adjustTaps();
    }

    /** It learns in this way of publishers that came and went while it was not polled. */
    private void admitAnnounced() {
        for (EndpointData publisher = announced.poll(); publisher != null; publisher = announced.poll()) {
            if (canMatch(publisher)) {
                sources.putIfAbsent(publisher.guid(), new Source(publisher, requestFor(publisher)));
            }
        }
    }

    private void forgetDeparted() {
        long excess = sources.size() - present().count() - MAX_DEPARTED;
        for (Iterator<Source> each = sources.values().iterator(); excess > 0; ) {
            if (!each.next().isPresent) {
                each.remove();
                excess--;
            }
        }
    }

    /** It closes readers before it opens any, so that no publisher counts more of them than it must. */
    private void adjustTaps() {
        Set<Request> needed = present().map(this::neededFor).collect(Collectors.toCollection(LinkedHashSet::new));
        if (sources.isEmpty()) {
            needed.add(observation.force(Request.USUAL));
        } else if (needed.isEmpty()) {
            // These get what the next such publisher writes at once. A best-effort one would be counted by any.
            taps.stream()
                    .map(tap -> tap.request)
                    .filter(request -> request.reliability() == Reliability.RELIABLE)
                    .forEach(needed::add);
        }
        for (Tap tap : List.copyOf(taps)) {
            if (!needed.contains(tap.request) && isSpare(tap)) {
                retire(tap);
            }
        }
        for (Request request : needed) {
            if (!hasTap(request)) {
                taps.add(new Tap(observation, type, request, conditions, participant.wallClockNs()));
            }
        }
        adjustedNs = participant.wallClockNs();
        needsAdjusting = taps.size() > needed.size() || present().anyMatch(source -> !hasTap(source.request));
    }

    /** To exchange readers just when a publisher has seen its match would lose what it then writes. */
    private Request neededFor(Source source) {
        Request live = source.request.durability(Durability.VOLATILE);
        long leftNs = source.trialEndNs - participant.wallClockNs();
        boolean isOnTrial = leftNs > 0 && leftNs <= TRIAL_NS && !hasTap(source.request) && hasTap(live);
        return isOnTrial ? live : source.request;
    }

    /** A busy topic is never idle, and must not keep a publisher from its reader. */
    private boolean isAdjustmentLate() {
        return Math.abs(participant.wallClockNs() - adjustedNs) > TRIAL_NS;
    }

    private boolean hasTap(Request request) {
        return taps.stream().anyMatch(tap -> tap.request.equals(request));
    }

    /** Whether a reader that no publisher needs can have nothing more that another does not get. */
    private boolean isSpare(Tap tap) {
        return !tap.awaitsDeparted()
                && !tap.hasData()
                && (tap.reader.matched() == 0
                        || (present().findAny().isPresent() && present().allMatch(this::isHandedOver)));
    }

    /** A durable publisher will send its history to a reader that is yet to be made. */
    private boolean isHandedOver(Source source) {
        return source.isSettled()
                || (source.request.durability() != Durability.VOLATILE && !hasTap(source.request))
                || hasEstablishedTap(source.request);
    }

    /** Whether there is such a reader, and it is old enough that a publisher finds it as soon as any other. */
    private boolean hasEstablishedTap(Request request) {
        return taps.stream()
                .anyMatch(tap -> tap.request.equals(request)
                        && Math.abs(participant.wallClockNs() - tap.openedNs) > HANDOVER_NS);
    }

    private void retire(Tap tap) {
        taps.remove(tap);
        tap.close();
        collectDrops(tap);
        drops.merge(Counter.SAMPLES_REPLACED, replacedIn(tap), Long::sum);
    }

    private static long replacedIn(Tap tap) {
        return tap.reader.metrics().count(Counter.SAMPLES_REPLACED);
    }

    /** What a weaker reader drops is no loss, since the publisher's own reader may have it. */
    private void collectDrops(Tap tap) {
        tap.takeDrops((drop, samples) -> {
            Source source = sources.get(drop.writer());
            if (source == null || source.request.equals(tap.request)) {
                drops.merge(drop.cause(), samples, Long::sum);
                if (source != null) {
                    source.onLost(samples);
                }
            }
        });
    }

    private boolean canMatch(EndpointData publisher) {
        return publisher.typeName().equals(type.name())
                && !requestFor(publisher).exceeds(publisher.qos());
    }

    private Request requestFor(EndpointData publisher) {
        return observation.force(Request.of(publisher.qos()));
    }

    private Stream<Source> present() {
        return sources.values().stream().filter(source -> source.isPresent);
    }

    private final class PublisherListener implements DiscoveryListener<EndpointData> {
        @Override
        public void onDiscovered(EndpointData publisher) {
            if (publisher.topicName().equals(observation.topic())) {
                announced.add(publisher);
                publishersChanged.set(true);
            }
        }

        @Override
        public void onLost(EndpointData publisher) {
            onDiscovered(publisher);
        }
    }

    /** A publisher of which nothing is known but that it matched a reader with this QoS. */
    private record Unannounced(Guid guid, String topicName, String typeName, Qos qos) implements EndpointData {
        @Override
        public GroupQos groupQos() {
            return GroupQos.defaults();
        }

        @Override
        public byte[] topicData() {
            return new byte[0];
        }
    }

    /** Passes one reader's samples to a handler, without those that another reader has brought. */
    private final class Taking implements SampleHandler<DirectBuffer> {
        private @Nullable Tap tap;
        private Handler handler = (_, _, _) -> {};

        int from(Tap current, Handler receiver, int limit) {
            tap = current;
            handler = receiver;
            return current.reader.poll(this, limit);
        }

        @Override
        public void onSample(DirectBuffer payload, SampleInfo info) {
            Source source = sourceOf(info.writer());
            if (accept(source, info)) {
                handler.onSample(source.publisher, payload, info);
            }
        }

        /** A disposal takes a number too, which must not look like a hole between two readers. */
        @Override
        public void onInstanceState(DirectBuffer key, SampleInfo info) {
            Source source = sources.get(info.writer());
            if (source != null && info.sequenceNumber() > 0) {
                accept(source, info);
            }
        }

        private boolean accept(Source source, SampleInfo info) {
            Tap current = Objects.requireNonNull(tap);
            if (!hasTap(source.request)) {
                if (current.request.equals(source.request.durability(Durability.VOLATILE))) {
                    source.hasNoHistory = info.sequenceNumber() == 1;
                    source.trialEndNs = -1;
                }
                // One that has left will get no reader of its own.
                if (source.hasNoHistory || hasLeft(source)) {
                    source.request = current.request;
                }
            }
            if (source.settlesOn(current)) {
                collectDrops(current);
                drops.merge(Counter.SAMPLES_LOST, source.settle(current, info.sequenceNumber()), Long::sum);
            }
            if (source.wouldStartAt(info.sequenceNumber(), current) && hasEstablishedTap(source.request)) {
                return false;
            }
            boolean isShown = source.accept(info, current);
            if (source.wasOvertaken(info.sequenceNumber(), current)) {
                drops.merge(Counter.SAMPLES_LOST, 1L, Long::sum);
            }
            return isShown;
        }

        private boolean hasLeft(Source source) {
            return !source.isPresent
                    && participant.discovered(BuiltinTopic.PUBLICATION).stream()
                            .noneMatch(publisher -> publisher.guid().equals(source.publisher.guid()));
        }

        /** A sample can overtake the news of its publisher, or be all that is left of one that came and went. */
        private Source sourceOf(Guid writer) {
            Source known = sources.get(writer);
            if (known != null) {
                return known;
            }
            Tap current = Objects.requireNonNull(tap);
            publishersChanged.set(true);
            var source = participant.discovered(BuiltinTopic.PUBLICATION).stream()
                    .filter(publisher -> publisher.guid().equals(writer))
                    .findFirst()
                    .map(publisher -> new Source(publisher, requestFor(publisher)))
                    .orElseGet(() -> new Source(
                            new Unannounced(
                                    writer,
                                    observation.topic(),
                                    type.name(),
                                    current.reader.qos().userData(new byte[0])),
                            current.request));
            sources.put(writer, source);
            return source;
        }
    }
}
