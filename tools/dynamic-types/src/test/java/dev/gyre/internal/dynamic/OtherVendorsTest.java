package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.cdr.DataRepresentation.XCDR2;
import static dev.gyre.internal.dynamic.Payloads.build;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.hex;
import static dev.gyre.internal.dynamic.Payloads.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataType;
import dev.gyre.cdr.Opaque;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.cdr.dynamic.DynamicData;
import dev.gyre.internal.cdr.KeyHasher;
import dev.gyre.internal.cdr.SampleFilter;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.filter.CdrFilter;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import vendors.Bytes;
import vendors.Caption;
import vendors.Count;
import vendors.Initial;
import vendors.Maybes;
import vendors.Tailed;

/** Payloads of the types in {@code vendors.idl}, as other implementations lay them out. */
class OtherVendorsTest {
    private static final TypeCatalog TYPES = TypeCatalog.of(List.of(Path.of("src/test/types/vendors.idl")));

    /** Fast CDR 2.3 wrote these. It does not clear its padding. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Maybe        | 00010000 00000400 01000000 00000000 00000000 00000440 03000000 | {a: 1, b: 2.5, c: 3}
            Maybe        | 00010000 00000000 00000000 00000440 03000000                   | {b: 2.5, c: 3}
            GrowingMaybe | 00010000 00000400 01000000 00000000 00000000 00000440 03000000 | {a: 1, b: 2.5, c: 3}
            Label        | 00090000 0c000000 04000000 61006200 63006400                   | {s: abcd}
            Caption      | 00010000 04000000 61006200 63006400 03000000                   | {s: abcd, n: 3}
            Caption      | 00000000 00000002 0069006b 00000002                            | {s: ik, n: 2}
            Caption      | 00090000 0c000000 02000000 75006900 01000000                   | {s: ui, n: 1}
            Titled       | 00030000 00000a00 03000000 6d007000 78000078 01000400 05000000 023f0000 | {s: mpx, n: 5}
            Titled       | 000b0000 1c000000 00000040 0a000000 03000000 6f006500 6c006100 01000020 05000000 | {s: oel, n: 5}
            Palette      | 00090000 10000000 02000000 01000000 02000000 03000000          | {c: [GREEN, BLUE], n: 3}
            Alarms       | 000b0000 28000000 00000040 06000000 01000000 02000001 01000030 02000000 01000000 02000060 01000000 02000000 | {faults: [2], colors: [BLUE, GREEN], more: [BLUE]}
            Count        | 00090000 04000000 03000000                                     | {n: 3}
            Counts       | 00090000 1c000000 14000000 02000000 04000000 3a003f19 04000000 07000000 8ca6f7b4 | {counts: [{n: 423559226}, {n: 7}], total: {n: -1258838388}}
            """)
    void fastCdr2(String name, String payload, String yaml) throws ReflectiveOperationException {
        assertShows(name, hex(payload), yaml);
    }

    /** Worked out from the rules of XTypes, which Cyclone DDS 11 follows in these, and from Fast DDS 2.9's plain CDR. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Caption      | 00010000 08000000 61006200 63006400 03000000          | {s: abcd, n: 3}
            Caption      | 00010000 02000000 61000000 03000000                   | {s: a, n: 3}
            FinalCount   | 00090000 04000000 03000000                            | {n: 3}
            GrowingCount | 00070000 03000000                                     | {n: 3}
            Holder       | 00090002 0e000000 04000000 07000000 02000000 61000000 | {count: {n: 7}, name: a}
            Settings     | 00010000 03000000                                     | {level: 3}
            Configured   | 00010000 00000400 03000000 023f0000 00000000 00000440 | {settings: {level: 3}, gain: 2.5}
            """)
    void otherForms(String name, String payload, String yaml) throws ReflectiveOperationException {
        assertShows(name, hex(payload), yaml);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Initial  | 00010000 02000000 01000000 66000400 61006300 06000000 00000000 | two values of vendors::Initial, and does not tell whether a wide string
            Single   | 00090000 08000000 04000000 07000000                            | appendable (Fast DDS 3, OpenDDS): annotate them
            Count    | 0001                                                           | shorter than its header
            Count    | 000b0000 08000000 00000020 03000000                            | vendors::Count is final here, but the payload is XCDR2 of a mutable type
            Count    | 00090000 00000000                                              | vendors::Count.n is missing, and has no default
            FinalCount | 00090000 00000000                                            | vendors::FinalCount.n needs more bytes
            Settings | 00010000 03000000 04000000                                     | vendors::Settings does not have the length
            Palette  | 00010000 01000000 09000000 03000000                            | vendors::Palette.c[] is not a literal of its enum
            Holder   | 00010000 07000000 04000000 61616161                            | vendors::Holder.name has no terminating NUL
            """)
    void aRefusalHasACause(String name, String payload, String cause) {
        SampleDecoder<?> decoder = dynamic(name).newDecoder();
        var bytes = Payloads.offHeap(hex(payload));
        assertThat(decoder.bind(bytes, 0, bytes.capacity())).isFalse();
        assertThat(decoder.cause()).contains(cause);
    }

    /** The header says appendable, so the writer may have fewer members or more, here and in the nested type. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        00090000 04000000 03000000                                     | {n: 3, added: 5}
        00090000 0c000000 03000000 04000000 00000000                   | {n: 3, added: 4}
        00090000 18000000 03000000 04000000 05000000 01000000 07000000 09000000 | {n: 3, added: 4, more: {data: [7]}}
        """)
    void aTypeWithNoAnnotationIsAppendableIfTheHeaderSaysSo(String payload, String yaml)
            throws ReflectiveOperationException {
        assertShows("Unmarked", hex(payload), yaml);
    }

    @Test
    void aTypeMayHaveOnlyOneRepresentation() {
        assertThat(vendors.OnlyNew.TYPE.representations())
                .isEqualTo(dynamic("OnlyNew").representations())
                .containsExactly(XCDR2);
    }

    @Test
    void paddingMayBeDeclaredAndAbsent() {
        byte[] frame =
                ByteBuffer.allocate(8 + 100_001).put(hex("00010003 a1860100")).array();
        assertThat(view(Bytes.TYPE, frame).data().size()).isEqualTo(100_001);
        assertThat(view(Opaque.named("Bytes"), frame).capacity()).isEqualTo(4 + 100_001);

        ByteBuffer tailed = ByteBuffer.allocate(8 + 100_002).put(hex("00010002 a0860100"));
        assertThat(view(Tailed.TYPE, tailed.put(8 + 100_000, hex("d204")).array())
                        .tail())
                .isEqualTo((short) 1234);
    }

    @Test
    void aListIsWalkedAgainFromTheOriginThatEachElementHad() {
        Maybes.View maybes = view(Maybes.TYPE, hex("""
                00010000 02000000 00000400 01000000 00000000 00000000 00000440 03000000
                00000000 00000000 0000f03f 04000000 00000000 00000000 00000040"""));
        assertThat(maybes.all().get(0).b()).isEqualTo(2.5);
        assertThat(maybes.all().get(1).b()).isEqualTo(1);
        assertThat(maybes.last()).isEqualTo(2);
    }

    @Test
    void gyreMarksItsSamplesOnlyOfTypesThatVendorsDifferOn() {
        byte[] marked = build(Initial.TYPE, XCDR1, sample -> sample.n(3).s("t").b((byte) 8));
        assertThat(marked).startsWith(hex("00014000"));
        assertThat(view(Initial.TYPE, marked).b()).isEqualTo((byte) 8);

        assertThat(build(Count.TYPE, XCDR1, sample -> sample.n(3))).startsWith(hex("00010000"));
    }

    @Test
    void filtersAndKeysAgreeAcrossDialects() {
        var fast = new UnsafeBuffer(hex("00010000 04000000 61006200 63006400 03000000"));
        SampleFilter same = CdrFilter.of(Caption.TYPE, "s = 'abcd' AND n = 3", List.of());
        SampleFilter other = CdrFilter.of(Caption.TYPE, "s = 'ab'", List.of());
        assertThat(same.accepts(fast, 0, fast.capacity())).isTrue();
        assertThat(other.accepts(fast, 0, fast.capacity())).isFalse();

        assertThat(hash(Caption.TYPE, fast.byteArray()))
                .isEqualTo(hash(Caption.TYPE, build(Caption.TYPE, XCDR2, sample -> sample.s("abcd"))));
        assertThat(hash(Count.TYPE, hex("00090000 04000000 03000000"))).containsExactly(3L << 32, 0L);
    }

    @Test
    void choosingADialectAllocatesNothing() {
        var fast = new UnsafeBuffer(hex("00010000 01000000 61000000 03000000"));
        SampleDecoder<Caption.View> decoder = Caption.TYPE.newDecoder();
        assertThat(AllocationTest.allocatedBy(() -> decoder.bind(fast, 0, fast.capacity())))
                .isZero();
    }

    private static void assertShows(String name, byte[] payload, String yaml) throws ReflectiveOperationException {
        var type = dynamic(name);
        byte[] own = encode(type, Notation.YAML.parse(yaml), XCDR2);
        assertThat(Trees.of(view(type, payload))).isEqualTo(Trees.of(view(type, own)));

        var generated = (DataType<?, ?, ?>)
                Class.forName("vendors." + name).getField("TYPE").get(null);
        assertThat(plain(generated, payload)).isEqualTo(plain(generated, own));
    }

    private static DataType<Map<String, Object>, DynamicData, ?> dynamic(String name) {
        return TYPES.find("vendors::" + name).orElseThrow().type();
    }

    private static <V> Object plain(DataType<?, V, ?> type, byte[] payload) {
        return type.copyOf(view(type, payload));
    }

    private static List<Long> hash(DataType<?, ?, ?> type, byte[] payload) {
        KeyHasher hasher = WireType.of(type).newKeyHasher();
        assertThat(hasher.hashUnvalidated(Payloads.offHeap(payload), 0, payload.length))
                .isTrue();
        return List.of(hasher.high(), hasher.low());
    }
}
