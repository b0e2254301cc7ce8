package dev.gyre.internal.discovery;

import dev.gyre.internal.codec.ParameterList;
import dev.gyre.internal.codec.ParameterValue;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The parameters of a peer's announcement that discovery does not interpret, as they came. What extends discovery finds
 * its own among them.
 *
 * @param payload a parameter list, or nothing
 */
record OtherParameters(ByteBuffer payload) {
    static final OtherParameters NONE = new OtherParameters(ByteBuffer.allocate(0));

    /** Call it once all that discovery understands has been read. */
    static OtherParameters leftIn(ParameterList parameters) {
        return parameters
                .rest()
                .map(rest -> Interner.COMMON.intern(new OtherParameters(ByteBuffer.wrap(rest))))
                .orElse(NONE);
    }

    int length() {
        return payload.capacity();
    }

    Optional<ParameterValue> find(int parameterId) {
        return length() == 0
                ? Optional.empty()
                : new ParameterList(new UnsafeBuffer(payload), 0, length()).find(parameterId);
    }
}
