package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.CdrOutput;
import org.agrona.BitUtil;
import org.agrona.MutableDirectBuffer;

/** Frames whole payloads of one type, and holds the root of the writers that fill them. */
final class PayloadWriter {
    final Writer root;

    private final Output out;
    private final int header;

    PayloadWriter(Writer root, int header) {
        this.root = root;
        this.out = root.out;
        this.header = header;
    }

    /** Writes the serialized keys of a type. Even a flat key has its type's format. */
    static PayloadWriter ofKeys(Shape.Aggregate type, Shape.Aggregate key, boolean xcdr2) {
        Writer root = Writer.of(Place.root(new CdrOutput(xcdr2, false), key));
        root.out.form = Layout.Form.KEY;
        return new PayloadWriter(root, Encapsulation.header(type.format(xcdr2), true, Vendor.UNKNOWN.code));
    }

    void begin(MutableDirectBuffer buffer, int offset, int capacity) {
        out.begin(buffer, offset, capacity);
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
            out.checkUnspoiled();
            root.close();
            return out.measuring
                    ? Encapsulation.LENGTH + BitUtil.align(out.position, Integer.BYTES)
                    : Encapsulation.seal(out, header, out.position);
        } finally {
            abandon();
        }
    }

    void abandon() {
        out.end();
    }
}
