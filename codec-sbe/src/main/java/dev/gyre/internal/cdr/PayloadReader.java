package dev.gyre.internal.cdr;

import java.nio.ByteOrder;
import org.agrona.DirectBuffer;

/** Validates whole payloads of one type, and holds the root of the readers that show them. */
final class PayloadReader {
    private final Lease lease = new Lease();
    private final Stream in = new Stream();
    private final Shape.Aggregate announced;
    final AggregateReader root;

    PayloadReader(Shape.Aggregate shape) {
        this(shape, shape);
    }

    /** A reader of payloads whose header suits {@code announced} and whose body is laid out as {@code shape}. */
    PayloadReader(Shape.Aggregate announced, Shape.Aggregate shape) {
        this.announced = announced;
        this.root = new AggregateReader(shape, lease, true);
    }

    boolean bind(DirectBuffer buffer, int offset, int length) {
        int bodyLength = Encapsulation.bodyLength(buffer, offset, length);
        if (bodyLength >= 0) {
            int format = Encapsulation.format(buffer, offset);
            lease.begin();
            in.buffer.wrap(buffer, offset + Encapsulation.LENGTH, bodyLength);
            in.order = Encapsulation.isLittleEndian(buffer, offset) ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
            in.xcdr2 = format >= Encapsulation.CDR2;
            in.origin = 0;
            if (format == announced.format(in.xcdr2) && root.scan(in, 0, bodyLength) != Reader.MALFORMED) {
                return true;
            }
        }
        unbind();
        return false;
    }

    void unbind() {
        in.buffer.wrap(0L, 0);
        lease.end();
    }
}
