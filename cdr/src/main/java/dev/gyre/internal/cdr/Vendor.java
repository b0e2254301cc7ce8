package dev.gyre.internal.cdr;

/** Who serialized a payload, as its {@linkplain Encapsulation header} notes it. That rules out the others' dialects. */
public enum Vendor {
    UNKNOWN(0),
    OPENDDS(1),
    CYCLONE(2),
    FAST_DDS(3),
    GYRE(4);

    /** It is sent and recorded, so it must never change. */
    final int code;

    Vendor(int code) {
        this.code = code;
    }
}
