package dev.gyre.internal.codec;

/** What the serialized payload of a change is. */
public enum PayloadKind {
    DATA,
    KEY,

    /** There is none: the inline QoS says it all. */
    NONE
}
