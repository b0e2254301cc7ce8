package dev.gyre.recorder;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.Objects;

/** What a {@link BagConverter} copies, and how it stores that. It is immutable: each method that takes a value returns a changed copy. */
public final class ConvertOptions {
    private final BagSelection selection;
    private final BagWriterOptions output;

    private ConvertOptions(BagSelection selection, BagWriterOptions output) {
        this.selection = Objects.requireNonNull(selection);
        this.output = Objects.requireNonNull(output);
    }

    /** Every message, into one new and uncompressed file. */
    public static ConvertOptions defaults() {
        return new ConvertOptions(BagSelection.all(), BagWriterOptions.defaults());
    }

    /** It applies to the inputs as one bag. What latched topics hold at the start offset is copied too, with that log time. */
    @CheckReturnValue
    public ConvertOptions selection(BagSelection part) {
        return new ConvertOptions(part, output);
    }

    public BagSelection selection() {
        return selection;
    }

    /** The sync interval is not used, since the inputs outlast a power cut. */
    @CheckReturnValue
    public ConvertOptions output(BagWriterOptions options) {
        return new ConvertOptions(selection, options);
    }

    public BagWriterOptions output() {
        return output;
    }
}
