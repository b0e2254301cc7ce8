package dev.gyre;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.internal.pool.SlotPool;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The policies of a writer or a reader. It is immutable: each method that takes a value returns a changed copy.
 *
 * <p>Unless changed, an endpoint is volatile, keeps the last sample of each instance and is in the default partition.
 */
public final class Qos {
    /** The highest {@link #maxSamples} and {@link #maxInstances}, and the deepest history. */
    public static final int MAX_LIMIT = 1 << 24;

    /** The default deadline, lifespan and lease. Any duration of 68 years or more becomes this one. */
    public static final Duration INFINITE = Duration.ofNanos(Long.MAX_VALUE);

    private static final Qos BEST_EFFORT = new Qos(new Policies());
    private static final Qos RELIABLE = BEST_EFFORT.reliability(Reliability.RELIABLE);

    private final Policies policies;

    private Qos(Policies policies) {
        this.policies = policies;
    }

    public static Qos reliable() {
        return RELIABLE;
    }

    public static Qos bestEffort() {
        return BEST_EFFORT;
    }

    @CheckReturnValue
    public Qos reliability(Reliability reliability) {
        return with(p -> p.reliability = Objects.requireNonNull(reliability));
    }

    public Reliability reliability() {
        return policies.reliability;
    }

    @CheckReturnValue
    public Qos transientLocal() {
        return durability(Durability.TRANSIENT_LOCAL);
    }

    @CheckReturnValue
    public Qos durability(Durability durability) {
        return with(p -> p.durability = Objects.requireNonNull(durability));
    }

    public Durability durability() {
        return policies.durability;
    }

    /** Keeps the newest samples of each instance. An older one makes way, delivered or not, and nobody waits. */
    @CheckReturnValue
    public Qos keepLast(int depth) {
        return with(p -> p.depth = checkLimit("depth", depth));
    }

    /** Keeps samples until they are delivered. At its limits a reliable reader holds its writers back. */
    @CheckReturnValue
    public Qos keepAll() {
        return with(p -> p.depth = Policies.KEEP_ALL);
    }

    public boolean isKeepAll() {
        return policies.depth == Policies.KEEP_ALL;
    }

    /** The samples kept of one instance, which for keep-all is {@link #maxSamplesPerInstance()}. */
    public int depth() {
        return isKeepAll() ? maxSamplesPerInstance() : policies.depth;
    }

    /** The samples that a history holds in all: by default 8,192 for keep-all, and {@link #MAX_LIMIT} for keep-last. */
    @CheckReturnValue
    public Qos maxSamples(int maxSamples) {
        return with(p -> p.maxSamples = checkLimit("maxSamples", maxSamples));
    }

    public int maxSamples() {
        if (policies.maxSamples != Policies.UNSET) {
            return policies.maxSamples;
        }
        return isKeepAll() ? Math.max(Policies.KEEP_ALL_SAMPLES, policies.maxSamplesPerInstance) : MAX_LIMIT;
    }

    /** The samples that a history holds of one instance: {@link #maxSamples()} by default. */
    @CheckReturnValue
    public Qos maxSamplesPerInstance(int maxSamplesPerInstance) {
        return with(p -> p.maxSamplesPerInstance = checkLimit("maxSamplesPerInstance", maxSamplesPerInstance));
    }

    public int maxSamplesPerInstance() {
        return policies.maxSamplesPerInstance == Policies.UNSET ? maxSamples() : policies.maxSamplesPerInstance;
    }

    /** The bytes at which a keep-all history is full, though it always takes one sample: 32 MiB by default. */
    @CheckReturnValue
    public Qos maxBytes(long maxBytes) {
        if (maxBytes < 1) {
            throw new IllegalArgumentException("maxBytes must be positive, not " + maxBytes);
        }
        return with(p -> p.maxBytes = maxBytes);
    }

    public long maxBytes() {
        return policies.maxBytes;
    }

    /** The instances that a writer has registered, or that a reader keeps track of: 65,536 by default. */
    @CheckReturnValue
    public Qos maxInstances(int maxInstances) {
        return with(p -> p.maxInstances = checkLimit("maxInstances", maxInstances));
    }

    public int maxInstances() {
        return policies.maxInstances;
    }

    /**
     * Sets memory aside, when the endpoint is made, for this many samples of up to this serialized length. Without it
     * memory is taken at first use, which makes the first samples slower.
     */
    @CheckReturnValue
    public Qos reserve(int samples, int sampleLength) {
        if (sampleLength < 1 || sampleLength > SlotPool.MAX_SAMPLE_LENGTH) {
            throw new IllegalArgumentException("A reserved sample must be from 1 B to 512 MiB, not " + sampleLength);
        }
        return with(p -> {
            p.reservedSamples = checkLimit("The reserved samples", samples);
            p.reservedSampleLength = sampleLength;
        });
    }

    public int reservedSamples() {
        return policies.reservedSamples;
    }

    public int reservedSampleLength() {
        return policies.reservedSampleLength;
    }

    /** How long a write waits for room before it returns {@link WriteResult#BACK_PRESSURED}: 100 ms by default. */
    @CheckReturnValue
    public Qos maxBlockingTime(Duration time) {
        return with(p -> p.maxBlockingTime = checkNotNegative("maxBlockingTime", time));
    }

    public Duration maxBlockingTime() {
        return policies.maxBlockingTime;
    }

    /** Lets a writer hold small samples back for this long to fill a datagram. Zero, the default, sends at once. */
    @CheckReturnValue
    public Qos batching(Duration maxDelay) {
        return with(p -> p.batching = checkNotNegative("batching", maxDelay));
    }

    public Duration batching() {
        return policies.batching;
    }

    /** The longest time between two samples of an instance: offered by a writer, required by a reader. */
    @CheckReturnValue
    public Qos deadline(Duration deadline) {
        return with(p -> p.deadline = checkPositive("deadline", deadline));
    }

    public Duration deadline() {
        return policies.deadline;
    }

    /** How long after its source timestamp a writer's sample expires, wherever it is held. */
    @CheckReturnValue
    public Qos lifespan(Duration lifespan) {
        return with(p -> p.lifespan = checkPositive("lifespan", lifespan));
    }

    public Duration lifespan() {
        return policies.lifespan;
    }

    /** Has a reader keep samples past their writers' lifespans, as a tool that records or shows them should. */
    @CheckReturnValue
    public Qos ignoreLifespan(boolean ignores) {
        return with(p -> p.ignoresLifespan = ignores);
    }

    public boolean ignoreLifespan() {
        return policies.ignoresLifespan;
    }

    /** The delay that is acceptable: zero by default. It decides matches, and Gyre delays nothing for it. */
    @CheckReturnValue
    public Qos latencyBudget(Duration latencyBudget) {
        return with(p -> p.latencyBudget = checkNotNegative("latencyBudget", latencyBudget));
    }

    public Duration latencyBudget() {
        return policies.latencyBudget;
    }

    /** A writer is alive for one lease after each sign of life. By default it is automatic, and the lease infinite. */
    @CheckReturnValue
    public Qos liveliness(Liveliness kind, Duration lease) {
        return with(p -> {
            p.liveliness = Objects.requireNonNull(kind);
            p.livelinessLease = checkPositive("The liveliness lease", lease);
        });
    }

    public Liveliness liveliness() {
        return policies.liveliness;
    }

    public Duration livelinessLease() {
        return policies.livelinessLease;
    }

    /** Shared by default. */
    @CheckReturnValue
    public Qos ownership(Ownership ownership) {
        return with(p -> p.ownership = Objects.requireNonNull(ownership));
    }

    public Ownership ownership() {
        return policies.ownership;
    }

    /** A writer's claim under exclusive ownership: 0 by default. Between equals, the lower GUID wins. */
    @CheckReturnValue
    public Qos ownershipStrength(int ownershipStrength) {
        return with(p -> p.ownershipStrength = ownershipStrength);
    }

    public int ownershipStrength() {
        return policies.ownershipStrength;
    }

    /**
     * A writer's rank on a link to another host: 0 by default. While the link is full, a writer of higher priority goes
     * first. From 1 to 63 it is also the DSCP of the writer's datagrams, and above that the DSCP is 63.
     */
    @CheckReturnValue
    public Qos transportPriority(int transportPriority) {
        return with(p -> p.transportPriority = transportPriority);
    }

    public int transportPriority() {
        return policies.transportPriority;
    }

    /** The TIME_BASED_FILTER policy: a reader wants at most one sample of an instance in this time. */
    @CheckReturnValue
    public Qos minimumSeparation(Duration minimumSeparation) {
        return with(p -> p.minimumSeparation = checkNotNegative("minimumSeparation", minimumSeparation));
    }

    public Duration minimumSeparation() {
        return policies.minimumSeparation;
    }

    /** By reception timestamp by default. */
    @CheckReturnValue
    public Qos destinationOrder(DestinationOrder destinationOrder) {
        return with(p -> p.destinationOrder = Objects.requireNonNull(destinationOrder));
    }

    public DestinationOrder destinationOrder() {
        return policies.destinationOrder;
    }

    /** Whether a writer disposes the instances that it unregisters, or has when it closes. By default it does. */
    @CheckReturnValue
    public Qos autodispose(boolean autodispose) {
        return with(p -> p.autodispose = autodispose);
    }

    public boolean autodispose() {
        return policies.autodispose;
    }

    /** Endpoints match if they share a partition. A name may have the wildcards of POSIX {@code fnmatch}. */
    @CheckReturnValue
    public Qos partitions(String first, String... more) {
        return with(p -> p.partitions = listOf(first, more));
    }

    /** Empty for the default partition, whose name is the empty string. */
    public List<String> partitions() {
        return policies.partitions;
    }

    /** Keeps an endpoint from matching those of its own participant. */
    @CheckReturnValue
    public Qos ignoreLocal(boolean ignores) {
        return with(p -> p.ignoresLocal = ignores);
    }

    public boolean ignoreLocal() {
        return policies.ignoresLocal;
    }

    /** Lets an endpoint match by its type's name alone, whatever a peer's ROS 2 type hash or type information says. */
    @CheckReturnValue
    public Qos ignoreTypeHash(boolean ignores) {
        return with(p -> p.ignoresTypeHash = ignores);
    }

    public boolean ignoreTypeHash() {
        return policies.ignoresTypeHash;
    }

    /** How far a writer's type may differ from a reader's. A writer ignores it. */
    @CheckReturnValue
    public Qos typeConsistency(TypeConsistency policy) {
        Objects.requireNonNull(policy);
        return with(p -> p.typeConsistency = policy);
    }

    public TypeConsistency typeConsistency() {
        return policies.typeConsistency;
    }

    /** Bytes that discovery shows to peers. */
    @CheckReturnValue
    public Qos userData(byte[] userData) {
        return with(p -> p.userData = ByteBuffer.wrap(userData.clone()));
    }

    public byte[] userData() {
        return policies.userData.array().clone();
    }

    /** The representations that a reader accepts. A writer uses the first. */
    @CheckReturnValue
    public Qos representations(DataRepresentation first, DataRepresentation... more) {
        return with(p -> p.representations = listOf(first, more));
    }

    /** Empty when the topic's type decides. */
    public List<DataRepresentation> representations() {
        return policies.representations;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Qos that && policies.values().equals(that.policies.values());
    }

    @Override
    public int hashCode() {
        return policies.values().hashCode();
    }

    @Override
    public String toString() {
        return "Qos[%s, %s, %s, partitions %s]"
                .formatted(
                        reliability(), durability(), isKeepAll() ? "keep all" : "keep last " + depth(), partitions());
    }

    static <E> List<E> listOf(E first, E[] more) {
        return List.copyOf(Stream.concat(Stream.of(first), Arrays.stream(more)).toList());
    }

    private Qos with(Consumer<Policies> change) {
        Policies copy = policies.clone();
        change.accept(copy);
        return new Qos(copy);
    }

    private static int checkLimit(String name, int value) {
        if (value < 1 || value > MAX_LIMIT) {
            throw new IllegalArgumentException("%s must be from 1 to %d, not %d".formatted(name, MAX_LIMIT, value));
        }
        return value;
    }

    private static Duration checkNotNegative(String name, Duration value) {
        if (value.isNegative()) {
            throw new IllegalArgumentException(name + " cannot be negative: " + value);
        }
        return value.toSeconds() >= Integer.MAX_VALUE ? INFINITE : value;
    }

    private static Duration checkPositive(String name, Duration value) {
        if (value.isZero()) {
            throw new IllegalArgumentException(name + " cannot be zero");
        }
        return checkNotNegative(name, value);
    }

    /** Changed only before a {@code Qos} takes it, whose final field then publishes it safely. */
    private static final class Policies implements Cloneable {
        static final int KEEP_ALL = 0;
        static final int UNSET = 0;
        static final int KEEP_ALL_SAMPLES = 8192;

        Reliability reliability = Reliability.BEST_EFFORT;
        Durability durability = Durability.VOLATILE;
        int depth = 1;
        int maxSamples = UNSET;
        int maxSamplesPerInstance = UNSET;
        long maxBytes = 32 << 20;
        int maxInstances = 65_536;
        int reservedSamples;
        int reservedSampleLength;
        Duration maxBlockingTime = Duration.ofMillis(100);
        Duration batching = Duration.ZERO;
        Duration deadline = INFINITE;
        Duration lifespan = INFINITE;
        Duration latencyBudget = Duration.ZERO;
        Liveliness liveliness = Liveliness.AUTOMATIC;
        Duration livelinessLease = INFINITE;
        Ownership ownership = Ownership.SHARED;
        int ownershipStrength;
        int transportPriority;
        Duration minimumSeparation = Duration.ZERO;
        DestinationOrder destinationOrder = DestinationOrder.BY_RECEPTION_TIMESTAMP;
        boolean autodispose = true;
        List<String> partitions = List.of();
        boolean ignoresLocal;
        boolean ignoresLifespan;
        boolean ignoresTypeHash;
        TypeConsistency typeConsistency = TypeConsistency.DEFAULT;
        ByteBuffer userData = ByteBuffer.allocate(0);
        List<DataRepresentation> representations = List.of();

        List<Object> values() {
            return List.of(
                    reliability,
                    durability,
                    depth,
                    maxSamples,
                    maxBytes,
                    maxInstances,
                    reservedSamples,
                    reservedSampleLength,
                    maxBlockingTime,
                    maxSamplesPerInstance,
                    batching,
                    deadline,
                    lifespan,
                    latencyBudget,
                    liveliness,
                    livelinessLease,
                    ownership,
                    ownershipStrength,
                    transportPriority,
                    minimumSeparation,
                    destinationOrder,
                    autodispose,
                    partitions,
                    ignoresLocal,
                    ignoresLifespan,
                    ignoresTypeHash,
                    typeConsistency,
                    userData,
                    representations);
        }

        @Override
        public Policies clone() {
            try {
                return (Policies) super.clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }
}
