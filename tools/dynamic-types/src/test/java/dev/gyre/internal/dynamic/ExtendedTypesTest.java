package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.cdr.DataRepresentation.XCDR2;
import static dev.gyre.internal.dynamic.Payloads.build;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.hex;
import static dev.gyre.internal.dynamic.Payloads.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.filter.CdrFilter;
import extended.Binary;
import extended.Counts;
import extended.Fixed;
import extended.Maps;
import extended.Status;
import extended.Tree;
import extended.Whole;
import extended.Wider;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The wide characters, bitsets, maps and recursive types of {@code extended.idl}. */
class ExtendedTypesTest {
    private static final String STATUS = "{mode: 5, armed: true, trim: -3}";
    private static final Map<String, String> SAMPLES = Map.of(
            "Fixed",
            "{letter: 漢, status: " + STATUS + "}",
            "Spelled",
            "{first: a, n: 7, word: [b, 漢, c], log: [" + STATUS + ", {}]}",
            "Counts",
            "{counts: [{key: a, value: 1}, {key: bc, value: 2}], gains: [{key: 3, value: 2.5}], n: 9}",
            "Named",
            "{names: [{key: 1, value: a}], n: 9}");

    /** Fast CDR 2.3 wrote these. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Fixed   | XCDR1 | 00010000 226f4dff
            Fixed   | XCDR2 | 00070000 226f4dff
            Spelled | XCDR1 | 00010000 61000000 07000000 03000000 6200226f 63000000 02000000 4dff0000
            Spelled | XCDR2 | 00070000 61000000 07000000 03000000 6200226f 63000000 08000000 02000000 4dff0000
            Counts  | XCDR1 | 00010000 02000000 02000000 61000000 01000000 03000000 62630000 02000000 01000000 03000000 00000000 00000000 00000440 09000000
            Named   | XCDR1 | 00010000 01000000 01000000 02000000 61000000 09000000
            Named   | XCDR2 | 00090000 18000000 0e000000 01000000 01000000 02000000 61000000 09000000
            """)
    void gyreWritesAndReadsWhatFastCdr2Writes(String name, DataRepresentation representation, String payload)
            throws ReflectiveOperationException {
        byte[] own = encode(forms(name).dynamic(), Notation.YAML.parse(SAMPLES.get(name)), representation);
        own[2] = 0; // Gyre's mark
        assertThat(own).isEqualTo(hex(payload));
        assertReads(name, payload);
    }

    /** Code from fastddsgen 2.3 wrote the first three with Fast CDR 1, and Fast CDR 2.3 the last. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Fixed   | 00010000 226f0000 0501fd03
            Fixed   | 00000000 00006f22 050103fd
            Spelled | 00010000 61000000 07000000 03000000 62000000 226f0000 63000000 02000000 0501fd03 00000000
            Counts  | 00090000 30000000 02000000 02000000 61000000 01000000 03000000 62630000 02000000 01000000 03000000 00000000 00000440 09000000
            """)
    void gyreReadsTheFormsOfFastDdsThatAreNotTheStandards(String name, String payload)
            throws ReflectiveOperationException {
        assertReads(name, payload);
    }

    /** A payload is read as Fast DDS's when it is received, and as anyone's from a recording that was made without its type. */
    private static void assertReads(String name, String digits) throws ReflectiveOperationException {
        Forms<?, ?, ?> type = forms(name);
        byte[] own = encode(type.dynamic(), Notation.YAML.parse(SAMPLES.get(name)), XCDR2);
        for (int vendor : new int[] {0x30, 0}) {
            byte[] payload = hex(digits);
            payload[2] = (byte) vendor;
            assertThat(Trees.of(view(type.dynamic(), payload))).isEqualTo(Trees.of(view(type.dynamic(), own)));
            assertThat(plain(type.generated(), payload)).isEqualTo(plain(type.generated(), own));
        }
    }

    private static Forms<?, ?, ?> forms(String name) throws ClassNotFoundException {
        return Forms.of(Class.forName("extended." + name));
    }

    private static <V> Object plain(DataType<?, V, ?> type, byte[] payload) {
        return type.copyOf(view(type, payload));
    }

    @Test
    void whatFastDds29WouldMisreadIsWrittenInXcdr2() {
        assertThat(Fixed.TYPE.representations()).containsExactly(XCDR2, XCDR1);
        assertThat(Tree.TYPE.representations()).containsExactly(XCDR1, XCDR2);
    }

    @Test
    void aBitsetsFieldsAreReadAndChangedInItsInteger() {
        short bits = Status.withTrim(Status.withArmed(Status.withMode((short) 0, (byte) 5), true), (short) -3);
        assertThat(bits).isEqualTo((short) 0xff4d);
        assertThat(List.of(Status.mode(bits), Status.armed(bits), Status.trim(bits)))
                .hasToString("[5, true, -3]");
        assertThat(Wider.withHigh(Wider.withMode(0, (byte) 1), 0xff_ffff)).isEqualTo(0xffff_ff00_0000_0001L);
        assertThat(Whole.all(Whole.withAll(0, -2))).isEqualTo(-2);
        assertThatThrownBy(() -> Status.withTrim(bits, (short) 512))
                .hasMessage("trim has 10 bits, which cannot hold 512");
        assertThatThrownBy(() -> encode(TreeType.of(Fixed.SCHEMA), Notation.YAML.parse("{status: {mode: 8}}"), XCDR2))
                .hasMessageContaining("Fixed.status.mode has 3 bits");
    }

    @Test
    void aPlainMapKeepsTheLastOfEqualKeysAndComparesByContents() {
        Counts.View counts = view(Counts.TYPE, build(Counts.TYPE, XCDR2, builder -> {
            builder.counts().add().key("a").value(1);
            builder.counts().add().key("a").value(2);
        }));
        assertThat(counts.counts().size()).isEqualTo(2);
        assertThat(Counts.TYPE.copyOf(counts).counts).isEqualTo(Map.of("a", 2));

        Maps maps = new Maps();
        maps.curves.put(extended.Color.GREEN, new double[] {1.5});
        assertThat(Maps.TYPE.copyOf(Maps.TYPE.viewOf(maps)))
                .isEqualTo(maps)
                .asString()
                .contains("curves={GREEN=[1.5]}");
    }

    @Test
    void cousinsAreEachReadRightlyInAnyOrder() {
        byte[] payload = encode(Binary.TYPE, complete(3, 1), XCDR2);
        Binary.View root = view(Binary.TYPE, payload);
        Binary.View left = root.left();
        Binary.View right = root.right();
        assertThat(List.of(
                        right.left().value(),
                        left.left().value(),
                        right.left().right().value(),
                        left.value()))
                .containsExactly(6, 4, 13, 2);
        assertThat(CdrFilter.of(Binary.TYPE, "left.left.value = 4 AND right.left.value > left.left.value", List.of())
                        .accepts(new UnsafeBuffer(payload), 0, payload.length))
                .isTrue();
    }

    private static Binary complete(int depth, int value) {
        Binary node = new Binary();
        node.value = value;
        if (depth > 0) {
            node.left = complete(depth - 1, 2 * value);
            node.right = complete(depth - 1, 2 * value + 1);
        }
        return node;
    }

    @Test
    void aTreeThatIsNoDeeperThanAnEarlierOneAllocatesNothing() {
        Binary tree = complete(6, 1);
        UnsafeBuffer memory = Payloads.dirty(1 << 14);
        SampleEncoder<Binary, ?> encoder = WireType.of(Binary.TYPE).newEncoder(XCDR2);
        SampleDecoder<Binary.View> decoder = Binary.TYPE.newDecoder();

        assertThat(AllocationTest.allocatedBy(
                        () -> decoder.bind(memory, 0, encoder.encode(tree, memory, 0, memory.capacity()))
                                && sum(decoder.view()) == 127 * 128 / 2))
                .isZero();
    }

    private static int sum(Binary.View node) {
        return node.value() + (node.hasLeft() ? sum(node.left()) + sum(node.right()) : 0);
    }

    @Test
    void aSampleMayBeNestedOnlySoDeep() {
        Binary chain = new Binary();
        for (int depth = 0; depth < 256; depth++) {
            Binary parent = new Binary();
            parent.left = chain;
            chain = parent;
        }
        assertThat(Binary.TYPE.copyOf(Binary.TYPE.viewOf(chain))).isEqualTo(chain);

        Binary loop = new Binary();
        loop.right = loop;
        assertThatThrownBy(() -> Binary.TYPE.sizeOf(loop))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("is nested more than 256 deep");

        // Each level is an id, an empty name, and a count of one child.
        ByteBuffer abyss = ByteBuffer.allocate(4 + 16 * 100_000)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(hex("00010000"));
        while (abyss.hasRemaining()) {
            abyss.putInt(0).putInt(1).putInt(0).putInt(1);
        }
        SampleDecoder<Tree.View> decoder = Tree.TYPE.newDecoder();
        assertThat(decoder.bind(new UnsafeBuffer(abyss.array()), 0, abyss.capacity()))
                .isFalse();
        assertThat(decoder.cause())
                .startsWith("extended::Tree.children[].children[]")
                .endsWith("is nested more than 256 deep");
    }

    @Test
    void aBuilderThatALaterCousinHasTakenOverIsRefused() {
        assertThatThrownBy(() -> build(Binary.TYPE, XCDR2, root -> {
                    Binary.Builder left = root.left();
                    left.left().value(1);
                    root.right().left().value(2);
                    left.left();
                }))
                .hasMessageContaining("is complete");
    }
}
