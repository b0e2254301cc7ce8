package dev.gyre.ros2.replay;

import dev.gyre.Guid;
import dev.gyre.internal.codec.ParameterList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;

/** One whole sample as it was sent. All traffic here is little-endian. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Change(Guid writer, long number, byte[] inlineQos, byte[] payload) {
    static final int ENCAPSULATION = 4;
    static final int PARAMETER_HEADER = 4;

    ParameterList parameters() {
        return new ParameterList(new UnsafeBuffer(payload), 0, payload.length);
    }

    Change withPayload(byte[] other) {
        return new Change(writer, number, inlineQos, other);
    }

    /** The parameters of a list, each with its header, and the sentinel last. */
    static List<ByteBuffer> split(byte[] list, int from) {
        List<ByteBuffer> parameters = new ArrayList<>();
        for (int at = from; at < list.length; at += parameters.getLast().capacity()) {
            int length = PARAMETER_HEADER + littleEndian(list).getChar(at + Short.BYTES);
            parameters.add(littleEndian(Arrays.copyOfRange(list, at, at + length)));
        }
        return parameters;
    }

    static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static Guid guidAt(ByteBuffer bytes, int offset) {
        ByteBuffer bigEndian = bytes.duplicate().order(ByteOrder.BIG_ENDIAN);
        return new Guid(bigEndian.getLong(offset), bigEndian.getLong(offset + Long.BYTES));
    }
}
