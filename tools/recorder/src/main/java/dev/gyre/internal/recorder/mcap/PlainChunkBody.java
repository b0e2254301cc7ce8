package dev.gyre.internal.recorder.mcap;

import java.util.zip.CRC32;
import org.agrona.DirectBuffer;

/** Records go straight to the file, so a kill loses none. The chunk's head is written over a placeholder. */
final class PlainChunkBody implements ChunkBody {
    private final RecordBuilder record = new RecordBuilder();
    private final TimeRange noMessages = new TimeRange();
    private final CRC32 crc = new CRC32();
    private final Output output;
    private long start;

    PlainChunkBody(Output output) {
        this.output = output;
    }

    @Override
    public String compression() {
        return "";
    }

    @Override
    public void open() {
        start = output.position();
        output.append(head(Format.OPEN_CHUNK, noMessages, 0, 0));
    }

    @Override
    public void append(RecordBuilder head, DirectBuffer tail) {
        output.append(head, tail);
    }

    @Override
    public long length() {
        return output.position() - start - Format.CHUNK_HEAD_LENGTH;
    }

    @Override
    public long unwritten(long moreBytes) {
        return moreBytes;
    }

    @Override
    public long seal(TimeRange messages) {
        long length = length();
        crc.reset();
        output.update(crc, start + Format.CHUNK_HEAD_LENGTH);
        output.enclose(start, head(Format.CHUNK, messages, length, crc.getValue()));
        return length;
    }

    private RecordBuilder head(int opcode, TimeRange messages, long length, long checksum) {
        record.begin(opcode).u64(messages.startNs()).u64(messages.endNs());
        return record.u64(length).u32(checksum).string(compression()).u64(length);
    }
}
