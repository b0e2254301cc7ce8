package dev.gyre.testing;

import java.util.random.RandomGenerator;

/**
 * What the simulated network does to datagrams. The first three are probabilities.
 *
 * @param jitterNs the most that is added to the delay, which is what reorders
 */
public record Faults(double loss, double duplication, double fullSocket, long delayNs, long jitterNs) {
    public static final Faults NONE = new Faults(0, 0, 0, 100_000, 0);

    public static Faults losing(double loss) {
        return new Faults(loss, 0, 0, NONE.delayNs, 0);
    }

    public static Faults random(RandomGenerator random) {
        return new Faults(
                random.nextDouble(0.35),
                random.nextDouble(0.2),
                random.nextBoolean() ? 0 : random.nextDouble(0.1),
                random.nextLong(10_000, 5_000_000),
                random.nextBoolean() ? 0 : random.nextLong(3_000_000));
    }
}
