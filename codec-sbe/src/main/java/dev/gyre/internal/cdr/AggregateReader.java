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
    final Shape.Aggregate shape;

    private final Field[] fields;
    private final Reader[] members;
    private final Layout sampleLayout;
    private final Layout keyLayout;
    private final Layout flatKeyLayout;
    private final boolean[] present;
    private final @Nullable Stream[] defaults;
    private final MemberHeader header = new MemberHeader();
    private final boolean framed;
    private final boolean alwaysComplete;
    private @Nullable Object view;

    AggregateReader(Shape.Aggregate shape, Lease lease, boolean framed) {
        super(lease);
        this.shape = shape;
        this.framed = framed;
        this.fields = shape.fields().toArray(Field[]::new);
        this.members = new Reader[fields.length];
        this.sampleLayout = new Layout(shape, Layout.Form.SAMPLE);
        this.keyLayout = new Layout(shape, Layout.Form.KEY);
        this.flatKeyLayout = new Layout(shape, Layout.Form.FLAT_KEY);
        this.present = new boolean[fields.length];
        this.defaults = new Stream[fields.length];
        boolean mutable = shape.extensibility() == Extensibility.MUTABLE;
        Arrays.setAll(members, i -> Reader.of(fields[i].shape(), lease, mutable || fields[i].isOptional()));
        this.alwaysComplete = shape.extensibility() == Extensibility.FINAL
                && !shape.isUnion()
                && shape.fields().stream().noneMatch(Field::isOptional);
    }

    @Override
    int scan(Stream in, int position, int limit) {
        attach(in);
        if (alwaysComplete && in.form == Layout.Form.SAMPLE) {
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
            case KEY -> keyLayout;
            case FLAT_KEY -> flatKeyLayout;
        };
    }

    private int scanDelimited(Stream in, int position, int limit) {
        if (!in.xcdr2 || layout(in).extensibility == Extensibility.FINAL) {
            return scanMembers(in, position, limit);
        }
        int at = in.align(position, Integer.BYTES);
        int length = in.length(at, limit);
        int end = at + Integer.BYTES + length;
        return length < 0 || scanMembers(in, at + Integer.BYTES, end) == MALFORMED ? MALFORMED : end;
    }

    private int scanMembers(Stream in, int position, int limit) {
        if (layout(in).extensibility == Extensibility.MUTABLE) {
            return scanById(in, position, limit);
        }
        if (!shape.isUnion()) {
            return scanInOrder(in, position, limit);
        }
        int next = scanMember(0, in, position, limit);
        int branch = next == MALFORMED ? Shape.Aggregate.NONE : shape.branch(members[0].asLong());
        if (!layout(in).holds(branch) || (next == limit && mayEndEarly(in))) {
            return next;
        }
        return scanMember(branch, in, next, limit);
    }

    private boolean mayEndEarly(Stream in) {
        return layout(in).extensibility == Extensibility.APPENDABLE && (in.xcdr2 || framed);
    }

    private int scanInOrder(Stream in, int position, int limit) {
        boolean mayEndEarly = mayEndEarly(in);
        int next = position;
        for (int i : layout(in).order) {
            if (mayEndEarly && next == limit) {
                break;
            }
            int end = fields[i].isOptional() ? scanOptional(i, in, next, limit) : scanMember(i, in, next, limit);
            if (end == MALFORMED) {
                return mayEndEarly && isUndeclaredPadding(in, next, limit) ? limit : MALFORMED;
            }
            next = end;
        }
        return next;
    }

    private static boolean isUndeclaredPadding(Stream in, int position, int limit) {
        return !in.xcdr2 && in.align(position, Integer.BYTES) == limit;
    }

    private int scanMember(int index, Stream in, int position, int limit) {
        int end = members[index].scan(in, position, limit);
        present[index] = end != MALFORMED;
        return end;
    }

    private int scanOptional(int index, Stream in, int position, int limit) {
        if (in.xcdr2) {
            if (position == limit) {
                return MALFORMED;
            }
            return in.buffer.getByte(position) == 0 ? position + 1 : scanMember(index, in, position + 1, limit);
        }
        boolean valid = header.read(in, position, limit) && (header.start == header.end || scanFramed(index, in));
        return valid ? header.end : MALFORMED;
    }

    private int scanById(Stream in, int position, int limit) {
        int likely = 0;
        for (int next = position; !in.xcdr2 || in.align(next, Integer.BYTES) < limit; next = header.end) {
            if (!header.read(in, next, limit)) {
                return MALFORMED;
            }
            if (header.endsList) {
                return header.end;
            }
            int index = shape.indexOf(header.id, likely);
            if (!layout(in).holds(index)) {
                if (header.mustUnderstand) {
                    return MALFORMED;
                }
                continue;
            }
            boolean absent = header.start == header.end && fields[index].isOptional() && !in.xcdr2;
            if (present[index] || !(absent || scanFramed(index, in))) {
                return MALFORMED;
            }
            likely = index + 1;
        }
        return limit;
    }

    /** Scans the member whose header was just read. */
    private boolean scanFramed(int index, Stream in) {
        int outerOrigin = in.origin;
        in.origin = header.start;
        scanMember(index, in, header.start, header.end);
        in.origin = outerOrigin;
        return present[index];
    }

    /** Returns false if something is missing that has no default: a key or a discriminator. */
    private boolean supplyDefaults(Stream in) {
        if (shape.isUnion() && !present[0]) {
            return false;
        }
        int branch = shape.isUnion() ? shape.branch(members[0].asLong()) : Shape.Aggregate.NONE;
        for (int i = shape.isUnion() ? 1 : 0; i < fields.length; i++) {
            if (shape.isUnion() && i != branch) {
                present[i] = false;
            } else if (!present[i] && !fields[i].isOptional()) {
                if (fields[i].isKey()) {
                    return false;
                }
                Stream encoded = encodedDefault(i);
                in.defaulted += encoded.buffer.capacity();
                members[i].showDefault(encoded);
                present[i] = true;
            }
        }
        return true;
    }

    private Stream encodedDefault(int index) {
        Stream encoded = defaults[index];
        if (encoded == null) {
            encoded = Writer.encodeDefault(fields[index]);
            defaults[index] = encoded;
        }
        return encoded;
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
