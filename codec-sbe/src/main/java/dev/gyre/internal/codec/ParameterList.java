package dev.gyre.internal.codec;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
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
    private final BitSet asked = new BitSet();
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
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            if (entry.id == parameterId) {
                asked.set(i);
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

    /** Leaves a parameter out of {@link #rest}, as asking for it does. */
    public void skip(int parameterId) {
        var _ = all(parameterId);
    }

    /** A payload of the parameters that nobody has asked for, if there are any. */
    public Optional<byte[]> rest() {
        if (asked.cardinality() == entries.size()) {
            return Optional.empty();
        }
        var out = new ParameterListWriter(order);
        for (int i = asked.nextClearBit(0); i < entries.size(); i = asked.nextClearBit(i + 1)) {
            Entry entry = entries.get(i);
            out.parameter(entry.id).putOctets(new ParameterValue(buffer, entry.offset, entry.length, order).readRest());
        }
        return Optional.of(out.finish());
    }

    /** As {@link #find}, but throws {@link MalformedException} if the parameter is absent. */
    public ParameterValue require(int parameterId) {
        return find(parameterId)
                .orElseThrow(() -> new MalformedException("parameter 0x%04x is missing".formatted(parameterId)));
    }
}
