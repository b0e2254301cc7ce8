package dev.gyre.internal.subscription;

import dev.gyre.internal.history.ReaderHistory;
import dev.gyre.internal.metrics.Gauge;
import dev.gyre.internal.metrics.MetricsRecord;
import dev.gyre.internal.pool.Slot;

/**
 * Shows other processes how much a reader's history holds, and since when. The agent and the taker each store only what
 * they know already, so the figures stay current whichever of them stops.
 */
final class BacklogGauges {
    private BacklogGauges() {}

    /** The agent's side. */
    static final class Adding {
        private final ReaderHistory history;
        private final MetricsRecord record;
        private long displaced;
        private long oldestNs;

        Adding(ReaderHistory history, MetricsRecord record) {
            this.history = history;
            this.record = record;
        }

        /** For a sample that has replaced none. */
        void onAdded(long receptionNs) {
            if (history.wasEmpty()) {
                oldestNs = receptionNs;
                record.set(Gauge.OLDEST_NS, receptionNs);
            }
        }

        void onDisplaced() {
            oldestNs = Math.max(oldestNs, history.oldestNsForAgent());
            record.set(Gauge.OLDEST_NS, oldestNs);
            record.set(Gauge.DISPLACED, ++displaced);
        }
    }

    /** The taker's side. */
    static final class Taking {
        private final ReaderHistory history;
        private final MetricsRecord record;
        private long collected;

        Taking(ReaderHistory history, MetricsRecord record) {
            this.history = history;
            this.record = record;
        }

        /** The sample stands in for the oldest until the end of the call, which a stuck handler never reaches. */
        void onCollected(Slot sample) {
            record.set(Gauge.TAKERS_OLDEST_NS, sample.receptionNs);
            record.set(Gauge.COLLECTED, ++collected);
        }

        /** For samples that were shown where they lay. */
        void onCollected(int samples) {
            collected += samples;
            record.set(Gauge.COLLECTED, collected);
        }

        void onEnd() {
            long oldestNs = history.oldestNsForTaker();
            if (oldestNs != 0) {
                record.set(Gauge.TAKERS_OLDEST_NS, oldestNs);
            }
        }

        void onReadCacheChanged(ReadCache readCache) {
            record.set(Gauge.READ_CACHE_OLDEST_NS, readCache.oldestSampleNs());
            record.set(Gauge.READ_CACHE_SAMPLES, readCache.samples());
        }
    }
}
