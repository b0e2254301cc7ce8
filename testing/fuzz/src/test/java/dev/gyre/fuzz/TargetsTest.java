package dev.gyre.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps the targets fit for the fuzzer, which gets nowhere from inputs that are refused. */
class TargetsTest {
    private static final int DAMAGED_INPUTS = 100;

    @ParameterizedTest
    @EnumSource
    void aTargetAcceptsItsSeedsAndOutlastsDamagedOnes(Targets name) throws Exception {
        try (Target target = name.open()) {
            List<byte[]> seeds = target.seeds();
            for (int i = 0; i < seeds.size(); i++) {
                assertThat(target.run(seeds.get(i))).as("seed %d", i).isTrue();
            }

            var random = new SplittableRandom(1);
            int refused = 0;
            for (int i = 0; i < DAMAGED_INPUTS; i++) {
                byte[] seed = seeds.get(random.nextInt(seeds.size()));
                byte[] input =
                        Arrays.copyOf(seed, random.nextBoolean() ? seed.length : 1 + random.nextInt(seed.length));
                input[random.nextInt(input.length)] = (byte) random.nextInt();
                refused += target.run(input) ? 0 : 1;
            }
            assertThat(refused).isBetween(1, DAMAGED_INPUTS - 1);
        }
    }
}
