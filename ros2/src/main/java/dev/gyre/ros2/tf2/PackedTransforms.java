package dev.gyre.ros2.tf2;

import java.util.stream.IntStream;

/** Transforms in an array of doubles, each as x, y, z, qx, qy, qz and qw. */
final class PackedTransforms {
    static final int LENGTH = 7;

    /** Each term of the series in {@link #weight} is at most half the last, so these reach a double's precision. */
    private static final double[] TERM_FACTORS = IntStream.rangeClosed(1, 54)
            .mapToDouble(n -> 1.0 / (n * (2 * n + 1)))
            .toArray();

    private static final double NEGLIGIBLE = 1e-16;

    private PackedTransforms() {}

    static void put(double[] values, int index, RigidTransform transform) {
        int at = index * LENGTH;
        values[at] = transform.x();
        values[at + 1] = transform.y();
        values[at + 2] = transform.z();
        values[at + 3] = transform.qx();
        values[at + 4] = transform.qy();
        values[at + 5] = transform.qz();
        values[at + 6] = transform.qw();
    }

    static void get(double[] values, int index, RigidTransform result) {
        int at = index * LENGTH;
        result.assign(
                values[at],
                values[at + 1],
                values[at + 2],
                values[at + 3],
                values[at + 4],
                values[at + 5],
                values[at + 6]);
    }

    /** Moves along the straight line and turns along the shorter arc, both at a constant speed. */
    static void interpolate(double[] values, int fromIndex, int toIndex, double fraction, RigidTransform result) {
        int from = fromIndex * LENGTH;
        int to = toIndex * LENGTH;
        double cosine = values[from + 3] * values[to + 3]
                + values[from + 4] * values[to + 4]
                + values[from + 5] * values[to + 5]
                + values[from + 6] * values[to + 6];
        double fromWeight = weight(1 - fraction, Math.abs(cosine));
        double toWeight = weight(fraction, Math.abs(cosine)) * (cosine < 0 ? -1 : 1);
        result.assign(
                values[from] + (values[to] - values[from]) * fraction,
                values[from + 1] + (values[to + 1] - values[from + 1]) * fraction,
                values[from + 2] + (values[to + 2] - values[from + 2]) * fraction,
                values[from + 3] * fromWeight + values[to + 3] * toWeight,
                values[from + 4] * fromWeight + values[to + 4] * toWeight,
                values[from + 5] * fromWeight + values[to + 5] * toWeight,
                values[from + 6] * fromWeight + values[to + 6] * toWeight);
    }

    /**
     * Slerp's weight sin(tθ) / sin θ, as its power series in cos θ - 1. That is exact at θ = 0, and needs a few terms for
     * the small turn between two samples, where an arc cosine and its sines would be most of a lookup's time.
     */
    private static double weight(double t, double cosine) {
        double term = t;
        double sum = t;
        for (int n = 1; n <= TERM_FACTORS.length && Math.abs(term) > NEGLIGIBLE; n++) {
            term *= (t * t - n * n) * TERM_FACTORS[n - 1] * (cosine - 1);
            sum += term;
        }
        return sum;
    }
}
