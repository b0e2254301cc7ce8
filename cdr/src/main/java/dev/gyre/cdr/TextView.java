package dev.gyre.cdr;

import org.agrona.DirectBuffer;

/** A string in a received sample. Only {@link #toString} allocates. Bytes that are not UTF-8 read as U+FFFD. */
public interface TextView {
    /** The length in UTF-8, without the terminator. */
    int byteLength();

    boolean contentEquals(CharSequence text);

    /** Appends the text and returns {@code destination}. */
    StringBuilder appendTo(StringBuilder destination);

    /** The UTF-8 bytes where they lie, without the terminator. */
    DirectBuffer buffer();

    @Override
    String toString();
}
