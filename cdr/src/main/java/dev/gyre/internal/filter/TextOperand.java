package dev.gyre.internal.filter;

import dev.gyre.cdr.TextView;
import dev.gyre.cdr.spi.ValueReader;
import dev.gyre.internal.cdr.WideTextReader;
import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A string, a wide string or a char, which it shows as code points. */
final class TextOperand {
    private final @Nullable Path path;
    private final CodePoints codePoints = new CodePoints();

    /** The UTF-16 of a constant, or of a char member. */
    private final UnsafeBuffer own;

    private TextOperand(@Nullable Path path, String text) {
        this.path = path;
        this.own = new UnsafeBuffer(new byte[text.length() * Character.BYTES]);
        for (int i = 0; i < text.length(); i++) {
            own.putChar(i * Character.BYTES, text.charAt(i));
        }
    }

    static TextOperand of(Path path) {
        return new TextOperand(path, "\0");
    }

    static TextOperand of(String text) {
        return new TextOperand(null, text);
    }

    /** The text from its start, or null if the sample lacks the member. */
    @Nullable
    CodePoints load(ValueReader sample) {
        if (path != null) {
            ValueReader found = path.find(sample);
            if (found == null) {
                return null;
            }
            if (found instanceof TextView text) {
                return codePoints.wrap(text.buffer(), Byte.BYTES, ByteOrder.nativeOrder());
            }
            if (found instanceof WideTextReader wide) {
                return codePoints.wrap(wide.buffer(), wide.unitSize(), wide.order());
            }
            own.putChar(0, (char) path.bits(found));
        }
        return codePoints.wrap(own, Character.BYTES, ByteOrder.nativeOrder());
    }
}
