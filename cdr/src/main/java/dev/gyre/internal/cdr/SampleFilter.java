package dev.gyre.internal.cdr;

import org.agrona.DirectBuffer;

/** Tests payloads where they lie. It serves one thread at a time, and allocates nothing once warm. */
public interface SampleFilter {
    /** It never throws on bad bytes: a malformed payload passes, to be counted where it is validated. */
    boolean accepts(DirectBuffer buffer, int offset, int length);
}
