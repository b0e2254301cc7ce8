package dev.gyre.internal.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.fuzz.Target;
import dev.gyre.internal.cdr.CdrType;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.WireType;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;

/** Samples and keys. An input is a byte that chooses the type, and then the payload. */
public final class CdrTarget implements Target {
    private final List<Coders<?, ?>> types = Stream.<DataType<?, ?, ?>>of(
                    constructs.Primitives.TYPE,
                    constructs.Choice.TYPE,
                    constructs.Open.TYPE,
                    constructs.Loose.TYPE,
                    constructs.Toggle.TYPE,
                    constructs.Huge.TYPE,
                    constructs.Collections.TYPE,
                    constructs.Optionals.TYPE,
                    constructs.Derived.TYPE,
                    constructs.Mutable.TYPE,
                    constructs.Nothing.TYPE,
                    constructs.Everything.TYPE,
                    constructs.Defaults.TYPE,
                    keys.Short.TYPE,
                    keys.Reordered.TYPE,
                    keys.Leading.TYPE,
                    keys.Growing.TYPE,
                    keys.Fits.TYPE,
                    keys.Hashed.TYPE,
                    keys.Nested.TYPE,
                    keys.Tagged.TYPE,
                    keys.Swapped.TYPE,
                    keys.Listed.TYPE,
                    compiled.Runs.TYPE,
                    compiled.Lists.TYPE,
                    compiled.ShortKey.TYPE,
                    compiled.LateKey.TYPE,
                    compiled.LongKey.TYPE)
            .<Coders<?, ?>>map(type -> new Coders<>((CdrType<?, ?, ?>) type))
            .toList();

    /** Compiled code reads only what is off the heap. */
    private UnsafeBuffer offHeap = Payloads.dirty(1 << 14);

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            Coders<?, ?> type = types.get(i);
            for (DataRepresentation representation : DataRepresentation.values()) {
                for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
                    var sample = new RandomTrees(seeds.size()).members(type.generated.shape());
                    seeds.add(Target.input(i, Payloads.encode(type.dynamic, sample, representation, order)));
                }
            }
        }
        return seeds;
    }

    @Override
    public boolean run(byte[] input) throws ReflectiveOperationException {
        if (input.length == 0) {
            return false;
        }
        if (input.length > offHeap.capacity()) {
            offHeap = Payloads.dirty(2 * input.length);
        }
        offHeap.putBytes(0, input, 1, input.length - 1);
        return types.get(Math.floorMod(input[0], types.size())).check(new UnsafeBuffer(offHeap, 0, input.length - 1));
    }

    /** They see one input after another, as a reader's do. */
    private static final class Coders<T, V> {
        private final UnsafeBuffer key = new UnsafeBuffer(new byte[1 << 20]);
        private final CdrType<T, V, ?> generated;
        private final DataType<Map<String, Object>, DynamicData, ?> dynamic;
        private final SampleDecoder<V> decoder;
        private final SampleDecoder<DynamicData> dynamicDecoder;
        private final KeyHasher hasher;
        private final KeyHasher interpretedHasher;
        private final KeyHasher xcdr1Hasher;

        Coders(CdrType<T, V, ?> generated) {
            this.generated = generated;
            dynamic = TreeType.of(generated.shape());
            decoder = generated.newDecoder();
            dynamicDecoder = dynamic.newDecoder();
            hasher = generated.isKeyed() ? WireType.of(generated).newKeyHasher() : null;
            interpretedHasher = hasher == null ? null : WireType.of(dynamic).newKeyHasher();
            xcdr1Hasher = hasher == null ? null : hasher.newXcdr1Hasher();
        }

        boolean check(UnsafeBuffer payload) throws ReflectiveOperationException {
            int length = payload.capacity();
            boolean isKey = decoder.bindKey(payload, 0, length);
            assertThat(dynamicDecoder.bindKey(payload, 0, length)).isEqualTo(isKey);
            if (isKey) {
                checkViewsAgree();
            }
            boolean isSample = decoder.bind(payload, 0, length);
            assertThat(dynamicDecoder.bind(payload, 0, length)).isEqualTo(isSample);
            if (isSample) {
                checkViewsAgree();
            }
            if (hasher != null) {
                checkHashes(hasher, payload, isSample, isKey);
                if (isSample) {
                    assertThat(hasher.hash(payload, 0, length, false)).isTrue();
                    assertThat(interpretedHasher.hash(payload, 0, length, false))
                            .isTrue();
                    assertThat(List.of(hasher.high(), hasher.low()))
                            .containsExactly(interpretedHasher.high(), interpretedHasher.low());
                }
            }
            if (xcdr1Hasher != null) {
                checkHashes(xcdr1Hasher, payload, isSample, isKey);
            }
            return isSample || isKey;
        }

        private void checkViewsAgree() throws ReflectiveOperationException {
            Map<String, Object> values = Trees.of(dynamicDecoder.view());
            assertThat(Mirror.tree(decoder.view(), generated.shape())).isEqualTo(values);
            if (values.toString().contains("\ufffd")) {
                return; // What stands for invalid UTF-8 is longer than that, and may pass a string's bound.
            }
            T plain = generated.copyOf(decoder.view());
            for (DataRepresentation representation : DataRepresentation.values()) {
                byte[] again = Payloads.encode(generated, plain, representation);
                assertThat(Trees.of(Payloads.view(dynamic, again))).isEqualTo(values);
            }
        }

        private void checkHashes(KeyHasher hasher, UnsafeBuffer payload, boolean isSample, boolean isKey) {
            int length = payload.capacity();
            assertThat(hasher.hash(payload, 0, length, true)).isEqualTo(isKey);
            boolean hasQuickHash = hasher.hashUnvalidated(payload, 0, length);
            List<Long> quickHash = List.of(hasher.high(), hasher.low());
            assertThat(hasher.hash(payload, 0, length, false)).isEqualTo(isSample);
            List<Long> hash = List.of(hasher.high(), hasher.low());
            int keyLength = hasher.serializeKey(payload, 0, length, key, 0, key.capacity());
            assertThat(keyLength >= 0).isEqualTo(isSample);
            if (isSample) {
                assertThat(hasQuickHash).isTrue();
                assertThat(quickHash).isEqualTo(hash);
                assertThat(hasher.hash(key, 0, keyLength, true)).isTrue();
                assertThat(List.of(hasher.high(), hasher.low())).isEqualTo(hash);
            }
        }
    }
}
