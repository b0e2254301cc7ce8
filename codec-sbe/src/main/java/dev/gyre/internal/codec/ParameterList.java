package dev.gyre.internal.codec;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.agrona.DirectBuffer;

/**
 * A payload that is a parameter list, as discovery's are, indexed where it lies. It allocates, so it is not for the hot
 * path.
 */
public final class ParameterList {
    static final int PL_CDR_BE = 0x0002;
    static final int PL_CDR_LE = 0x0003;
    static final int ENCAPSULATION_LENGTH = 4;

    private record Entry(int id, int offset, int length) {}

    private final List<Entry> entries = new ArrayList<>();
    private final DirectBuffer buffer;
    private final ByteOrder order;

    /** Throws {@link MalformedException} if the payload is no whole parameter list. */
    public ParameterList(DirectBuffer buffer, int offset, int length) {
        int encapsulation = length < ENCAPSULATION_LENGTH ? -1 : buffer.getShort(offset, ByteOrder.BIG_ENDIAN);
        if (encapsulation != PL_CDR_BE && encapsulation != PL_CDR_LE) {
            throw new MalformedException("the payload is not a parameter list");
        }
        this.buffer = buffer;
        this.order = encapsulation == PL_CDR_LE ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        var cursor = new ParameterCursor().wrap(buffer, offset + ENCAPSULATION_LENGTH, offset + length, order);
        while (cursor.next()) {
            entries.add(new Entry(cursor.id(), cursor.valueOffset(), cursor.valueLength()));
        }
        if (!cursor.isAtSentinel()) {
            throw new MalformedException("the parameter list has no end");
        }
    }

    /** Throws {@link MalformedException} if the list has a mandatory parameter besides these. */
    public void requireUnderstood(Set<Integer> understood) {
        for (Entry entry : entries) {
            if (Pid.isMandatory(entry.id) && !understood.contains(entry.id)) {
                throw new MalformedException("parameter 0x%04x must be understood, and is not".formatted(entry.id));
            }
        }
    }

    public List<ParameterValue> all(int parameterId) {
        List<ParameterValue> values = List.of(); // Most that are asked for are absent.
        for (Entry entry : entries) {
            if (entry.id == parameterId) {
                values = values.isEmpty() ? new ArrayList<>(1) : values;
                values.add(new ParameterValue(buffer, entry.offset, entry.length, order));
            }
        }
        return values;
    }

    public Optional<ParameterValue> find(int parameterId) {
        List<ParameterValue> values = all(parameterId);
        return values.isEmpty() ? Optional.empty() : Optional.of(values.getFirst());
    }

    /** As {@link #find}, but throws {@link MalformedException} if the parameter is absent. */
    public ParameterValue require(int parameterId) {
        return find(parameterId)
                .orElseThrow(() -> new MalformedException("parameter 0x%04x is missing".formatted(parameterId)));
    }
}
