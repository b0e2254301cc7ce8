package dev.gyre.internal.recorder.mcap;

import java.nio.file.Path;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Goes through a file's attachments and metadata records. It walks the file, since their indexes are optional. */
public final class AuxiliaryRecords implements AutoCloseable {
    private final ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
    private final UnsafeBuffer content = new UnsafeBuffer(0, 0);
    private final Contents contents;
    private final Input input;
    private long nextOffset = Format.MAGIC_LENGTH;

    // The record that it is at. Metadata has only a name.
    private int opcode;
    private long logTimeNs;
    private long createTimeNs;
    private String name = "";
    private String mediaType = "";
    private long dataLength;

    /** Reads from {@code bytes}, which is the file itself or a copy that may be deleted once this returns. */
    public AuxiliaryRecords(Contents contents, Path bytes) {
        this.contents = contents;
        input = Input.open(contents.path(), bytes);
    }

    public boolean next() {
        while (isWhole(nextOffset)) {
            long offset = nextOffset;
            opcode = input.u8(offset);
            if (opcode == Format.DATA_END || opcode == Format.FOOTER) {
                return false;
            }
            nextOffset += Format.PREFIX_LENGTH + input.u64(offset + 1);
            if (opcode == Format.ATTACHMENT || opcode == Format.METADATA) {
                read(input.record(offset, buffer));
                return true;
            }
        }
        // Otherwise, opening the file has found this already.
        if (contents.isFinished() && contents.damage == null) {
            throw input.damage(nextOffset, "no whole record is here, so later attachments cannot be found");
        }
        return false;
    }

    public boolean isMetadata(String named) {
        return !isAttachment() && name.equals(named);
    }

    @Override
    public void close() {
        input.close();
    }

    boolean isAttachment() {
        return opcode == Format.ATTACHMENT;
    }

    DirectBuffer content() {
        return content;
    }

    /** The summary's record for a copy at this offset. */
    RecordBuilder index(long offset) {
        RecordBuilder index = new RecordBuilder()
                .begin(isAttachment() ? Format.ATTACHMENT_INDEX : Format.METADATA_INDEX)
                .u64(offset)
                .u64((long) Format.PREFIX_LENGTH + content.capacity());
        if (!isAttachment()) {
            return index.string(name);
        }
        index.u64(logTimeNs).u64(createTimeNs).u64(dataLength);
        return index.string(name).string(mediaType);
    }

    private boolean isWhole(long offset) {
        return input.holds(offset, Format.PREFIX_LENGTH)
                && input.u8(offset) != 0
                && input.holds(offset + Format.PREFIX_LENGTH, input.u64(offset + 1));
    }

    private void read(Records record) {
        record.wrapRest(content);
        if (isAttachment()) {
            logTimeNs = record.u64();
            createTimeNs = record.u64();
            name = record.string();
            mediaType = record.string();
            dataLength = record.u64();
            record.take(dataLength);
        } else {
            name = record.string();
        }
    }
}
