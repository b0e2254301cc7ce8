package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.ValueReader;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a struct or union. A member that the payload lacks, because it is a key or has another version of the type, is
 * read from its encoded default.
 */
final class AggregateReader extends Reader {
    /** Where the value stands in its payload. */
    enum Position {
        OUTERMOST,

        /** Behind a member header, which says where it ends. */
        FRAMED,
        INLINE,

        /** In a map, where no writer takes it for a struct. */
        ENTRY
    }

    final Shape.Aggregate shape;

    private final Field[] fields;
    private final Reader[] members;
    private final Layout sampleLayout;
    private final boolean[] present;
    private final @Nullable Stream[] defaults;
    private final MemberHeader header = new MemberHeader();
    private final Position place;
    private final int membersInHumble;
    private final boolean alwaysComplete;
    private @Nullable Layout keyLayout;
    private @Nullable Layout flatKeyLayout;
    private @Nullable Object view;

    AggregateReader(Shape.Aggregate shape, Lease lease, Position place, Nesting nesting) {
        super(lease);
        this.shape = shape;
        this.place = place;
        this.membersInHumble = Dialects.membersInHumble(shape);
        this.fields = shape.fields().stream()
                .map(field -> field.isKey() ? KeyShapes.strict(field) : field)
                .toArray(Field[]::new);
        this.members = new Reader[fields.length];
        this.sampleLayout = new Layout(shape, Layout.Form.SAMPLE);
        this.present = new boolean[fields.length];
        this.defaults = new Stream[fields.length];
        boolean mutable = shape.extensibility() == Extensibility.MUTABLE;
        Arrays.setAll(
                members, i -> Reader.of(fields[i].shape(), lease, mutable || fields[i].isOptional(), nesting.deeper()));
        for (int i = 0; i < fields.length; i++) {
            members[i].trims = fields[i].isTrimmed();
        }
        this.alwaysComplete = shape.extensibility() == Extensibility.FINAL
                && !shape.isUnion()
                && Arrays.stream(fields).noneMatch(field -> field.isOptional() || field.usesDefault());
    }

    @Override
    int scan(Stream in, int position, int limit) {
        attach(in);
        if (alwaysComplete && in.form == Layout.Form.SAMPLE && (in.isAsDeclared || isWhollyFinal(in))) {
            int next = position;
            for (int i = 0; i < members.length && next != MALFORMED; i++) {
                // Most members are scalars, and this call is inlined where the other cannot be.
                next = members[i] instanceof ScalarReader scalar
                        ? scalar.scan(in, next, limit)
                        : members[i].scan(in, next, limit);
            }
            return next;
        }
        Arrays.fill(present, false);
        int end = scanDelimited(in, position, limit);
        return end != MALFORMED && supplyDefaults(in) ? end : MALFORMED;
    }

    private Layout layout(Stream in) {
        return switch (in.form) {
            case SAMPLE -> sampleLayout;
            case KEY -> {
                keyLayout = keyLayout == null ? new Layout(shape, Layout.Form.KEY) : keyLayout;
                yield keyLayout;
            }
            case FLAT_KEY -> {
                flatKeyLayout = flatKeyLayout == null ? new Layout(shape, Layout.Form.FLAT_KEY) : flatKeyLayout;
                yield flatKeyLayout;
            }
        };
    }

    private boolean isWhollyFinal(Stream in) {
        return written(in) == Extensibility.FINAL && !endsAsInHumble(in, fields.length - 1);
    }

    private boolean endsAsInHumble(Stream in, int index) {
        return index >= membersInHumble && Deviation.HUMBLE_RANGE.isIn(in.dialect);
    }

    /** What the writer took the type for. */
    private Extensibility written(Stream in) {
        Extensibility declared = layout(in).extensibility;
        if (in.isAsDeclared || in.form == Layout.Form.FLAT_KEY || place == Position.ENTRY) {
            return declared;
        }
        if (place == Position.OUTERMOST) {
            if (in.format == shape.format(in.xcdr2)) {
                return declared;
            }
            return in.format == Encapsulation.D_CDR2 ? Extensibility.APPENDABLE : Extensibility.FINAL;
        }
        if (Deviation.ALL_FINAL.isIn(in.dialect)) {
            return Extensibility.FINAL;
        }
        boolean gainsDheader = Deviation.ALL_APPENDABLE.isIn(in.dialect)
                || (shape.isUnspecified() && Deviation.UNSPECIFIED_IS_APPENDABLE.isIn(in.dialect));
        return declared == Extensibility.FINAL && gainsDheader ? Extensibility.APPENDABLE : declared;
    }

    private int scanDelimited(Stream in, int position, int limit) {
        Extensibility written = written(in);
        if (!in.xcdr2 || written == Extensibility.FINAL) {
            return scanMembers(in, position, limit, written);
        }
        int at = in.align(position, Integer.BYTES);
        int length = in.length(at, limit);
        if (length < 0) {
            return in.refuse(this, Flaw.CUT_SHORT);
        }
        int end = at + Integer.BYTES + length;
        int membersEnd = scanMembers(in, at + Integer.BYTES, end, written);
        if (membersEnd == MALFORMED) {
            return MALFORMED;
        }
        in.noteEnd(membersEnd, end);
        return end;
    }

    private int scanMembers(Stream in, int position, int limit, Extensibility written) {
        if (written == Extensibility.MUTABLE) {
            return scanById(in, position, limit);
        }
        // A type that is declared final has no members to do without, whatever the writer took it for.
        boolean mayEndEarly = written == Extensibility.APPENDABLE
                && (shape.extensibility() == Extensibility.APPENDABLE
                        || (shape.isUnspecified() && in.isUnspecifiedAppendable))
                && (in.xcdr2 || place != Position.INLINE);
        if (!shape.isUnion()) {
            return scanInOrder(in, position, limit, mayEndEarly);
        }
        int next = scanMember(0, in, position, limit);
        int branch = next == MALFORMED ? Shape.Aggregate.NONE : shape.branch(members[0].asLong());
        if (!layout(in).holds(branch)) {
            return next;
        }
        return next == limit && mayEndEarly ? endEarly(in, limit) : scanMember(branch, in, next, limit);
    }

    private int scanInOrder(Stream in, int position, int limit, boolean mayEndEarly) {
        int next = position;
        for (int i : layout(in).order) {
            if (endsAsInHumble(in, i)) {
                break;
            }
            if (mayEndEarly && next == limit) {
                return endEarly(in, limit);
            }
            int end = fields[i].isOptional() ? scanOptional(i, in, next, limit) : scanMember(i, in, next, limit);
            if (end == MALFORMED) {
                return mayEndEarly && isUndeclaredPadding(in, next, limit) ? endEarly(in, limit) : MALFORMED;
            }
            next = end;
        }
        return next;
    }

    private static int endEarly(Stream in, int limit) {
        in.isLoose = true;
        return limit;
    }

    private static boolean isUndeclaredPadding(Stream in, int position, int limit) {
        return !in.xcdr2 && in.align(position, Integer.BYTES) == limit;
    }

    private int scanMember(int index, Stream in, int position, int limit) {
        if (fields[index].usesDefault()) {
            return scanOrDefault(index, in, position, limit);
        }
        int end = members[index].scan(in, position, limit);
        present[index] = end != MALFORMED;
        return end;
    }

    /** A member that holds a value which does not fit is scanned to its end, and is then as good as missing. */
    private int scanOrDefault(int index, Stream in, int position, int limit) {
        int end = members[index].scanExcusing(in, position, limit);
        present[index] = end != MALFORMED && !members[index].isUnfit;
        if (shape.isUnion() && index == 0 && end != MALFORMED && !present[0]) {
            showDefault(0, in); // It selects the member that the rest is read as.
        }
        return end;
    }

    private int scanOptional(int index, Stream in, int position, int limit) {
        if (in.xcdr2) {
            if (position == limit) {
                return in.refuse(members[index], Flaw.CUT_SHORT);
            }
            return in.getByte(position) == 0 ? position + 1 : scanMember(index, in, position + 1, limit);
        }
        if (!header.read(in, position, limit)) {
            return in.refuse(members[index], Flaw.CUT_SHORT);
        }
        // The position says which member it is, so the id only tells a real header from a misaligned reading.
        in.isLoose |= header.id != fields[index].id();
        keepOrigin(in);
        return header.start == header.end || scanFramed(index, in) ? header.end : MALFORMED;
    }

    private int scanById(Stream in, int position, int limit) {
        int likely = 0;
        for (int next = position;
                !in.xcdr2 || (next < limit && in.align(next, Integer.BYTES) < limit);
                next = header.end) {
            if (!header.read(in, next, limit)) {
                return in.refuse(this, Flaw.CUT_SHORT);
            }
            if (header.endsList) {
                return header.end;
            }
            keepOrigin(in);
            int index = isBranch(header.id) ? shape.branch(members[0].asLong()) : shape.indexOf(header.id, likely);
            if (!layout(in).holds(index)) {
                if (header.mustUnderstand) {
                    return in.refuse(this, Flaw.NOT_UNDERSTOOD);
                }
                continue;
            }
            boolean absent = header.start == header.end && fields[index].isOptional() && !in.xcdr2;
            if (present[index]) {
                return in.refuse(members[index], Flaw.REPEATED);
            }
            if (!absent && !scanFramed(index, in)) {
                return MALFORMED;
            }
            likely = index + 1;
        }
        return limit;
    }

    /** A union's discriminator says which member follows it, since an assignable type may give that another id. */
    private boolean isBranch(int id) {
        return shape.isUnion() && present[0] && id != fields[0].id() && id != MemberHeader.NO_ID;
    }

    /** Scans the member whose header was just read. */
    private boolean scanFramed(int index, Stream in) {
        int outerOrigin = in.origin;
        in.origin = header.start;
        int end = scanMember(index, in, header.start, header.end);
        if (!Deviation.ORIGIN_IS_KEPT.isIn(in.dialect)) {
            in.origin = outerOrigin;
        }
        if (end != MALFORMED) {
            in.noteEnd(end, header.end);
        }
        return end != MALFORMED;
    }

    /** In Fast CDR 2's XCDR1 every parameter moves the origin, even one that is empty or unknown. */
    private void keepOrigin(Stream in) {
        if (Deviation.ORIGIN_IS_KEPT.isIn(in.dialect)) {
            in.origin = header.start;
        }
    }

    /** Returns false if something is missing that has no default: a key or a discriminator. */
    private boolean supplyDefaults(Stream in) {
        if (shape.isUnion() && !present[0]) {
            in.refuse(members[0], Flaw.MISSING);
            return false;
        }
        int branch = shape.isUnion() ? shape.branch(members[0].asLong()) : Shape.Aggregate.NONE;
        for (int i = shape.isUnion() ? 1 : 0; i < fields.length; i++) {
            if (shape.isUnion() && i != branch) {
                present[i] = false;
            } else if (!present[i] && !fields[i].isOptional()) {
                if (fields[i].isKey()) {
                    in.refuse(members[i], Flaw.MISSING);
                    return false;
                }
                showDefault(i, in);
            }
        }
        return true;
    }

    private void showDefault(int index, Stream in) {
        Stream encoded = defaults[index];
        if (encoded == null) {
            encoded = Writer.encodeDefault(fields[index]);
            defaults[index] = encoded;
        }
        in.defaulted += encoded.limit;
        members[index].showDefault(encoded);
        present[index] = true;
    }

    @Override
    boolean hasValueOf(Reader other) {
        for (int i = 0; i < members.length; i++) {
            if (has(i) != other.has(i) || (has(i) && !members[i].hasValueOf(other.member(i)))) {
                return false;
            }
        }
        return true;
    }

    @Override
    @Nullable
    String pathTo(Reader part) {
        for (int i = 0; i < members.length; i++) {
            String within = members[i].pathTo(part);
            if (within != null) {
                return "." + fields[i].name() + within;
            }
        }
        return super.pathTo(part);
    }

    @Override
    public boolean has(int index) {
        lease.check();
        return alwaysComplete || present[index];
    }

    @Override
    public Reader member(int index) {
        if (!has(index)) {
            String state = shape.isUnion() ? " is not the selected branch" : " is absent from this sample";
            throw new NoSuchElementException(shape.name() + "." + fields[index].name() + state);
        }
        return members[index];
    }

    @Override
    @SuppressWarnings("unchecked") // A node has one generated accessor, which always passes the same constructor.
    public <V> V asView(Function<ValueReader, V> constructor) {
        if (view == null) {
            view = constructor.apply(this);
        }
        return (V) view;
    }
}
