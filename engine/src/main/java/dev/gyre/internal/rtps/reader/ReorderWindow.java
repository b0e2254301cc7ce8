package dev.gyre.internal.rtps.reader;

import dev.gyre.internal.pool.Slot;
import java.util.Arrays;
import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

/** One writer's changes that have arrived, in whole or in part, but cannot be delivered yet. It grows when it must. */
final class ReorderWindow {
    static final int MAX_SPAN = 8192;

    private static final int INITIAL_SPAN = 4;

    enum State {
        MISSING,
        PARTIAL,
        COMPLETE,

        /** The writer says that it will never come. */
        IRRELEVANT,

        /** The writer says that it was written for other readers. */
        FOR_OTHERS,

        /** It came, and was counted as unusable. */
        REJECTED;

        boolean isWanted() {
            return this == MISSING || this == PARTIAL;
        }
    }

    private @Nullable Slot[] changes = new Slot[INITIAL_SPAN];
    private State[] states = missing(INITIAL_SPAN);
    private long base = 1;
    private long end = 1;
    private long bytes;

    /** The next sequence number to deliver. */
    long base() {
        return base;
    }

    /** One past the highest sequence number that is not missing. */
    long end() {
        return end;
    }

    long bytes() {
        return bytes;
    }

    boolean isEmptyAt(long sn) {
        return sn == base && sn == end;
    }

    boolean covers(long sn) {
        return sn >= base && sn - base < MAX_SPAN;
    }

    /** Of a sequence number that is not below the base. */
    State state(long sn) {
        return sn < end ? states[index(sn)] : State.MISSING;
    }

    @Nullable
    Slot change(long sn) {
        return sn < end ? changes[index(sn)] : null;
    }

    /** Sets a covered sequence number's state, and releases any other change that it had. */
    void set(long sn, State state, @Nullable Slot change) {
        if (sn - base >= states.length) {
            grow(BitUtil.findNextPositivePowerOfTwo((int) (sn - base + 1)));
        }
        end = Math.max(end, sn + 1);
        Slot previous = changes[index(sn)];
        if (previous != change) {
            bytes += (change == null ? 0 : change.length) - (previous == null ? 0 : previous.length);
            if (previous != null) {
                previous.release();
            }
        }
        changes[index(sn)] = change;
        states[index(sn)] = state;
    }

    /** Moves past the change at the base, whose reference and length have gone elsewhere. */
    void onDelivered(int length) {
        changes[index(base)] = null;
        bytes -= length;
        discard();
    }

    /** Moves past the base, releasing what is there. */
    void discard() {
        set(base, State.MISSING, null);
        base++;
    }

    /** Moves the base of an empty window. */
    void jumpTo(long sn) {
        base = sn;
        end = sn;
    }

    private void grow(int span) {
        @Nullable Slot[] grownChanges = new Slot[span];
        State[] grownStates = missing(span);
        for (long sn = base; sn < end; sn++) {
            grownChanges[(int) sn & (span - 1)] = changes[index(sn)];
            grownStates[(int) sn & (span - 1)] = states[index(sn)];
        }
        changes = grownChanges;
        states = grownStates;
    }

    private int index(long sn) {
        return (int) sn & (states.length - 1);
    }

    private static State[] missing(int span) {
        State[] states = new State[span];
        Arrays.fill(states, State.MISSING);
        return states;
    }
}
