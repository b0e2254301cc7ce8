package dev.gyre.internal.cdr;

/** The encapsulation headers behind which a type's payloads are little-endian and laid out as Gyre writes them. */
final class OwnHeaders {
    private static final int VENDORS = Encapsulation.MAX_VENDOR_CODE + 1;

    private final int xcdr1Identifier;
    private final int xcdr2Identifier;

    /** A bit for each vendor in XCDR1 and then in XCDR2, set if a payload that fits exactly is in Gyre's dialect. */
    private final int own;

    /** Likewise, set if there is no other dialect. */
    private final int certain;

    OwnHeaders(Shape.Aggregate shape, Dialects dialects) {
        xcdr1Identifier = Encapsulation.header(shape.format(false), true, 0) >>> Short.SIZE;
        xcdr2Identifier = Encapsulation.header(shape.format(true), true, 0) >>> Short.SIZE;
        int ownBits = 0;
        int certainBits = 0;
        for (int i = 0; i < 2 * VENDORS; i++) {
            int header = Encapsulation.header(shape.format(i >= VENDORS), true, i % VENDORS);
            ownBits |= dialects.takesExactFitAsOwn(header) ? bit(header) : 0;
            certainBits |= dialects.of(header).length == 1 ? bit(header) : 0;
        }
        own = ownBits;
        certain = certainBits;
    }

    /** Whether a payload is in Gyre's dialect, provided that it is valid in that with no byte left over. */
    boolean isOwn(int header) {
        int identifier = header >>> Short.SIZE;
        return (identifier == xcdr1Identifier || identifier == xcdr2Identifier) && (own & bit(header)) != 0;
    }

    /** Whether a payload that {@link #isOwn} is so even with bytes left over, as a later version of the type has. */
    boolean isCertain(int header) {
        return (certain & bit(header)) != 0;
    }

    private int bit(int header) {
        return 1 << (Encapsulation.vendorCode(header) + (header >>> Short.SIZE == xcdr1Identifier ? 0 : VENDORS));
    }
}
