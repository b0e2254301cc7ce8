package dev.gyre.internal.shm.link;

import dev.gyre.Guid;
import dev.gyre.internal.metrics.Gauge;
import dev.gyre.internal.metrics.MetricsRecord;
import java.util.BitSet;

/**
 * Lists a reader's rings in its metrics record, on the agent's thread. Nothing in a stalled process need be running, so
 * an observer looks into the rings itself.
 */
final class ShownRings {
    private static final Guid NO_WRITER = new Guid(0, 0);

    private final BitSet places = new BitSet();
    private final MetricsRecord record;

    ShownRings(MetricsRecord record) {
        this.record = record;
    }

    /** Returns the ring's place in the list. */
    int add(Guid writer, int line, int capacity) {
        int place = places.nextClearBit(0);
        places.set(place);
        record.setRing(place, writer, line, capacity);
        record.set(Gauge.SHARED, places.cardinality());
        return place;
    }

    void remove(int place) {
        places.clear(place);
        record.setRing(place, NO_WRITER, 0, 0);
        record.set(Gauge.SHARED, places.cardinality());
    }
}
