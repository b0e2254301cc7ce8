package dev.gyre.internal.observer;

import dev.gyre.EndpointData;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.LentBuffer;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.codec.EntityId;
import dev.gyre.internal.xtypes.TypeDescriptor;
import java.util.List;
import java.util.Objects;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A type whose samples are whole serialized payloads, their encapsulation header included.
 *
 * @param keys the real type, if that is known. Without it all the samples of a keyed topic count as one instance.
 * @param descriptor what its endpoints announce of the type, if anything
 */
public record RawType(
        String name,
        boolean isKeyed,
        @Nullable DataType<?, ?, ?> keys,
        @Nullable TypeDescriptor descriptor) implements WireType<DirectBuffer, DirectBuffer, MutableDirectBuffer> {
    public RawType(String name, boolean isKeyed, @Nullable DataType<?, ?, ?> keys) {
        this(name, isKeyed, keys, null);
    }

    public static RawType of(DataType<?, ?, ?> type) {
        return new RawType(type.name(), type.isKeyed(), type);
    }

    /** An entity id says whether its topic has a key, and some vendors match only their like. */
    public static RawType of(EndpointData endpoint) {
        return new RawType(endpoint.typeName(), EntityId.isKeyed(endpoint.guid().entityId()), null);
    }

    @Override
    public List<DataRepresentation> representations() {
        return List.of(DataRepresentation.XCDR1, DataRepresentation.XCDR2);
    }

    @Override
    public SampleEncoder<DirectBuffer, MutableDirectBuffer> newEncoder(DataRepresentation representation) {
        return new Encoder();
    }

    @Override
    public SampleDecoder<DirectBuffer> newDecoder() {
        return new Decoder(new LentBuffer());
    }

    @Override
    public boolean dependsOnVendor() {
        return keys != null && WireType.of(keys).dependsOnVendor();
    }

    @Override
    public KeyHasher newKeyHasher() {
        return keys == null ? new OneInstance() : WireType.of(keys).newKeyHasher();
    }

    @Override
    public DirectBuffer copyOf(DirectBuffer view) {
        byte[] payload = new byte[view.capacity()];
        view.getBytes(0, payload);
        return new UnsafeBuffer(payload);
    }

    private record Decoder(LentBuffer view) implements SampleDecoder<DirectBuffer> {
        @Override
        public boolean bind(DirectBuffer buffer, int offset, int length) {
            view.point(buffer, offset, length);
            return true;
        }

        @Override
        public boolean bindKey(DirectBuffer buffer, int offset, int length) {
            return bind(buffer, offset, length);
        }

        @Override
        public void unbind() {
            view.empty();
        }
    }

    private static final class Encoder implements SampleEncoder<DirectBuffer, MutableDirectBuffer> {
        @Override
        public int sizeOf(DirectBuffer payload) {
            return BitUtil.align(payload.capacity(), Integer.BYTES);
        }

        @Override
        public int encode(DirectBuffer payload, MutableDirectBuffer buffer, int offset, int capacity) {
            int length = Objects.checkIndex(sizeOf(payload), capacity + 1);
            buffer.putBytes(offset, payload, 0, payload.capacity());
            buffer.setMemory(offset + payload.capacity(), length - payload.capacity(), (byte) 0);
            return length;
        }

        @Override
        public MutableDirectBuffer begin(MutableDirectBuffer buffer, int offset, int capacity) {
            throw new UnsupportedOperationException("Payloads are written whole");
        }

        @Override
        public int finish() {
            throw new UnsupportedOperationException("Payloads are written whole");
        }

        @Override
        public void abandon() {}
    }

    private static final class OneInstance implements KeyHasher {
        @Override
        public boolean hash(DirectBuffer buffer, int offset, int length, boolean keyOnly) {
            return true;
        }

        @Override
        public long high() {
            return 0;
        }

        @Override
        public long low() {
            return 0;
        }
    }
}
