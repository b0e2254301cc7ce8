package dev.gyre.internal.shm.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FreeRangesTest {
    private static final int LENGTH = 256;

    private record Taken(int start, int length) {}

    @Property(seed = "1", tries = 100)
    void itTakesTheLowestPlaceThatFitsAsABitmapWould(@ForAll long seed) {
        var random = new Random(seed);
        var ranges = new FreeRanges();
        ranges.give(0, LENGTH);
        var used = new BitSet();
        List<Taken> taken = new ArrayList<>();
        for (int step = 0; step < 200; step++) {
            if (taken.isEmpty() || random.nextInt(5) < 3) {
                int length = random.nextInt(1, 20);
                int alignment = 1 << random.nextInt(4);
                int expected = IntStream.rangeClosed(0, LENGTH - length)
                        .filter(at ->
                                at % alignment == 0 && used.get(at, at + length).isEmpty())
                        .findFirst()
                        .orElse((int) FreeRanges.NONE);
                assertThat(ranges.take(length, alignment)).isEqualTo(expected);
                if (expected != FreeRanges.NONE) {
                    used.set(expected, expected + length);
                    taken.add(new Taken(expected, length));
                }
            } else {
                Taken back = taken.remove(random.nextInt(taken.size()));
                ranges.give(back.start, back.length);
                used.clear(back.start, back.start + back.length);
            }
        }
    }
}
