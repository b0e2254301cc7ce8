package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import constructs.Everything;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.WireType;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.agrona.concurrent.UnsafeBuffer;

class AgreementTest {
    @Provide
    Arbitrary<Forms<?, ?, ?>> types() {
        return Arbitraries.of(Forms.ALL);
    }

    @Provide
    Arbitrary<Forms<?, ?, ?>> keyedTypes() {
        return types().filter(type -> type.dynamic().isKeyed());
    }

    private static ByteOrder order(boolean bigEndian) {
        return bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }

    @Property(seed = "1", tries = 2000)
    void plainViewAndDynamicFormsAgree(
            @ForAll("types") Forms<?, ?, ?> type,
            @ForAll long seed,
            @ForAll DataRepresentation representation,
            @ForAll boolean bigEndian)
            throws ReflectiveOperationException {
        type.assertAgreeOn(seed, representation, order(bigEndian));
    }

    @Example
    void allFormsHaveTheSameDefaults() throws ReflectiveOperationException {
        for (Forms<?, ?, ?> type : Forms.ALL) {
            for (DataRepresentation representation : DataRepresentation.values()) {
                type.assertAgreeOnDefaults(representation);
            }
        }
    }

    @Property(seed = "2", tries = 200)
    void aBuilderCopiesAViewInAnyEncoding(
            @ForAll long seed,
            @ForAll DataRepresentation from,
            @ForAll DataRepresentation to,
            @ForAll boolean bigEndian) {
        var dynamic = TreeType.of(Everything.SCHEMA);
        Map<String, Object> sample = new RandomTrees(seed).members(((CdrType<?, ?, ?>) dynamic).shape());
        Everything.View view = Payloads.view(Everything.TYPE, Payloads.encode(dynamic, sample, from, order(bigEndian)));

        assertThat(Payloads.build(Everything.TYPE, to, builder -> builder.copyFrom(view)))
                .isEqualTo(Payloads.encode(dynamic, sample, to));
    }

    @Property(seed = "4", tries = 1000)
    void aKeyHashesTheSameWithOrWithoutValidation(
            @ForAll("keyedTypes") Forms<?, ?, ?> type,
            @ForAll long seed,
            @ForAll DataRepresentation representation,
            @ForAll boolean bigEndian) {
        Map<String, Object> sample = new RandomTrees(seed).members(type.shape());
        var payload = new UnsafeBuffer(Payloads.encode(type.dynamic(), sample, representation, order(bigEndian)));
        KeyHasher hasher = WireType.of(type.dynamic()).newKeyHasher();
        assertThat(hasher.hashUnvalidated(payload, 0, payload.capacity())).isTrue();
        List<Long> quick = List.of(hasher.high(), hasher.low());
        assertThat(hasher.hash(payload, 0, payload.capacity(), false)).isTrue();
        assertThat(quick).containsExactly(hasher.high(), hasher.low());
    }

    /** One decoder sees them all, as a reader's does, and a good sample must still read correctly afterwards. */
    @Property(seed = "3", tries = 1000)
    void aDamagedSampleIsRefusedOrElseReadable(
            @ForAll("types") Forms<?, ?, ?> type,
            @ForAll long seed,
            @ForAll DataRepresentation representation,
            @ForAll boolean bigEndian) {
        Map<String, Object> sample = new RandomTrees(seed).members(type.shape());
        byte[] good = Payloads.encode(type.dynamic(), sample, representation, order(bigEndian));
        SampleDecoder<DynamicData> decoder = type.dynamic().newDecoder();
        KeyHasher hasher =
                type.dynamic().isKeyed() ? WireType.of(type.dynamic()).newKeyHasher() : null;
        Random random = new Random(seed);
        int[] lengths = {-1, -4, 0, 1, Integer.MAX_VALUE, Integer.MIN_VALUE, 0x2000_0001, 0x4000_0000, good.length};
        for (int i = 0; i < 40; i++) {
            UnsafeBuffer damaged = new UnsafeBuffer(good.clone());
            int at = random.nextInt(good.length);
            switch (i % 3) {
                case 0 -> damaged.putByte(at, (byte) random.nextInt());
                case 1 -> damaged.putInt(at & ~3, lengths[random.nextInt(lengths.length)], order(bigEndian));
                default -> damaged.wrap(good, 0, at);
            }
            if (decoder.bind(damaged, 0, damaged.capacity())) {
                assertThat(Notation.JSON.format(Trees.of(decoder.view()))).hasSizeLessThan(1000 + 50 * good.length);
            } else if (hasher != null) {
                assertThat(hasher.hash(damaged, 0, damaged.capacity(), false)).isFalse();
            }
            if (hasher != null) {
                hasher.hash(damaged, 0, damaged.capacity(), i % 2 == 0);
                hasher.hashUnvalidated(damaged, 0, damaged.capacity());
            }
        }
        assertThat(decoder.bind(new UnsafeBuffer(good), 0, good.length)).isTrue();
        assertThat(Trees.of(decoder.view())).isEqualTo(sample);
    }
}
