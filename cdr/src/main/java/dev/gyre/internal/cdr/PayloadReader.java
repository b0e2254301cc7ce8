package dev.gyre.internal.cdr;

import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.internal.cdr.Reading.Fit;
import java.util.Locale;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Validates whole payloads of one type, and holds the root of the readers that show them. Where the type has several
 * {@link Dialects} it reads the payload in each and shows the best fit, unless another is as good and gives other values.
 */
final class PayloadReader {
    private enum Refusal {
        HEADER,
        FORMAT,
        VALUE,
        AMBIGUOUS,
        UNKEYED
    }

    private static final byte[] NO_BYTES = {};

    final AggregateReader root;

    private final Reading shown;
    private final Dialects dialects;
    private final boolean keyed;

    /** Tries the dialects after the first, so that one that fails costs no second scan of the first. */
    private @Nullable Reading lazyRival;

    private @Nullable Stream allDefaults;
    private Refusal refusal = Refusal.HEADER;

    /** The format that was refused, or the deviations between two dialects that both fit. */
    private int refusalDetail;

    PayloadReader(Shape.Aggregate shape, Dialects dialects) {
        this.keyed = shape.isKeyed();
        this.dialects = dialects;
        this.shown = new Reading(shape, dialects);
        this.root = shown.root;
    }

    boolean bind(DirectBuffer buffer, int offset, int length) {
        int header = Encapsulation.header(buffer, offset, length);
        int[] candidates = dialects.of(header);
        if (!checkHeader(header, length, candidates)) {
            return false;
        }
        Fit fit = shown.scan(buffer, offset, length, header, Layout.Form.SAMPLE, candidates[0]);
        if (candidates.length > 1) {
            return bindBest(buffer, offset, length, candidates, fit);
        }
        return fit != Fit.MALFORMED || refuse(Refusal.VALUE, 0);
    }

    private boolean bindBest(DirectBuffer buffer, int offset, int length, int[] candidates, Fit firstFit) {
        Reading rival = rival();
        int header = Encapsulation.header(buffer, offset, length);
        int first = candidates[0];
        boolean mayBeEvolved = firstFit == Fit.LOOSE && shown.reachedEnd;
        boolean mayGrow = !shown.in.xcdr2 && root.shape.extensibility() == Extensibility.APPENDABLE;
        Fit best = firstFit;
        int doubt = 0;
        for (int i = 1; i < candidates.length; i++) {
            int dialect = candidates[i];
            if ((firstFit == Fit.EXACT && Dialects.yieldsToExactFit(dialect))
                    || ((firstFit == Fit.EXACT || mayBeEvolved) && Dialects.isLastResort(dialect, first, header))) {
                continue;
            }
            Fit fit = rival.scan(buffer, offset, length, header, Layout.Form.SAMPLE, dialect);
            boolean mayBeLoose =
                    !Dialects.needsExactFit(dialect, first, firstFit != Fit.MALFORMED) && (rival.reachedEnd || mayGrow);
            if (fit == Fit.MALFORMED || (fit == Fit.LOOSE && !mayBeLoose)) {
                continue;
            }
            boolean isDecisive = !(mayBeEvolved && Dialects.resemblesEvolution(dialect, first));
            if (fit.compareTo(best) > 0 && isDecisive) {
                best = shown.scan(buffer, offset, length, header, Layout.Form.SAMPLE, dialect);
                doubt = 0;
            } else if (doubt == 0 && fit.compareTo(best) >= 0 && !root.hasValueOf(rival.root)) {
                doubt = dialect ^ shown.in.dialect;
            }
        }
        rival.unbind();
        if (doubt != 0) {
            return refuse(Refusal.AMBIGUOUS, doubt);
        }
        return best != Fit.MALFORMED || refuse(Refusal.VALUE, 0);
    }

    private Reading rival() {
        if (lazyRival == null) {
            lazyRival = new Reading(root.shape, dialects);
        }
        return lazyRival;
    }

    /** Shows a serialized key as a sample whose other members have their defaults. */
    boolean bindKey(DirectBuffer buffer, int offset, int length) {
        if (keyed) {
            return Encapsulation.isFlatKey(Encapsulation.header(buffer, offset, length))
                    ? bindKey(buffer, offset, length, Layout.Form.FLAT_KEY)
                    : bindKey(buffer, offset, length, Layout.Form.KEY)
                            || bindKey(buffer, offset, length, Layout.Form.FLAT_KEY);
        }
        if (length != 0) {
            return refuse(Refusal.UNKEYED, 0);
        }
        unbind();
        if (allDefaults == null) {
            allDefaults = Writer.encodeDefault(Field.of(0, root.shape.name(), root.shape));
        }
        shown.in.bind(NO_BYTES, 0, 0);
        root.showDefault(allDefaults);
        return true;
    }

    /** Keys are padded, so their length says nothing, and the first dialect in which one is valid is taken. */
    private boolean bindKey(DirectBuffer buffer, int offset, int length, Layout.Form form) {
        int header = Encapsulation.header(buffer, offset, length);
        int[] candidates = dialects.of(header);
        if (!checkHeader(header, length, candidates)) {
            return false;
        }
        for (int dialect : candidates) {
            if (Dialects.mayHoldKey(dialect)
                    && shown.scan(buffer, offset, length, header, form, dialect) != Fit.MALFORMED) {
                return true;
            }
        }
        return refuse(Refusal.VALUE, 0);
    }

    private boolean checkHeader(int header, int length, int[] candidates) {
        if (Encapsulation.bodyLength(header, length) < 0) {
            return refuse(Refusal.HEADER, 0);
        }
        return candidates.length > 0 || refuse(Refusal.FORMAT, Encapsulation.format(header));
    }

    private boolean refuse(Refusal why, int detail) {
        refusal = why;
        refusalDetail = detail;
        unbind();
        return false;
    }

    /** Why the last payload was refused. */
    String cause() {
        String type = root.shape.name();
        return switch (refusal) {
            case HEADER -> "the payload is shorter than its header and padding";
            case FORMAT ->
                "%s is %s here, but the payload is %s"
                        .formatted(
                                type,
                                root.shape.extensibility().name().toLowerCase(Locale.ROOT),
                                Encapsulation.describe(refusalDetail));
            case VALUE -> shown.cause();
            case AMBIGUOUS ->
                "the payload gives two values of %s, and does not tell whether %s%s"
                        .formatted(type, Dialects.describe(refusalDetail), cure());
            case UNKEYED -> "the payload is a key, and " + type + " has none";
        };
    }

    private String cure() {
        return Deviation.UNSPECIFIED_IS_APPENDABLE.isIn(refusalDetail) ? ": annotate them as the writer has them" : "";
    }

    void unbind() {
        shown.unbind();
    }
}
