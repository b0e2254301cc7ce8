package dev.gyre.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.Guid;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyMapTest {
    @Test
    void agreesWithAHashMap() {
        var map = new KeyMap<Integer>();
        Map<Guid, Integer> model = new HashMap<>();
        var random = new Random(1);
        for (int step = 0; step < 100_000; step++) {
            var key = new Guid((long) random.nextInt(1 + step / 4000) << 32, random.nextInt(8));
            assertThat(map.get(key.high(), key.low())).isEqualTo(model.get(key));
            if (random.nextBoolean()) {
                map.put(key.high(), key.low(), step);
                model.put(key, step);
            } else {
                map.remove(key.high(), key.low());
                model.remove(key);
            }
        }
        assertThat(map.size()).isEqualTo(model.size());
    }
}
