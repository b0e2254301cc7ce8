package dev.gyre;

import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.codec.RtpsTime;
import java.util.Objects;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.jspecify.annotations.Nullable;

/** What a write carries besides its sample. Unlike a QoS it is mutable, so that one thread can reuse it. */
public final class WriteOptions {
    /** The source timestamp that stands for the time of the write. */
    public static final long NOW = Long.MIN_VALUE;

    /** The bytes of inline QoS that one write may carry, with four for each parameter's header. */
    public static final int MAX_INLINE_QOS_LENGTH = 256;

    private final ExpandableArrayBuffer inlineQos = new ExpandableArrayBuffer(0);
    private int inlineQosLength;
    private long sourceTimestampNs = NOW;
    private @Nullable Set<Guid> audience;

    /** Sets the source timestamp, in nanoseconds since 1970, or {@link #NOW}. */
    public WriteOptions sourceTimestampNs(long timestampNs) {
        if (timestampNs != NOW && (timestampNs < 0 || timestampNs > RtpsTime.MAX_TIMESTAMP_NS)) {
            throw new IllegalArgumentException(
                    "A source timestamp must be from 1970 to 2106, not " + timestampNs + " ns");
        }
        sourceTimestampNs = timestampNs;
        return this;
    }

    public long sourceTimestampNs() {
        return sourceTimestampNs;
    }

    /** Adds a copy of a little-endian parameter to the inline QoS. Its length is padded to a multiple of four. */
    public WriteOptions addInlineQos(int parameterId, DirectBuffer value, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, value.capacity());
        if (!InlineQos.isOpenToApplications(parameterId)) {
            throw new IllegalArgumentException("0x%04x is no parameter id for applications".formatted(parameterId));
        }
        if (length > MAX_INLINE_QOS_LENGTH - inlineQosLength - InlineQos.PARAMETER_HEADER_LENGTH) {
            throw new IllegalArgumentException("Inline QoS is limited to " + MAX_INLINE_QOS_LENGTH + " bytes");
        }
        inlineQosLength += InlineQos.putParameter(inlineQos, inlineQosLength, parameterId, value, offset, length);
        return this;
    }

    /** The parameters added, as they go on the wire, in the first {@link #inlineQosLength()} bytes. */
    public DirectBuffer inlineQos() {
        return inlineQos;
    }

    public int inlineQosLength() {
        return inlineQosLength;
    }

    /**
     * Sends the sample to these readers only, where a participant's GUID stands for all of its readers. The others are
     * told to skip it. Passing an unmodifiable set, as {@link Set#of} makes, allocates nothing.
     */
    public WriteOptions audience(Set<Guid> readers) {
        audience = Set.copyOf(readers);
        return this;
    }

    /** Null when the sample is for every reader. */
    public @Nullable Set<Guid> audience() {
        return audience;
    }

    /** Returns to the defaults. */
    public WriteOptions clear() {
        sourceTimestampNs = NOW;
        inlineQosLength = 0;
        audience = null;
        return this;
    }
}
