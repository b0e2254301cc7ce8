package dev.gyre;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.gyre.internal.pool.SlotPool;
import java.util.function.Consumer;

/**
 * How much a participant takes from its peers. The defaults are above what real robots bring, and what is past a limit
 * is refused and counted. It is immutable: each method that takes a value returns a changed copy.
 */
public final class Limits {
    private final Values values;

    private Limits(Values values) {
        this.values = values;
    }

    public static Limits defaults() {
        return new Limits(new Values());
    }

    /** The longest serialized sample to write or to receive: 64 MiB by default, and 512 MiB at most. */
    @CheckReturnValue
    public Limits maxSampleLength(int bytes) {
        if (bytes > SlotPool.MAX_SAMPLE_LENGTH) {
            throw new IllegalArgumentException("A sample's limit can be 512 MiB at most, not " + bytes + " bytes");
        }
        return with("maxSampleLength", bytes, v -> v.maxSampleLength = bytes);
    }

    public int maxSampleLength() {
        return values.maxSampleLength;
    }

    /**
     * The off-heap memory of samples that have come in part or out of order: 1 GiB by default. It must be at least
     * {@link #maxReassemblyBytesPerPeer}.
     */
    @CheckReturnValue
    public Limits maxReassemblyBytes(long bytes) {
        return with("maxReassemblyBytes", bytes, v -> v.maxReassemblyBytes = bytes);
    }

    public long maxReassemblyBytes() {
        return values.maxReassemblyBytes;
    }

    /** One participant's share of that: 256 MiB by default. It must be at least twice {@link #maxSampleLength}. */
    @CheckReturnValue
    public Limits maxReassemblyBytesPerPeer(long bytes) {
        return with("maxReassemblyBytesPerPeer", bytes, v -> v.maxReassemblyBytesPerPeer = bytes);
    }

    public long maxReassemblyBytesPerPeer() {
        return values.maxReassemblyBytesPerPeer;
    }

    /** The other participants that it knows at once: 4,096 by default. */
    @CheckReturnValue
    public Limits maxParticipants(int count) {
        return with("maxParticipants", count, v -> v.maxParticipants = count);
    }

    public int maxParticipants() {
        return values.maxParticipants;
    }

    /** Those of them that have announced themselves and never answered, and so are sent replies on trust: 256 by default. */
    @CheckReturnValue
    public Limits maxStrangers(int count) {
        return with("maxStrangers", count, v -> v.maxStrangers = count);
    }

    public int maxStrangers() {
        return values.maxStrangers;
    }

    /** Their writers, readers and topics together: 262,144 by default. */
    @CheckReturnValue
    public Limits maxEndpoints(int count) {
        return with("maxEndpoints", count, v -> v.maxEndpoints = count);
    }

    public int maxEndpoints() {
        return values.maxEndpoints;
    }

    /** The heap, as estimated, for all that it knows of them: a quarter of the JVM's by default. One peer gets half. */
    @CheckReturnValue
    public Limits maxDiscoveryBytes(long bytes) {
        return with("maxDiscoveryBytes", bytes, v -> v.maxDiscoveryBytes = bytes);
    }

    public long maxDiscoveryBytes() {
        return values.maxDiscoveryBytes;
    }

    /** The characters in the name of a peer's topic, type or partition: 4,096 by default. */
    @CheckReturnValue
    public Limits maxNameLength(int characters) {
        return with("maxNameLength", characters, v -> v.maxNameLength = characters);
    }

    public int maxNameLength() {
        return values.maxNameLength;
    }

    /** Samples out of order may fill half of a share, and the longest must still fit in the rest. */
    void checkConsistent() {
        if (maxReassemblyBytesPerPeer() < 2L * maxSampleLength()
                || maxReassemblyBytes() < maxReassemblyBytesPerPeer()) {
            throw new IllegalArgumentException(
                    "maxReassemblyBytesPerPeer (%d) must be from twice maxSampleLength (%d) to maxReassemblyBytes (%d)"
                            .formatted(maxReassemblyBytesPerPeer(), maxSampleLength(), maxReassemblyBytes()));
        }
    }

    private Limits with(String name, long value, Consumer<Values> change) {
        if (value < 1) {
            throw new IllegalArgumentException(name + " must be positive, not " + value);
        }
        Values copy = values.clone();
        change.accept(copy);
        return new Limits(copy);
    }

    private static final class Values implements Cloneable {
        int maxSampleLength = 64 << 20;
        long maxReassemblyBytes = 1 << 30;
        long maxReassemblyBytesPerPeer = 256 << 20;
        int maxParticipants = 4096;
        int maxStrangers = 256;
        int maxEndpoints = 262_144;
        long maxDiscoveryBytes = Runtime.getRuntime().maxMemory() / 4;
        int maxNameLength = 4096;

        @Override
        public Values clone() {
            try {
                return (Values) super.clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }
}
