package dev.gyre.internal.cdr;

import dev.gyre.cdr.DataRepresentation;
import java.nio.ByteOrder;
import java.util.List;
import org.agrona.BitUtil;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Frames whole payloads of one type, and holds the root of the writers that fill them. */
final class PayloadWriter {
    private final UnsafeBuffer payload = new UnsafeBuffer(0, 0);
    private final Output out;
    private final int format;
    final AggregateWriter root;

    /** Whether a reader, perhaps with another version of the type, could mistake the payloads for another vendor's. */
    private final boolean marks;

    PayloadWriter(Shape.Aggregate shape, DataRepresentation representation, ByteOrder order, boolean marks) {
        this.marks = marks;
        this.out = new Output(representation == DataRepresentation.XCDR2, order);
        this.format = shape.format(out.xcdr2);
        this.root = new AggregateWriter(new Place(out, shape.name(), shape, List.of()), shape);
    }

    static PayloadWriter ofKeys(Shape.Aggregate keyShape, DataRepresentation representation) {
        var writer = new PayloadWriter(keyShape, representation, ByteOrder.LITTLE_ENDIAN, false);
        writer.out.form = Layout.Form.KEY;
        return writer;
    }

    void begin(MutableDirectBuffer buffer, int offset, int capacity) {
        out.begin(buffer, offset + Encapsulation.LENGTH, Encapsulation.maxBodyLength(capacity));
        payload.wrap(buffer, offset, capacity);
        root.open();
    }

    /** Begins a payload that is only measured. */
    void beginMeasuring() {
        out.beginMeasuring();
        root.open();
    }

    /** Completes the payload and returns its length. Whatever happens, it is then unbound. */
    int finish() {
        try {
            root.checkCurrent();
            if (out.spoiled) {
                throw new IllegalStateException("the sample is incomplete: one of its builder's calls was refused");
            }
            root.close();
            return out.measuring ? Encapsulation.LENGTH + BitUtil.align(out.position, Integer.BYTES) : seal();
        } finally {
            abandon();
        }
    }

    private int seal() {
        int length = Encapsulation.seal(payload, 0, format, out.order.equals(ByteOrder.LITTLE_ENDIAN), out.position);
        if (marks) {
            Encapsulation.markVendor(payload, length, Vendor.GYRE);
        }
        return length;
    }

    void abandon() {
        payload.wrap(0L, 0);
        out.end();
    }
}
