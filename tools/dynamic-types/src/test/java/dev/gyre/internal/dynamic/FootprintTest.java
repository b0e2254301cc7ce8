package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.SampleEncoder;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sensor_msgs.msg.Imu;
import sensor_msgs.msg.JointState;

/** Every endpoint has several coders, so each must take little of the heap, also once it has been used. */
class FootprintTest {
    private static final int COPIES = 2000;
    private static final int MAX_BYTES = 2048;

    private final UnsafeBuffer memory = Payloads.dirty(1 << 16);

    @ParameterizedTest
    @ValueSource(classes = {Imu.class, JointState.class, keys.Short.class})
    void aCoderIsSmall(Class<?> plainClass) {
        check(Forms.of(plainClass));
    }

    private <T, V, B> void check(Forms<T, V, B> type) {
        T plain = type.randomPlain(1);
        int length = type.generated().sizeOf(plain, XCDR1);

        assertSmall(type + "'s encoder", () -> {
            SampleEncoder<T, B> encoder = type.generated().newEncoder(XCDR1);
            type.generated().copy().accept(encoder.begin(memory, 0, length), plain);
            assertThat(encoder.finish()).isEqualTo(encoder.encode(plain, memory, 0, encoder.sizeOf(plain)));
            return encoder;
        });
        assertSmall(type + "'s decoder", () -> {
            SampleDecoder<V> decoder = type.generated().newDecoder();
            assertThat(decoder.bind(memory, 0, length)).isTrue();
            type.generated().copyOf(decoder.view());
            return decoder;
        });
        if (type.generated().isKeyed()) {
            assertSmall(type + "'s hasher", () -> {
                KeyHasher hasher = type.generated().newKeyHasher();
                assertThat(hasher.hashUnvalidated(memory, 0, length)).isTrue();
                assertThat(hasher.serializeKey(memory, 0, length, memory, length, 64))
                        .isPositive();
                return hasher;
            });
        }
    }

    private static void assertSmall(String what, Supplier<Object> coder) {
        List<Object> coders = new ArrayList<>(List.of(coder.get())); // The first also makes what they all share.
        long before = heapInUse();
        try {
            Stream.generate(coder).limit(COPIES).forEach(coders::add);

            assertThat((heapInUse() - before) / COPIES).as(what).isLessThanOrEqualTo(MAX_BYTES);
        } finally {
            Reference.reachabilityFence(coders);
        }
    }

    private static long heapInUse() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
