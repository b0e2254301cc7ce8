package dev.gyre.internal.discovery;

import dev.gyre.Guid;
import dev.gyre.internal.codec.InlineQos;
import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterListWriter;
import dev.gyre.internal.codec.ParameterValue;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Pid;
import dev.gyre.internal.pool.Slot;
import dev.gyre.internal.pool.SlotPool;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Objects;

/** GUIDs as parameters, and as the keys of discovery's changes. */
final class Guids {
    private Guids() {}

    static Guid read(ParameterValue value) {
        return new Guid(value.readOctets8(), value.readOctets8());
    }

    /** A GUID starts with its vendor's id, section 9.3.1.5. Gyre's only means that it has none. */
    static int vendorIdOf(Guid guid) {
        return (int) (guid.high() >>> (Long.SIZE - Short.SIZE));
    }

    static String hex(Guid guid) {
        return HexFormat.of().toHexDigits(guid.high()) + HexFormat.of().toHexDigits(guid.low());
    }

    /** Begins a payload with the parameter that is its key. */
    static ParameterListWriter beginPayload(int parameterId, Guid guid) {
        return write(new ParameterListWriter(ByteOrder.LITTLE_ENDIAN), parameterId, guid);
    }

    static ParameterListWriter write(ParameterListWriter out, int parameterId, Guid guid) {
        return out.parameter(parameterId).putOctets8(guid.high()).putOctets8(guid.low());
    }

    /** The change that announces an entity. */
    static Slot announcement(SlotPool pool, Guid entity, byte[] payload, long timestampNs) {
        Slot change = Objects.requireNonNull(pool.acquire(payload.length));
        change.buffer().putBytes(0, payload);
        change.length = payload.length;
        change.sourceTimestampNs = timestampNs;
        change.keyHashHigh = entity.high();
        change.keyHashLow = entity.low();
        return change;
    }

    /** The change that ends an entity. It has both a key hash and a serialized key, since vendors differ in which they read. */
    static Slot farewell(SlotPool pool, int keyParameterId, Guid entity, long timestampNs) {
        Slot change =
                announcement(pool, entity, beginPayload(keyParameterId, entity).finish(), timestampNs);
        change.payloadKind = PayloadKind.KEY;
        change.statusInfo = InlineQos.DISPOSED | InlineQos.UNREGISTERED;
        return change;
    }

    /** The entity that a farewell ends. */
    static Guid keyOf(Slot farewell, int keyParameterId) {
        if (farewell.hasKeyHash) {
            return new Guid(farewell.keyHashHigh, farewell.keyHashLow);
        }
        var parameters = new ParameterList(farewell.buffer(), 0, farewell.length);
        return read(parameters.find(keyParameterId).orElseGet(() -> parameters.require(Pid.KEY_HASH)));
    }
}
