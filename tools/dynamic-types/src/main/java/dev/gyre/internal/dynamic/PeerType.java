package dev.gyre.internal.dynamic;

import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.cdr.Encapsulation;
import dev.gyre.internal.cdr.Vendor;
import dev.gyre.internal.cdr.WireType;
import java.util.Optional;
import org.agrona.MutableDirectBuffer;

/**
 * The definition that an endpoint has, or why it is unknown.
 *
 * @param failure a clause that says why there is a gap
 * @param unreadable a type that the endpoint has told, but whose samples Gyre cannot read
 * @param isFinal false if the endpoint is overdue, and may yet answer
 * @param vendor whose form its payloads are in
 */
public record PeerType(
        Optional<KnownType> definition,
        Gap gap,
        String failure,
        Optional<DynamicType> unreadable,
        boolean isFinal,
        Vendor vendor) {
    /** What the endpoint has not told. */
    public enum Gap {
        NONE,

        /** A ROS message's defaults and constants. */
        DEFAULTS,

        /** If there is a definition all the same, it is the local one that has the same name. */
        DEFINITION
    }

    /** Whether its payloads need {@link #markVendor}. */
    public boolean dependsOnVendor() {
        return vendor != Vendor.UNKNOWN
                && definition.isPresent()
                && WireType.of(definition.get().type()).dependsOnVendor();
    }

    /** Does to a payload what a reader would have done that had known the type from the start. */
    public void markVendor(MutableDirectBuffer payload) {
        if (dependsOnVendor()) {
            Encapsulation.markVendor(payload, payload.capacity(), vendor);
        }
    }
}
