package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR2;
import static dev.gyre.internal.dynamic.Payloads.build;
import static dev.gyre.internal.dynamic.Payloads.dirty;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.hex;
import static dev.gyre.internal.dynamic.Payloads.isValid;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.WireType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Short     | {payload: x, kind: 1, id: 2}                                    | 01000000 0000000000000002 00000000
            Reordered | {second: 2, first: 1}                                           | 00000001 0002 00000000000000000000
            Fits      | {name: ab}                                                      | 00000003 616200 000000000000000000
            Hashed    | {name: ab}                                                      | 186594b7205d08ac2ff8e1ac47fb4b2a
            Nested    | {marked: {ignored: 9, used: 1}, payload: 9, whole: {a: 2, b: 3}} | 0001 02 03 000000000000000000000000
            Tagged    | {payload: x, id: 4}                                             | 00000004 000000000000000000000000
            ByPragma  | {a: 1, c: {p: 3, q: 4, r: 5}, m: {used: 6}}                     | 00000001 00000003 00000005 00000000
            Overridden | {m: {ignored: 9, used: 1}}                                     | 00000009 000000000000000000000000
            """)
    void everyEncodingOfASampleAndOfItsKeyHasOneHash(String name, String yaml, String expected)
            throws ReflectiveOperationException {
        var type = TreeType.of(
                (Schema) Class.forName("keys." + name).getField("SCHEMA").get(null));
        KeyHasher hasher = WireType.of(type).newKeyHasher();
        for (DataRepresentation representation : DataRepresentation.values()) {
            for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
                byte[] sample = encode(type, Notation.YAML.parse(yaml), representation, order);
                assertThat(hash(hasher, sample, false)).isEqualTo(hex(expected));
                assertThat(hash(hasher, serializeKey(hasher, sample), true)).isEqualTo(hex(expected));
            }
        }
    }

    @Test
    void aSerializedKeyKeepsItsTypesHeadersAndEitherByteOrder() {
        KeyHasher hasher = WireType.of(keys.Tagged.TYPE).newKeyHasher();
        byte[] sample =
                build(keys.Tagged.TYPE, XCDR2, tagged -> tagged.payload("x").id(4));

        assertThat(serializeKey(hasher, sample)).isEqualTo(hex("000b0000 08000000 01000020 04000000"));
        assertThat(hash(hasher, hex("000a0000 00000008 a0000001 00000004"), true))
                .isEqualTo(hash(hasher, sample, false));
    }

    /** Cyclone DDS 11.0.1 wrote this key. It takes one with any other headers for that of another instance. */
    @Test
    void aMutableKeyHasTheBytesThatCyclone11GivesIt() {
        var type = TreeType.of(keys.Varied.SCHEMA);
        byte[] sample = encode(type, Notation.YAML.parse("{id: 1, name: ab, longs: [2], tagged: {id: 3}}"), XCDR2);
        assertThat(serializeKey(WireType.of(type).newKeyHasher(), sample)).isEqualTo(hex("""
                000b0002 66000000 010000a0 01000000 02000050 03000000 61620000 03000040 04000000 00000000 04000060
                01000000 02000000 05000040 04000000 00000000 06000050 05000000 01000000 00000000 07000040 0c000000
                08000000 01000020 03000000 08000040 02000000 00000000"""));
    }

    @Test
    void aSampleWithoutItsKeyIsMalformed() {
        assertThat(isValid(keys.Tagged.TYPE, hex("000b0000 00000000"))).isFalse();
        assertThat(WireType.of(keys.Short.TYPE)
                        .newKeyHasher()
                        .hash(Payloads.offHeap(hex("00010000 01000000")), 0, 8, true))
                .isFalse();
    }

    static byte[] serializeKey(KeyHasher hasher, byte[] sample) {
        UnsafeBuffer key = dirty(256);
        return Payloads.bytes(key, 0, hasher.serializeKey(Payloads.offHeap(sample), 0, sample.length, key, 0, 256));
    }

    /** They take turns with what their type shares, and must never have it at once. */
    @Test
    void hashersOnSeveralThreadsDoNotDisturbEachOther() {
        assertThat(IntStream.range(0, 4).parallel().allMatch(KeyTest::serializesItsOwnKey))
                .isTrue();
    }

    private static boolean serializesItsOwnKey(int id) {
        compiled.IntKey sample = new compiled.IntKey();
        sample.id = id;
        UnsafeBuffer payload =
                Payloads.offHeap(Payloads.encode(compiled.IntKey.TYPE, sample, DataRepresentation.XCDR1));
        UnsafeBuffer key = new UnsafeBuffer(new byte[8]);
        return IntStream.range(0, 20_000).allMatch(_ -> {
            KeyHasher hasher = WireType.of(compiled.IntKey.TYPE).newKeyHasher();
            return hasher.serializeKey(payload, 0, payload.capacity(), key, 0, 8) == 8 && key.getInt(4) == id;
        });
    }

    private static byte[] hash(KeyHasher hasher, byte[] payload, boolean keyOnly) {
        assertThat(hasher.hash(Payloads.offHeap(payload), 0, payload.length, keyOnly))
                .isTrue();
        return ByteBuffer.allocate(16)
                .putLong(hasher.high())
                .putLong(hasher.low())
                .array();
    }
}
