package dev.gyre.internal.recorder.mcap;

import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.collections.LongArrayList;

/** The chunk that is being filled, and the index of its messages. */
final class OpenChunk {
    private static final int INDEX_ENTRY_LENGTH = 2 * Long.BYTES;

    /** A message index record with no entries, and its entry in the chunk index. */
    private static final int BYTES_PER_CHANNEL = Format.PREFIX_LENGTH + 6 + 10;

    /** A chunk index record with no entries, and the name of a compression in it and in the chunk. */
    private static final int CHUNK_INDEX_LENGTH = Format.PREFIX_LENGTH + 64 + 8;

    /** For each channel, the log time and the offset of each of its messages. */
    private final List<LongArrayList> indexes = new ArrayList<>();

    private final LongArrayList indexOffsets = new LongArrayList();
    private final RecordBuilder record = new RecordBuilder();
    private final TimeRange messages = new TimeRange();
    private final ChunkBody body;
    private final Output output;
    private long start;

    OpenChunk(Output output, ChunkBody body) {
        this.body = body;
        this.output = output;
    }

    boolean isOpen() {
        return start != 0;
    }

    /** The bytes of the records in it. */
    long length() {
        return body.length();
    }

    boolean hasMessages() {
        return messages.count() > 0;
    }

    /** The most that it may yet add to the file, if it gets one more message or channel of this length. */
    long unwritten(long recordLength) {
        return body.unwritten(recordLength)
                + Format.CHUNK_HEAD_LENGTH
                + CHUNK_INDEX_LENGTH
                + (messages.count() + 1) * INDEX_ENTRY_LENGTH
                + (indexes.size() + 1L) * BYTES_PER_CHANNEL;
    }

    void addChannel() {
        indexes.add(new LongArrayList());
    }

    void open() {
        start = output.position();
        body.open();
    }

    void append(RecordBuilder head, DirectBuffer tail) {
        body.append(head, tail);
    }

    /** Notes the message that is appended next. */
    void index(int channelId, long logTimeNs) {
        indexes.get(channelId - 1).addLong(logTimeNs);
        indexes.get(channelId - 1).addLong(length());
        messages.add(logTimeNs);
    }

    /** Makes it a chunk, appends its message indexes, and returns its chunk index record. */
    RecordBuilder seal() {
        long length = length();
        long stored = body.seal(messages);

        long end = output.position();
        appendMessageIndexes();
        record.begin(Format.CHUNK_INDEX).u64(messages.startNs()).u64(messages.endNs());
        record.u64(start).u64(end - start).beginGroup();
        for (int i = 0; i < indexOffsets.size(); i += 2) {
            record.u16((int) indexOffsets.getLong(i)).u64(indexOffsets.getLong(i + 1));
        }
        record.endGroup()
                .u64(output.position() - end)
                .string(body.compression())
                .u64(stored)
                .u64(length);
        start = 0;
        messages.clear();
        return record;
    }

    private void appendMessageIndexes() {
        indexOffsets.clear();
        for (int id = 1; id <= indexes.size(); id++) {
            LongArrayList index = indexes.get(id - 1);
            if (!index.isEmpty()) {
                indexOffsets.addLong(id);
                indexOffsets.addLong(output.position());
                record.begin(Format.MESSAGE_INDEX).u16(id).beginGroup();
                for (int i = 0; i < index.size(); i++) {
                    record.u64(index.getLong(i));
                }
                output.append(record.endGroup());
                index.clear();
            }
        }
    }
}
