package dev.gyre.internal.cdr;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.spi.CdrOutput;
import dev.gyre.cdr.spi.PlainCodec;
import dev.gyre.cdr.spi.StructCodec;
import java.nio.ByteOrder;
import org.agrona.BitUtil;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** Writes a type's samples. Each builder is made when it is first needed. */
final class CdrEncoder<T, B> implements SampleEncoder<T, B> {
    private final CdrType<T, ?, B> type;
    private final boolean xcdr2;
    private final boolean bigEndian;
    private final int header;
    private final int loanSize;
    private final @Nullable StructCodec<T, ?, B> codec;
    private final @Nullable PlainCodec<T, ?, B> plainCodec;
    private final CdrOutput plainOutput;

    private @Nullable Building<B> lazyLoans;

    /** Plain samples have a builder of their own, so that they may be encoded while a loan is being built. */
    private @Nullable Building<B> lazyPlain;

    private record Building<B>(PayloadWriter payload, B builder) {}

    CdrEncoder(CdrType<T, ?, B> type, DataRepresentation representation, ByteOrder order) {
        this.type = type;
        this.xcdr2 = representation == DataRepresentation.XCDR2;
        this.bigEndian = order.equals(ByteOrder.BIG_ENDIAN);
        int format = type.shape().format(xcdr2);
        // A reader, perhaps with another version of the type, could mistake unmarked payloads for another vendor's.
        Vendor mark = type.dialects().dependOnVendor(format) ? Vendor.GYRE : Vendor.UNKNOWN;
        this.header = Encapsulation.header(format, !bigEndian, mark.code);
        this.loanSize = LoanSize.of(type.shape(), xcdr2);
        this.codec = bigEndian ? null : type.codec();
        this.plainCodec = codec instanceof PlainCodec<T, ?, B> plain ? plain : null;
        this.plainOutput = new CdrOutput(xcdr2, bigEndian);
    }

    /** The length of a sample's payload, or a negative number if it is too long to have one. */
    static <T> int sizeOf(PlainCodec<T, ?, ?> codec, boolean xcdr2, T sample) {
        long end = codec.size(xcdr2, 0, sample);
        return end > Output.MAX_BODY_LENGTH ? -1 : Encapsulation.LENGTH + BitUtil.align((int) end, Integer.BYTES);
    }

    @Override
    public int loanSize() {
        return loanSize;
    }

    @Override
    public int sizeOf(T sample) {
        int size = plainCodec == null ? -1 : sizeOf(plainCodec, xcdr2, sample);
        if (size >= 0) {
            return size;
        }
        Building<B> plain = plain();
        plain.payload.beginMeasuring();
        return copy(sample, plain);
    }

    @Override
    public int encode(T sample, MutableDirectBuffer buffer, int offset, int capacity) {
        if (plainCodec == null) {
            return build(sample, buffer, offset, capacity);
        }
        try {
            plainOutput.bindBody(buffer, offset, Encapsulation.maxBodyLength(capacity));
            return Encapsulation.seal(plainOutput, header, plainCodec.write(plainOutput, 0, sample));
        } catch (IllegalArgumentException | IndexOutOfBoundsException unnamed) {
            return build(sample, buffer, offset, capacity); // The builder names the member, or the room that it needs.
        }
    }

    private int build(T sample, MutableDirectBuffer buffer, int offset, int capacity) {
        Building<B> plain = plain();
        plain.payload.begin(buffer, offset, capacity);
        return copy(sample, plain);
    }

    private int copy(T sample, Building<B> plain) {
        type.copy().accept(plain.builder, sample);
        return plain.payload.finish();
    }

    @Override
    public B begin(MutableDirectBuffer buffer, int offset, int capacity) {
        Building<B> loans = loans();
        loans.payload.begin(buffer, offset, capacity);
        return loans.builder;
    }

    @Override
    public int finish() {
        return loans().payload.finish();
    }

    @Override
    public void abandon() {
        if (lazyLoans != null) {
            lazyLoans.payload.abandon();
        }
    }

    private Building<B> loans() {
        if (lazyLoans == null) {
            lazyLoans = newBuilding();
        }
        return lazyLoans;
    }

    private Building<B> plain() {
        if (lazyPlain == null) {
            lazyPlain = newBuilding();
        }
        return lazyPlain;
    }

    private Building<B> newBuilding() {
        Writer root = Writer.of(Place.root(new CdrOutput(xcdr2, bigEndian), type.shape()), codec);
        return new Building<>(new PayloadWriter(root, header), root.asBuilder(type.newBuilder()));
    }
}
