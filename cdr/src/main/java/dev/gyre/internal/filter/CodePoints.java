package dev.gyre.internal.filter;

import java.nio.ByteOrder;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A cursor that decodes text where it lies. What is not Unicode reads as U+FFFD, as it does in a view. */
final class CodePoints {
    /** It is less than every code point, so that a prefix sorts first. */
    static final int END = -1;

    private static final int REPLACEMENT = 0xfffd;

    private final UnsafeBuffer bytes = new UnsafeBuffer(0, 0);
    private ByteOrder order = ByteOrder.LITTLE_ENDIAN;
    private int unitSize;
    private int position;

    /** Units of one byte are UTF-8. Wider ones are UTF-16, though four bytes may also hold a whole code point. */
    CodePoints wrap(DirectBuffer text, int unitSize, ByteOrder order) {
        bytes.wrap(text);
        this.unitSize = unitSize;
        this.order = order;
        this.position = 0;
        return this;
    }

    int position() {
        return position;
    }

    void moveTo(int earlierPosition) {
        position = earlierPosition;
    }

    boolean atEnd() {
        return position == bytes.capacity();
    }

    /** The sign of the first difference between what remains of the two. */
    int compare(CodePoints other) {
        while (true) {
            int mine = next();
            int theirs = other.next();
            if (mine != theirs || mine == END) {
                return Integer.compare(mine, theirs);
            }
        }
    }

    int next() {
        if (atEnd()) {
            return END;
        }
        if (unitSize != Byte.BYTES) {
            return nextWide();
        }
        int lead = bytes.getByte(position++) & 0xff;
        return lead < 0x80 ? lead : completeUtf8(lead);
    }

    private int completeUtf8(int lead) {
        if (lead < 0xc2 || lead > 0xf4) {
            return REPLACEMENT;
        }
        int continuations = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
        int codePoint = lead & (0x3f >> continuations);
        // The second byte tells an overlong form, and a value beyond U+10FFFF.
        int min = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
        int max = lead == 0xf4 ? 0x8f : 0xbf;
        for (int i = 0; i < continuations; i++) {
            int next = atEnd() ? END : bytes.getByte(position) & 0xff;
            if (next < min || next > max) {
                return REPLACEMENT;
            }
            codePoint = (codePoint << 6) | (next & 0x3f);
            position++;
            min = 0x80;
            max = 0xbf;
        }
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE ? REPLACEMENT : codePoint;
    }

    private int nextWide() {
        int first = unit();
        position += unitSize;
        if (first >= Character.MIN_HIGH_SURROGATE && first <= Character.MAX_HIGH_SURROGATE && !atEnd()) {
            int second = unit();
            if (second >= Character.MIN_LOW_SURROGATE && second <= Character.MAX_LOW_SURROGATE) {
                position += unitSize;
                return Character.toCodePoint((char) first, (char) second);
            }
        }
        return Character.isValidCodePoint(first) ? first : REPLACEMENT;
    }

    private int unit() {
        return unitSize == Character.BYTES ? bytes.getChar(position, order) : bytes.getInt(position, order);
    }
}
