package dev.gyre.internal.recorder.mcap;

import io.airlift.compress.v3.zstd.ZstdJavaCompressor;
import java.util.zip.CRC32;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Records wait in memory, and reach the file as one zstd frame when the chunk is sealed. */
final class ZstdChunkBody implements ChunkBody {
    private final ZstdJavaCompressor compressor = new ZstdJavaCompressor();
    private final ExpandableArrayBuffer records = new ExpandableArrayBuffer();
    private final ExpandableArrayBuffer compressed = new ExpandableArrayBuffer();
    private final UnsafeBuffer frame = new UnsafeBuffer(0, 0);
    private final RecordBuilder record = new RecordBuilder();
    private final CRC32 crc = new CRC32();
    private final Output output;
    private int length;

    ZstdChunkBody(Output output) {
        this.output = output;
    }

    @Override
    public String compression() {
        return "zstd";
    }

    @Override
    public void open() {}

    @Override
    public void append(RecordBuilder head, DirectBuffer tail) {
        records.putBytes(length, head.end(tail.capacity()), 0, head.length());
        records.putBytes(length + head.length(), tail, 0, tail.capacity());
        length += head.length() + tail.capacity();
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public long unwritten(long moreBytes) {
        return compressor.maxCompressedLength(Math.toIntExact(length + moreBytes));
    }

    @Override
    public long seal(TimeRange messages) {
        compressed.checkLimit(compressor.maxCompressedLength(length));
        int stored =
                compressor.compress(records.byteArray(), 0, length, compressed.byteArray(), 0, compressed.capacity());
        frame.wrap(compressed.byteArray(), 0, stored);
        crc.reset();
        crc.update(records.byteArray(), 0, length);

        record.begin(Format.CHUNK).u64(messages.startNs()).u64(messages.endNs());
        output.append(
                record.u64(length).u32(crc.getValue()).string(compression()).u64(stored), frame);
        length = 0;
        return stored;
    }
}
