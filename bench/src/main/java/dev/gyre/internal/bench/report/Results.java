package dev.gyre.internal.bench.report;

import java.util.Map;

/**
 * All that a run has measured.
 *
 * @param figures by label, the nanoseconds of each JMH benchmark and the ratio of each row of idle endpoints
 */
record Results(Comparison comparison, Map<String, Double> figures) {
    /** NaN if it was not measured. */
    double figure(String label) {
        return figures.getOrDefault(label, Double.NaN);
    }
}
