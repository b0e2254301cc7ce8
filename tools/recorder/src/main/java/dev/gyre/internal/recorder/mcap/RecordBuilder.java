package dev.gyre.internal.recorder.mcap;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;

/** Serializes one record at a time, into a buffer that it reuses. */
final class RecordBuilder {
    private final ExpandableArrayBuffer buffer = new ExpandableArrayBuffer();
    private int length;
    private int groupStart;

    RecordBuilder begin(int opcode) {
        length = 0;
        return u8(opcode).u64(0);
    }

    RecordBuilder u8(int value) {
        buffer.putByte(advance(1), (byte) value);
        return this;
    }

    RecordBuilder u16(int value) {
        buffer.putShort(advance(Short.BYTES), (short) value, Format.ORDER);
        return this;
    }

    RecordBuilder u32(long value) {
        buffer.putInt(advance(Integer.BYTES), (int) value, Format.ORDER);
        return this;
    }

    RecordBuilder u64(long value) {
        buffer.putLong(advance(Long.BYTES), value, Format.ORDER);
        return this;
    }

    RecordBuilder string(String text) {
        if (text.isEmpty()) {
            return u32(0);
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        u32(bytes.length);
        buffer.putBytes(advance(bytes.length), bytes);
        return this;
    }

    RecordBuilder map(Map<String, String> entries) {
        beginGroup();
        entries.forEach((key, value) -> string(key).string(value));
        return endGroup();
    }

    /** Starts an array or a map, which is preceded by its length in bytes. */
    RecordBuilder beginGroup() {
        groupStart = advance(Integer.BYTES);
        return this;
    }

    RecordBuilder endGroup() {
        buffer.putInt(groupStart, length - groupStart - Integer.BYTES, Format.ORDER);
        return this;
    }

    /** Completes the record, of which some more bytes may follow from elsewhere. */
    DirectBuffer end(long following) {
        buffer.putLong(1, length - Format.PREFIX_LENGTH + following, Format.ORDER);
        return buffer;
    }

    int length() {
        return length;
    }

    private int advance(int bytes) {
        length += bytes;
        return length - bytes;
    }
}
