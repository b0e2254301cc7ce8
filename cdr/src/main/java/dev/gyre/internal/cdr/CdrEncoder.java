package dev.gyre.internal.cdr;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.spi.CdrOutput;
import dev.gyre.cdr.spi.PlainCodec;
import dev.gyre.cdr.spi.StructCodec;
import java.nio.ByteOrder;
import java.util.Objects;
import org.agrona.BitUtil;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a type's samples: by compiled code if it has any and they are little-endian and off the heap, and else through
 * the interpreter. Each builder is made when it is first needed.
 */
final class CdrEncoder<T, B> implements SampleEncoder<T, B> {
    private final CdrType<T, ?, B> type;
    private final boolean xcdr2;
    private final boolean bigEndian;
    private final int header;
    private final int loanSize;
    private final @Nullable StructCodec<T, ?, B> codec;
    private final @Nullable PlainCodec<T, ?, B> plainCodec;

    // Plain samples have an output and a builder of their own, so that they may be encoded while a loan is being built.
    private @Nullable CdrOutput lazyPlainOutput;
    private @Nullable Interpreter<B> lazyPlain;

    /** The output of {@link #lazyBuilder}, which is bound while that has a loan. */
    private @Nullable Output loanOutput;

    private @Nullable B lazyBuilder;
    private @Nullable Interpreter<B> lazyLoans;

    private record Interpreter<B>(PayloadWriter payload, B builder) {}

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
    public @Nullable SingleKey singleKey() {
        SingleKey key = type.isKeyed() ? type.keyTraits().singleKey() : null;
        return key != null && key.reads(Integer.reverseBytes(header)) ? key : null;
    }

    @Override
    public int sizeOf(T sample) {
        int size = plainCodec == null ? -1 : sizeOf(plainCodec, xcdr2, sample);
        return size >= 0 ? size : measure(sample);
    }

    private int measure(T sample) {
        plain().payload.beginMeasuring();
        return copy(sample);
    }

    @Override
    public int encode(T sample, MutableDirectBuffer buffer, int offset, int capacity) {
        long payload = Memory.addressOf(buffer, offset, capacity);
        if (plainCodec == null || payload == 0) {
            return interpret(sample, buffer, offset, capacity);
        }
        if (lazyPlainOutput == null) {
            lazyPlainOutput = newOutput();
        }
        Output out = lazyPlainOutput;
        try {
            out.bindAddress(payload, Output.roomIn(capacity));
            return out.sealCompiled(header, plainCodec.write(lazyPlainOutput, 0, sample));
        } catch (IllegalArgumentException unnamed) {
            return interpret(sample, buffer, offset, capacity); // That names the member, or the room that it needs.
        }
    }

    private int interpret(T sample, MutableDirectBuffer buffer, int offset, int capacity) {
        plain().payload.begin(buffer, offset, capacity);
        return copy(sample);
    }

    private int copy(T sample) {
        type.copy().accept(plain().builder, sample);
        return plain().payload.finish();
    }

    @Override
    public B begin(MutableDirectBuffer buffer, int offset, int capacity) {
        long payload = Memory.addressOf(buffer, offset, capacity);
        return codec == null || payload == 0
                ? beginInterpreted(buffer, offset, capacity)
                : beginCompiled(codec, payload, capacity);
    }

    @Override
    public B beginOffHeap(UnsafeBuffer buffer, int capacity) {
        return codec == null || capacity < Encapsulation.LENGTH || !OffHeap.IS_LITTLE_ENDIAN
                ? beginInterpreted(buffer, 0, capacity)
                : beginCompiled(codec, buffer.addressOffset(), capacity);
    }

    private B beginCompiled(StructCodec<T, ?, B> compiled, long payload, int capacity) {
        if (loanOutput == null || loanOutput.address != 0) {
            prepareBuilder(compiled);
        }
        B builder = Objects.requireNonNull(lazyBuilder);
        Objects.requireNonNull(loanOutput).beginCompiled(payload, capacity);
        compiled.open(builder);
        return builder;
    }

    private void prepareBuilder(StructCodec<T, ?, B> compiled) {
        if (loanOutput == null) {
            CdrOutput out = newOutput();
            lazyBuilder = compiled.newBuilder(Place.root(out, type.shape()));
            loanOutput = out;
        }
        loanOutput.end();
    }

    private B beginInterpreted(MutableDirectBuffer buffer, int offset, int capacity) {
        abandon();
        loans().payload.begin(buffer, offset, capacity);
        return loans().builder;
    }

    @Override
    public int finish() {
        Output out = loanOutput;
        if (codec == null || out == null || out.address == 0) {
            return loans().payload.finish(); // It throws if there is no loan.
        }
        int length;
        try {
            out.checkUnspoiled();
            codec.close(Objects.requireNonNull(lazyBuilder));
            length = out.sealCompiled(header, out.position);
        } catch (RuntimeException | Error e) {
            out.end();
            throw e;
        }
        out.endCompiled();
        return length;
    }

    @Override
    public void abandon() {
        if (lazyLoans != null) {
            lazyLoans.payload.abandon();
        }
        if (loanOutput != null && loanOutput.address != 0) {
            loanOutput.end();
        }
    }

    private Interpreter<B> loans() {
        if (lazyLoans == null) {
            lazyLoans = newInterpreter();
        }
        return lazyLoans;
    }

    private Interpreter<B> plain() {
        if (lazyPlain == null) {
            lazyPlain = newInterpreter();
        }
        return lazyPlain;
    }

    private Interpreter<B> newInterpreter() {
        Writer root = Writer.of(Place.root(newOutput(), type.shape()));
        return new Interpreter<>(new PayloadWriter(root, header), root.asBuilder(type.newBuilder()));
    }

    private CdrOutput newOutput() {
        return new CdrOutput(xcdr2, bigEndian);
    }
}
