package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.ValueWriter;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a struct or union, with the headers that its extensibility and the representation call for. */
final class AggregateWriter extends Writer {
    private static final int NONE = Shape.Aggregate.NONE;

    private final Shape.Aggregate shape;
    private final Field[] fields;
    private final Writer[] members;
    private final boolean[] present;
    private final boolean[] followsScalar;
    private final boolean mutable;
    private final boolean delimited;
    private final boolean headless;
    private int current;
    private int dheaderAt;
    private int memberLengthAt;
    private int outerOrigin;
    private @Nullable Object builder;

    AggregateWriter(Place place, Shape.Aggregate shape) {
        super(place);
        this.shape = shape;
        this.fields = shape.fields().toArray(Field[]::new);
        this.members = Arrays.stream(fields).map(place::member).map(Writer::of).toArray(Writer[]::new);
        this.present = new boolean[fields.length];
        this.mutable = shape.extensibility() == Extensibility.MUTABLE;
        this.delimited = out.xcdr2 && shape.extensibility() != Extensibility.FINAL;
        this.headless = !mutable && !shape.isUnion() && shape.fields().stream().noneMatch(Field::isOptional);
        this.followsScalar = new boolean[fields.length];
        for (int i = 0; i < fields.length && headless; i++) {
            present[i] = true;
            followsScalar[i] = members[i] instanceof ScalarWriter && (i == 0 || members[i - 1] instanceof ScalarWriter);
        }
    }

    @Override
    void onOpen() {
        current = NONE;
        dheaderAt = delimited ? out.put(Integer.BYTES, 0) : Output.NOWHERE;
    }

    @Override
    void onClose() {
        if (shape.isUnion()) {
            closeUnion();
        } else {
            skipTo(fields.length);
        }
        if (mutable && !out.xcdr2) {
            MemberHeader.writeListEnd(out);
        }
        out.patchLength(dheaderAt);
    }

    @Override
    public Writer member(int index) {
        boolean open = isOpen();
        if (open
                && index == current + 1
                && followsScalar[index]) { // The commonest step, with nothing to close or skip.
            ScalarWriter scalar = (ScalarWriter) members[index];
            current = index;
            scalar.openInline();
            return scalar;
        }
        return moveTo(index, open);
    }

    private Writer moveTo(int index, boolean open) {
        if (shape.isUnion()) {
            return unionMember(index, open);
        }
        if (open && index > current) {
            skipTo(index);
            openMember(index);
        } else if (!present[index]) {
            throw tooLate(members[index].path());
        }
        return members[index];
    }

    /** Closes the current member, and writes those between it and {@code index} as absent or with their defaults. */
    private void skipTo(int index) {
        closeMember();
        for (int i = current + 1; i < index; i++) {
            if (fields[i].isOptional()) {
                writeAbsent(i);
            } else {
                writeDefault(i);
            }
        }
    }

    private void writeDefault(int index) {
        beforeMember(index);
        members[index].writeDefault();
        afterMember();
    }

    private void writeAbsent(int index) {
        present[index] = false;
        if (mutable) {
            return;
        }
        if (out.xcdr2) {
            out.put(Byte.BYTES, 0);
        } else {
            MemberHeader.write(out, fields[index], false);
        }
    }

    private void openMember(int index) {
        beforeMember(index);
        current = index;
        members[index].open();
    }

    private void closeMember() {
        if (current == NONE) {
            return;
        }
        // Most members are scalars, which have nothing to close, and the other call cannot be inlined.
        if (!(members[current] instanceof ScalarWriter)) {
            members[current].close();
        }
        afterMember();
    }

    private void beforeMember(int index) {
        present[index] = true;
        if (headless) {
            return;
        }
        Field field = fields[index];
        outerOrigin = out.origin;
        memberLengthAt = Output.NOWHERE;
        if (mutable || (field.isOptional() && !out.xcdr2)) {
            memberLengthAt = MemberHeader.write(out, field, true);
            out.origin = out.position;
        } else if (field.isOptional()) {
            out.put(Byte.BYTES, 1);
        }
    }

    private void afterMember() {
        if (!headless) {
            out.patchLength(memberLengthAt);
            out.origin = outerOrigin;
        }
    }

    private Writer unionMember(int index, boolean open) {
        if (open && current == NONE) {
            openMember(0);
        }
        if (index == current && (open || index > 0)) {
            return members[index];
        }
        if (current > 0) {
            throw out.refuse(new IllegalStateException(path() + " already holds " + fields[current].name()));
        }
        checkOpen();
        ScalarWriter discriminator = (ScalarWriter) members[0];
        if (!discriminator.isSet()) {
            discriminator.putLong(fields[index].labels().getFirst());
        } else if (shape.branch(discriminator.value()) != index) {
            throw invalid(
                    "has discriminator " + discriminator.value() + ", which does not select " + fields[index].name());
        }
        closeMember();
        openMember(index);
        return members[index];
    }

    private void closeUnion() {
        if (current == NONE) {
            openMember(0);
        }
        closeMember();
        int branch = current == 0 ? shape.branch(((ScalarWriter) members[0]).value()) : NONE;
        if (branch != NONE) {
            current = branch;
            writeDefault(branch);
        }
    }

    /** Members are matched by id, so this also picks the keys out of a whole sample. */
    @Override
    void copy(Reader value) {
        AggregateReader source = (AggregateReader) value;
        for (int i = 0; i < fields.length; i++) {
            int index = source.shape.indexOf(fields[i].id(), i);
            if (source.has(index)) {
                member(i).copy(source.member(index));
            }
        }
    }

    @Override
    @SuppressWarnings("unchecked") // A node has one generated accessor, which always passes the same constructor.
    public <B> B asBuilder(Function<ValueWriter, B> constructor) {
        if (builder == null) {
            builder = constructor.apply(this);
        }
        return (B) builder;
    }
}
