package dev.gyre.internal.recorder.mcap;

import java.util.Optional;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.collections.IntHashSet;

/** Finds a file's contents from the summary at its end. */
final class SummaryReader {
    /** An entry of a map from a channel's id to an offset or a count. */
    private static final int MAP_ENTRY_LENGTH = Short.BYTES + Long.BYTES;

    private SummaryReader() {}

    static boolean hasFooter(Input input) {
        return footerOffset(input) >= Format.MAGIC_LENGTH
                && input.u64(input.length() - Format.MAGIC_LENGTH) == Format.MAGIC;
    }

    /** Empty if there is no summary, or it leaves out something that is needed, as it may. */
    static Optional<Contents> read(Input input) {
        var buffer = new ExpandableArrayBuffer();
        long end = footerOffset(input);
        long start = checkedStart(input, input.record(end, buffer));
        var contents = new Contents(input.path(), true);
        if (input.u8(Format.MAGIC_LENGTH) == Format.HEADER) {
            contents.readHeader(input.record(Format.MAGIC_LENGTH, buffer));
        }
        long channelCount = -1;
        long chunkCount = -1;
        for (long offset = start; offset != 0 && offset < end; ) {
            Records record = input.record(offset, buffer);
            switch (record.opcode()) {
                case Format.SCHEMA -> contents.addSchema(record);
                case Format.CHANNEL -> contents.addChannel(record);
                case Format.CHUNK_INDEX -> readChunkIndex(record, contents);
                case Format.STATISTICS -> {
                    long messages = record.u64();
                    record.take(Short.BYTES);
                    channelCount = record.u32();
                    record.take(2 * Integer.BYTES);
                    chunkCount = record.u32();
                    contents.messages().add(messages, record.u64(), record.u64());
                    for (long entries = record.u32() / MAP_ENTRY_LENGTH; entries > 0; entries--) {
                        contents.count(record.u16(), record.u64());
                    }
                }
                default -> {}
            }
            offset += record.limit();
        }
        // rosbag2 lists a topic that had no message, and does not count it.
        boolean isEnough = chunkCount > 0
                && chunkCount == contents.spans.size()
                && contents.messages().startNs() <= contents.messages().endNs()
                && channelCount <= contents.channels().size()
                && contents.messages().count()
                        == contents.channels().keySet().stream()
                                .mapToLong(contents::messageCount)
                                .sum();
        return isEnough ? Optional.of(contents) : Optional.empty();
    }

    private static void readChunkIndex(Records record, Contents contents) {
        long startNs = record.u64();
        long endNs = record.u64();
        long offset = record.u64();
        record.take(Long.BYTES);
        var channelIds = new IntHashSet();
        for (long entries = record.u32() / MAP_ENTRY_LENGTH; entries > 0; entries--) {
            channelIds.add(record.u16());
            record.take(Long.BYTES);
        }
        contents.addSpan(offset, 0, startNs, endNs, channelIds);
    }

    /** Where the summary starts, or 0 if there is none. */
    private static long checkedStart(Input input, Records footer) {
        long start = footer.u64();
        if (footer.opcode() != Format.FOOTER || start < 0 || start > footer.offset()) {
            throw footer.damage("the footer does not lead to a summary");
        }
        footer.take(Long.BYTES);
        long crc = footer.u32();
        if (start != 0 && crc != 0 && crc != input.crc(start, footer.offset() + Format.FOOTER_LENGTH - Integer.BYTES)) {
            throw input.damage(start, "the summary does not match its checksum");
        }
        return start;
    }

    private static long footerOffset(Input input) {
        return input.length() - Format.MAGIC_LENGTH - Format.FOOTER_LENGTH;
    }
}
