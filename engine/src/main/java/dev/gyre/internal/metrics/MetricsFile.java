package dev.gyre.internal.metrics;

import dev.gyre.Qos;
import dev.gyre.Reliability;

/** Where a participant shows its metrics to other processes. Any thread may use it. */
public interface MetricsFile {
    /** Shows nothing to others. */
    MetricsFile PRIVATE = new MetricsFile() {
        @Override
        public MetricsRecord add(Subject subject) {
            return MetricsRecord.unseen(() -> {});
        }

        @Override
        public void close() {}
    };

    /** What a record is about, as {@link MetricsLayout} has it. No two of a participant have the same id. */
    record Subject(long id, int kind, int flags, int capacity, String topic, String type) {
        public static Subject agent(boolean isData) {
            return new Subject(isData ? -1 : -2, MetricsLayout.AGENT, 0, 0, "", "");
        }

        /** No two have the same number, which counts from 0. */
        public static Subject host(long number, String address) {
            return new Subject(-3 - number, MetricsLayout.HOST, 0, 0, address, "");
        }

        public static Subject endpoint(
                int entityId, boolean isWriter, String topic, String type, boolean isKeyed, Qos qos) {
            boolean dropsWhenFull = !qos.isKeepAll() || qos.reliability() == Reliability.BEST_EFFORT;
            return new Subject(
                    Integer.toUnsignedLong(entityId),
                    isWriter ? MetricsLayout.WRITER : MetricsLayout.READER,
                    (isKeyed && !qos.isKeepAll() ? MetricsLayout.PER_INSTANCE : 0)
                            | (dropsWhenFull ? MetricsLayout.DROPS_WHEN_FULL : 0),
                    isKeyed && qos.isKeepAll() ? qos.maxSamples() : Math.min(qos.depth(), qos.maxSamples()),
                    topic,
                    type);
        }
    }

    /** It never fails: without room, the record is one that nobody sees. */
    MetricsRecord add(Subject subject);

    /** Closes its records and removes the file. Records may still be written to. */
    void close();
}
