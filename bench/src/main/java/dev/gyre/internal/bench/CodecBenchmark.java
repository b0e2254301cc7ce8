package dev.gyre.internal.bench;

import dev.gyre.internal.codec.AckNack;
import dev.gyre.internal.codec.Data;
import dev.gyre.internal.codec.EntitySubmessage;
import dev.gyre.internal.codec.Heartbeat;
import dev.gyre.internal.codec.MessageParser;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Receiver;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The two messages of a reliable stream: a sample of 64 bytes with its HEARTBEAT, and an ACKNACK with holes. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class CodecBenchmark {
    private static final long GUID_HIGH = 0x0102_0304_0506_0708L;
    private static final long GUID_LOW = 0x090a_0b0c_0000_01c1L;
    private static final int WRITER_ID = 0x102;
    private static final int READER_ID = 0x107;
    private static final long EPOCH_NS = 1_700_000_000_000_000_000L;
    private static final int PAYLOAD_LENGTH = 64;
    private static final int MAX_MESSAGE_LENGTH = 256;

    @Param({"little", "big"})
    public String endian = "little";

    private final UnsafeBuffer payload = offHeap(PAYLOAD_LENGTH);
    private final UnsafeBuffer sampleMessage = offHeap(MAX_MESSAGE_LENGTH);
    private final UnsafeBuffer ackNackMessage = offHeap(MAX_MESSAGE_LENGTH);
    private final NumberSet missing = new NumberSet();
    private final MessageParser parser = new MessageParser(GUID_HIGH, GUID_LOW, this::onSubmessage);
    private MessageWriter sampleWriter = new MessageWriter(sampleMessage, ByteOrder.LITTLE_ENDIAN);
    private MessageWriter ackNackWriter = new MessageWriter(ackNackMessage, ByteOrder.LITTLE_ENDIAN);
    private long sn = 1;
    private long checksum;

    @Setup
    public void writeMessages() {
        ByteOrder order = endian.equals("big") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        sampleWriter = new MessageWriter(sampleMessage, order);
        ackNackWriter = new MessageWriter(ackNackMessage, order);
        writeSample();
        writeAckNack();
    }

    @Benchmark
    public int writeSample() {
        sn++;
        sampleWriter.rewind();
        sampleWriter.header(GUID_HIGH, GUID_LOW);
        sampleWriter.infoTimestamp(EPOCH_NS + sn);
        sampleWriter.data(READER_ID, WRITER_ID, sn, PayloadKind.DATA, 0, PAYLOAD_LENGTH);
        sampleWriter.bytes(payload, 0, PAYLOAD_LENGTH);
        sampleWriter.heartbeat(READER_ID, WRITER_ID, 1, sn, (int) sn, true);
        return sampleWriter.position();
    }

    @Benchmark
    public int writeAckNack() {
        sn++;
        ackNackWriter.rewind();
        ackNackWriter.header(GUID_HIGH, GUID_LOW);
        ackNackWriter.infoDestination(GUID_HIGH, GUID_LOW);
        ackNackWriter.ackNack(READER_ID, WRITER_ID, missing.reset(sn).add(sn).add(sn + 40), (int) sn, true);
        return ackNackWriter.position();
    }

    @Benchmark
    public long parseSample() {
        return parse(sampleMessage, sampleWriter.position());
    }

    @Benchmark
    public long parseAckNack() {
        return parse(ackNackMessage, ackNackWriter.position());
    }

    private long parse(UnsafeBuffer message, int length) {
        if (!parser.parse(message, 0, length)) {
            throw new IllegalStateException("the message is malformed");
        }
        return checksum;
    }

    private void onSubmessage(Receiver receiver, EntitySubmessage submessage) {
        checksum += switch (submessage) {
            case Data data -> data.writerSn() + data.payloadLength() + receiver.timestampNs();
            case Heartbeat heartbeat -> heartbeat.lastSn();
            case AckNack ackNack -> ackNack.readerSnState().base();
            default -> throw new IllegalStateException("unexpected " + submessage);
        };
    }

    private static UnsafeBuffer offHeap(int capacity) {
        return new UnsafeBuffer(ByteBuffer.allocateDirect(capacity));
    }
}
