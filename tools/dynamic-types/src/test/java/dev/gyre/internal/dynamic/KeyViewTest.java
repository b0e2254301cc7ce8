package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR2;
import static dev.gyre.internal.dynamic.AllocationTest.allocatedBy;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.hex;
import static dev.gyre.internal.dynamic.Payloads.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import constructs.Defaults;
import constructs.Everything;
import constructs.Open;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.Opaque;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.cdr.Shape;
import dev.gyre.internal.cdr.WireType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import keys.Swapped;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyViewTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Short   | {payload: x, kind: 1, id: 2}                               | {kind: 1, id: 2}
            Nested  | {marked: {ignored: 9, used: 1}, payload: 9, whole: {b: 3}} | {marked: {used: 1}, whole: {b: 3}}
            Tagged  | {payload: x, id: 4}                                        | {id: 4}
            Swapped | {second: 2, other: 9, first: 1}                            | {second: 2, first: 1}
            Listed  | {extra: 9, parts: [{ignored: 9, used: 1}, {used: 2}, {used: 3}], names: [a, b, c], tagged: {payload: x, id: 4}} | {parts: [{used: 1}, {used: 2}, {used: 3}], tagged: {id: 4}}
            """)
    void oneViewShowsSamplesAndKeysInTurn(String name, String whole, String keyOnly)
            throws ReflectiveOperationException {
        var type = TreeType.of(
                (Schema) Class.forName("keys." + name).getField("SCHEMA").get(null));
        Map<String, Object> expected = Trees.of(view(type, encode(type, Notation.YAML.parse(keyOnly), XCDR2)));
        var decoder = type.newDecoder();
        var hasher = WireType.of(type).newKeyHasher();
        for (DataRepresentation representation : DataRepresentation.values()) {
            byte[] sample = encode(type, Notation.YAML.parse(whole), representation);
            byte[] key = KeyTest.serializeKey(hasher, sample);
            assertThat(bindKey(decoder, key)).isTrue();
            assertThat(Trees.of(decoder.view())).isEqualTo(expected);

            for (int length = key.length; length >= 0; length--) {
                byte[] cut = Arrays.copyOf(key, length);
                assertThat(bindKey(decoder, cut)).isEqualTo(hasher.hash(Payloads.offHeap(cut), 0, length, true));
            }
            assertThatIllegalStateException().isThrownBy(() -> Trees.of(decoder.view()));

            assertThat(decoder.bind(Payloads.offHeap(sample), 0, sample.length)).isTrue();
            assertThat(Trees.of(decoder.view())).isEqualTo(Trees.of(view(type, sample)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "000a0000 00000010 90000002 00020000 a0000001 00000001",
                "00020000 40020004 00020000 40010004 00000001 3f020000",
                "000b0002 01000000 02000000",
                "000a0002 00000001 00020000"
            })
    void bigEndianAndHeaderlessKeysBindWithoutAllocating(String payload) {
        UnsafeBuffer key = Payloads.offHeap(hex(payload));
        SampleDecoder<Swapped.View> decoder = Swapped.TYPE.newDecoder();
        Swapped.View view = decoder.view();
        assertThat(allocatedBy(() -> decoder.bindKey(key, 0, key.capacity())
                        && view.first() == 1
                        && view.second() == 2
                        && view.other() == 7))
                .isZero();
    }

    @Test
    void aTypeWithoutAKeyTakesOnlyAnEmptyOne() {
        for (Schema schema : List.of(Defaults.SCHEMA, Everything.SCHEMA, Open.SCHEMA)) {
            var type = TreeType.of(schema);
            var decoder = type.newDecoder();
            byte[] sample = encode(type, new RandomTrees(1).members((Shape.Aggregate) schema), XCDR2);
            for (int round = 0; round < 2; round++) {
                assertThat(bindKey(decoder, sample)).isFalse();
                assertThat(decoder.bind(Payloads.offHeap(sample), 0, sample.length))
                        .isTrue();
                assertThat(bindKey(decoder, new byte[0])).isTrue();
                assertThat(Trees.of(decoder.view())).isEqualTo(Trees.of(view(type, encode(type, Map.of(), XCDR2))));
            }
        }
        var opaque = Opaque.named("Bytes").newDecoder();
        assertThat(bindKey(opaque, new byte[8])).isFalse();
        assertThat(bindKey(opaque, new byte[0])).isTrue();
        assertThat(opaque.view().capacity()).isZero();
    }

    @Test
    @Timeout(20)
    void aHugeDefaultIsNotWalkedForEachKey() {
        var decoder = TreeType.of(Schema.struct(
                        "Huge",
                        Extensibility.FINAL,
                        Schema.member(0, "names", Schema.array(Schema.STRING, 1 << 18)),
                        Schema.member(1, "id", Schema.INT32).key()))
                .newDecoder();
        byte[] key = hex("00010000 01000000");
        for (int i = 0; i < 50_000; i++) {
            assertThat(bindKey(decoder, key)).isTrue();
        }
    }

    private static boolean bindKey(SampleDecoder<?> decoder, byte[] key) {
        return decoder.bindKey(Payloads.offHeap(key), 0, key.length);
    }
}
