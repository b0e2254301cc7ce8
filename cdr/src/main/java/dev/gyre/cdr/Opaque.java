package dev.gyre.cdr;

import dev.gyre.internal.cdr.Encapsulation;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.LentBuffer;
import dev.gyre.internal.cdr.Memory;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import java.util.List;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Unkeyed topics of bytes that Gyre does not interpret, such as an application's own SBE messages. */
public final class Opaque {
    private Opaque() {}

    /** A type whose plain form is a whole buffer, and whose view is a buffer over exactly the bytes written. */
    public static DataType<DirectBuffer, DirectBuffer, Builder> named(String typeName) {
        return new Type(typeName);
    }

    /** Writes bytes into a loan. A sample whose length is never set is empty. */
    public static final class Builder {
        private final LentBuffer bytes = new LentBuffer();
        private boolean bound;
        private int length;

        private Builder() {}

        /** All the room that the loan has for the application's bytes. It is not zeroed. */
        public MutableDirectBuffer buffer() {
            checkBound();
            return bytes;
        }

        /** Says how many of the buffer's bytes make the sample. */
        public Builder length(int length) {
            checkBound();
            if (length < 0 || length > bytes.capacity()) {
                throw new IndexOutOfBoundsException(length + " bytes do not fit a loan of " + bytes.capacity());
            }
            this.length = length;
            return this;
        }

        private void checkBound() {
            if (!bound) {
                throw new IllegalStateException("the builder's loan has ended");
            }
        }
    }

    private record Type(String name) implements WireType<DirectBuffer, DirectBuffer, Builder> {
        @Override
        public boolean isKeyed() {
            return false;
        }

        @Override
        public List<DataRepresentation> representations() {
            return List.of(DataRepresentation.XCDR1, DataRepresentation.XCDR2);
        }

        @Override
        public SampleEncoder<DirectBuffer, Builder> newEncoder(DataRepresentation representation) {
            return new Encoder(representation == DataRepresentation.XCDR1 ? Encapsulation.CDR : Encapsulation.CDR2);
        }

        @Override
        public SampleDecoder<DirectBuffer> newDecoder() {
            return new Decoder();
        }

        @Override
        public DirectBuffer copyOf(DirectBuffer view) {
            byte[] bytes = new byte[view.capacity()];
            view.getBytes(0, bytes);
            return new UnsafeBuffer(bytes);
        }

        @Override
        public KeyHasher newKeyHasher() {
            throw new UnsupportedOperationException(name + " has no key");
        }
    }

    private static final class Encoder implements SampleEncoder<DirectBuffer, Builder> {
        private final Builder builder = new Builder();
        private final Memory loan = new Memory();
        private final Memory plain = new Memory();
        private final int header;

        Encoder(int format) {
            this.header = Encapsulation.header(format, true, 0);
        }

        @Override
        public int sizeOf(DirectBuffer sample) {
            return Encapsulation.LENGTH + BitUtil.align(sample.capacity(), Integer.BYTES);
        }

        @Override
        public int encode(DirectBuffer sample, MutableDirectBuffer buffer, int offset, int capacity) {
            int length = sample.capacity();
            if (length > Encapsulation.maxBodyLength(capacity)) {
                throw new IndexOutOfBoundsException(length + " bytes and their header do not fit in " + capacity);
            }
            buffer.putBytes(offset + Encapsulation.LENGTH, sample, 0, length);
            plain.bindBody(buffer, offset, Encapsulation.maxBodyLength(capacity));
            return Encapsulation.seal(plain, header, length);
        }

        @Override
        public Builder begin(MutableDirectBuffer buffer, int offset, int capacity) {
            int room = Encapsulation.maxBodyLength(capacity);
            loan.bindBody(buffer, offset, room);
            builder.bytes.point(buffer, offset + Encapsulation.LENGTH, room);
            builder.length = 0;
            builder.bound = true;
            return builder;
        }

        @Override
        public int finish() {
            builder.checkBound();
            int length = Encapsulation.seal(loan, header, builder.length);
            abandon();
            return length;
        }

        @Override
        public void abandon() {
            builder.bound = false;
            builder.bytes.empty();
        }
    }

    private static final class Decoder implements SampleDecoder<DirectBuffer> {
        private final LentBuffer view = new LentBuffer();

        @Override
        public DirectBuffer view() {
            return view;
        }

        @Override
        public boolean bind(DirectBuffer buffer, int offset, int length) {
            int bodyLength = Encapsulation.bodyLength(Encapsulation.header(buffer, offset, length), length);
            if (bodyLength < 0) {
                unbind();
                return false;
            }
            view.point(buffer, offset + Encapsulation.LENGTH, bodyLength);
            return true;
        }

        @Override
        public boolean bindKey(DirectBuffer buffer, int offset, int length) {
            unbind(); // An unbound view is an empty one.
            return length == 0;
        }

        @Override
        public String cause() {
            return "the payload is a key, or is shorter than its header and padding";
        }

        @Override
        public void unbind() {
            view.empty();
        }
    }
}
