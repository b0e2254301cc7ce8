package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.Extensibility;
import org.agrona.DirectBuffer;

/** A tree of readers, and what it made of one payload in one dialect. */
final class Reading {
    /** How well a payload suits the type, from worst to best. */
    enum Fit {
        MALFORMED,

        /** It is valid if the writer has another version of the type: bytes are left over, or members are missing. */
        LOOSE,
        EXACT
    }

    final Stream in = new Stream();
    private final Lease lease = new Lease(in);
    final AggregateReader root;

    /** Whether the last scan left no bytes after the outermost value but padding. */
    boolean reachedEnd;

    private final Dialects dialects;

    Reading(Shape.Aggregate shape, Dialects dialects) {
        this.dialects = dialects;
        this.root = new AggregateReader(shape, lease, AggregateReader.Position.OUTERMOST, new Nesting());
    }

    /** The payload's header must have a format of XCDR1 or XCDR2, and leave a body. */
    Fit scan(DirectBuffer buffer, int offset, int length, int header, Layout.Form form, int dialect) {
        int bodyLength = Encapsulation.bodyLength(header, length);
        unbind();
        in.bindBody(buffer, offset, bodyLength);
        in.bigEndian = !Encapsulation.isLittleEndian(header);
        in.format = Encapsulation.format(header);
        in.xcdr2 = in.format >= Encapsulation.CDR2;
        in.origin = 0;
        in.dialect = dialect;
        in.isLoose = false;
        in.expectsZeroPadding = dialects.expectsZeroPadding(dialect, in.xcdr2);
        in.isAsDeclared = dialect == Dialects.OWN && in.format == root.shape.format(in.xcdr2);
        in.isUnspecifiedAppendable = root.shape.isUnspecified() && in.format == Encapsulation.D_CDR2;
        if (in.form != form) { // Comparing is cheaper than a store with its write barrier.
            in.form = form;
        }
        int end = root.scan(in, 0, bodyLength);
        reachedEnd = in.endsAt(end, header);
        if (end == Reader.MALFORMED) {
            return Fit.MALFORMED;
        }
        boolean isExact = reachedEnd && !in.isLoose;
        // Without its members' ids, a mutable type is known to be the same only by its length.
        if (!isExact && in.format == Encapsulation.CDR && root.shape.extensibility() == Extensibility.MUTABLE) {
            in.refuse(root, Flaw.WRONG_LENGTH);
            return Fit.MALFORMED;
        }
        return isExact ? Fit.EXACT : Fit.LOOSE;
    }

    /** Why the last scan was {@link Fit#MALFORMED}. */
    String cause() {
        return in.flawed == null ? "" : root.shape.name() + root.pathTo(in.flawed) + " " + in.flaw.description;
    }

    void unbind() {
        in.unbind();
        lease.end();
    }
}
