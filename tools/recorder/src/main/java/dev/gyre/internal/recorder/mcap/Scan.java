package dev.gyre.internal.recorder.mcap;

import dev.gyre.recorder.BagException;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.collections.Int2IntCounterMap;
import org.agrona.collections.IntHashSet;

/** Finds a file's contents by walking it from the start, as far as its records are whole. */
final class Scan {
    private static final int LOOSE_SPAN_LENGTH = 1 << 20;
    private static final long END = -1;

    private final ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
    private final TimeRange spanMessages = new TimeRange();
    private final Input input;
    private final Contents contents;
    private final Int2IntCounterMap spanCounts = new Int2IntCounterMap(0);
    private long looseStart;
    private int looseLength;

    private Scan(Input input, boolean isFinished) {
        this.input = input;
        contents = new Contents(input.path(), isFinished);
    }

    static Contents of(Input input, boolean isFinished) {
        var scan = new Scan(input, isFinished);
        try {
            for (long offset = Format.MAGIC_LENGTH; offset != END; ) {
                scan.contents.end = offset;
                offset = scan.step(offset);
            }
        } catch (BagException e) {
            scan.contents.damage = e;
        }
        scan.endLooseSpan();
        return scan.contents;
    }

    /** Returns where the next record is. */
    private long step(long offset) {
        if (!input.holds(offset, Format.PREFIX_LENGTH)) {
            return cutShort(offset, 0);
        }
        int opcode = input.u8(offset);
        long length = input.u64(offset + 1);
        long content = offset + Format.PREFIX_LENGTH;
        if (opcode != Format.MESSAGE || looseLength >= LOOSE_SPAN_LENGTH) {
            endLooseSpan();
        }
        if (opcode == 0) {
            return unwritten(offset, length);
        }
        if (opcode == Format.OPEN_CHUNK && contents.isGyres() && !contents.isFinished()) {
            // Its length cannot be trusted, since it changes just before its opcode does.
            return offset + Format.CHUNK_HEAD_LENGTH;
        }
        if (opcode != Format.ATTACHMENT) {
            input.checkLimit(offset, length);
        }
        if (!input.holds(content, length)) {
            return cutShort(offset, opcode);
        }
        switch (opcode) {
            case Format.HEADER -> contents.readHeader(input.record(offset, buffer));
            case Format.SCHEMA, Format.CHANNEL -> read(input.record(offset, buffer));
            case Format.MESSAGE -> readLoose(input.record(offset, buffer));
            case Format.CHUNK -> readChunk(offset);
            case Format.DATA_END -> checkData(input.record(offset, buffer));
            default -> {}
        }
        return opcode == Format.DATA_END || opcode == Format.FOOTER ? END : content + length;
    }

    private void readLoose(Records message) {
        read(message);
        looseStart = looseLength == 0 ? message.offset() : looseStart;
        looseLength += message.limit();
    }

    private void readChunk(long offset) {
        for (Records records = input.chunk(offset, buffer); records.next(); ) {
            read(records);
        }
        endSpan(offset, 0);
    }

    private void read(Records record) {
        switch (record.opcode()) {
            case Format.SCHEMA -> contents.addSchema(record);
            case Format.MESSAGE -> {
                int channelId = contents.channelOf(record);
                spanMessages.add(Contents.logTimeOf(record));
                spanCounts.incrementAndGet(channelId);
            }
            case Format.CHANNEL -> {
                if (!contents.addChannel(record)) {
                    throw record.damage("a channel has a schema that nothing defines");
                }
            }
            default -> {}
        }
    }

    private void checkData(Records dataEnd) {
        long crc = dataEnd.u32();
        if (crc != 0 && crc != input.crc(0, dataEnd.offset())) {
            throw dataEnd.damage("what comes before does not match the checksum here");
        }
    }

    private void endLooseSpan() {
        if (looseLength > 0) {
            endSpan(looseStart, looseLength);
            looseLength = 0;
        }
    }

    private void endSpan(long offset, int length) {
        if (spanMessages.count() > 0) {
            var channelIds = new IntHashSet();
            spanCounts.forEach((id, count) -> {
                channelIds.add(id);
                contents.count(id, count);
            });
            spanCounts.clear();
            contents.addSpan(offset, length, spanMessages.startNs(), spanMessages.endNs(), channelIds);
            contents.messages().add(spanMessages.count(), spanMessages.startNs(), spanMessages.endNs());
            spanMessages.clear();
        }
    }

    /** The file ends within a record. If that is an uncompressed chunk, the whole records in it are still good. */
    private long cutShort(long offset, int opcode) {
        if (contents.isFinished()) {
            throw input.damage(offset, "a record runs past the end of the file");
        }
        long head = offset + Format.CHUNK_HEAD_LENGTH;
        boolean isPlainChunk = opcode == Format.CHUNK
                && input.holds(head, 0)
                && (int) input.u64(head - Long.BYTES - Integer.BYTES) == 0;
        return isPlainChunk ? head : END;
    }

    /** A writer that was killed leaves part of one record, and then zeros. Anything else after those is damage. */
    private long unwritten(long offset, long length) {
        long content = offset + Format.PREFIX_LENGTH;
        boolean isEnd = !contents.isFinished() && input.holds(content, length) && isZeroFrom(content + length);
        boolean isBeingWritten = input.currentU8(offset) != 0;
        if (isEnd || isBeingWritten) {
            return END;
        }
        throw input.damage(offset, "a record has the opcode 0");
    }

    private boolean isZeroFrom(long start) {
        long offset = start;
        while (input.holds(offset, Long.BYTES) && input.u64(offset) == 0) {
            offset += Long.BYTES;
        }
        return !input.holds(offset, Long.BYTES);
    }
}
