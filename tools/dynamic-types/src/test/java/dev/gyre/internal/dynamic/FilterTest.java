package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.cdr.DataRepresentation.XCDR2;
import static dev.gyre.internal.dynamic.AllocationTest.allocatedBy;
import static dev.gyre.internal.dynamic.Payloads.build;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.hex;
import static org.assertj.core.api.Assertions.assertThat;

import constructs.Color;
import constructs.Defaults;
import constructs.Everything;
import constructs.Primitives;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.spi.Extensibility;
import dev.gyre.cdr.spi.Schema;
import dev.gyre.internal.cdr.SampleFilter;
import dev.gyre.internal.filter.CdrFilter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import lopsided.NewerGrid;
import lopsided.OlderGrid;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTest {
    private static final Map<String, Object> SAMPLE = Notation.YAML.parse("""
            offset: 200
            last: .nan
            collections:
              reals: [1.5, -0.0]
              letters: [a, é]
              flags: [true]
              grid: [[1, 2, 3], [4, 5, -6]]
              names: [hip, "it's", hip, "漢😀"]
              wides: [hip, "漢😀"]
              colors: [BLUE, ULTRAVIOLET]
              faults: [0x8001]
              table: [[], [7]]
              choices: [{text: x}, {ragged: {after: 3}}]
            mutables:
              - name: arm
                primitives: {i64: 9007199254740993, u64: 18446744073709551615, f64: 9007199254740992, f32: 0.1, i8: -1}
                derived: [{optionals: {between: 4}}]
            """);

    private enum Renamed {
        value_
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            true  | offset = 200 and offset=0xC8 AND 199.5 < offset aNd offset != -56
            true  | offset = 200 OR offset = 1 AND offset = 2
            false | (offset = 200 OR offset = 1) AND offset = 2
            false | NOT offset = 1 AND offset = 2
            true  | offset BETWEEN 200 AND 2e2 AND offset NOT BETWEEN -0x1 AND +199
            true  | last <> 0 AND NOT (last = last OR last < 0 OR last >= 0)
            true  | collections.reals[0] > .5 AND collections.reals[1] = 0
            true  | collections.grid[1][2] = -6 AND collections.table[1][0] = 7
            false | collections.grid[0][3] = 4 OR collections.table[0][0] <> 7 OR collections.names[4] <> ''
            true  | collections.letters[1] = 'é' AND collections.letters[0] < collections.names[0]
            true  | collections.flags[0] = true AND collections.faults[0] = 0x8001
            true  | collections.names[1] = 'it''s' AND collections.names[0] = `hip'
            true  | collections.names[0] = collections.names[2] AND collections.names[0] < collections.names[1]
            true  | collections.wides[1] = collections.names[3] AND collections.wides[0] > 'hi'
            true  | collections.names[3] LIKE '__' AND collections.wides[1] like '%😀' AND 'hip' LIKE collections.names[0]
            false | collections.names[0] LIKE 'h_' OR collections.names[0] LIKE 'H%' OR collections.names[0] NOT LIKE '%i%'
            true  | collections.colors[0] = BLUE AND 'BLUE' = collections.colors[0] AND collections.colors[1] = -2
            true  | collections.colors[1] < collections.colors[0] AND collections.choices[1].discriminator = GREEN
            true  | collections.choices[0].text = 'x' AND collections.choices[1].ragged.after = 3
            false | collections.choices[1].text <> 'x' OR collections.choices[1].text NOT LIKE 'x'
            false | mutables[0].real = 0 OR mutables[0].real <> 0 OR mutables[0].real NOT BETWEEN 1 AND 2
            true  | NOT mutables[0].real = 0
            true  | mutables[0].derived[0].optionals.between BETWEEN 4 AND offset
            true  | mutables[0].primitives.i64 > 9007199254740992 AND mutables[0].primitives.i64 = 9007199254740993.0
            true  | mutables[0].primitives.i64 > mutables[0].primitives.f64
            true  | mutables[0].primitives.u64 = 0xffffffffffffffff AND mutables[0].primitives.u64 < 18446744073709551616
            true  | mutables[0].primitives.u64 > mutables[0].primitives.i8 AND mutables[0].primitives.u64 <> -1
            true  | mutables[0].primitives.f32 = 0.1 AND mutables[0].primitives.f32 < 1e300
            """)
    void everyEncodingGivesTheAnswerWithoutAllocating(boolean expected, String expression) {
        SampleFilter filter = CdrFilter.of(Everything.TYPE, expression, List.of());
        for (DataRepresentation representation : DataRepresentation.values()) {
            for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
                byte[] payload = encode(TreeType.of(Everything.SCHEMA), SAMPLE, representation, order);
                UnsafeBuffer memory = Payloads.dirty(payload.length + 8);
                memory.putBytes(4, payload);
                assertThat(filter.accepts(memory, 4, payload.length)).isEqualTo(expected);
                assertThat(allocatedBy(() -> filter.accepts(memory, 4, payload.length) == expected))
                        .isZero();
            }
        }
    }

    @Test
    void parametersAreJavaValues() {
        byte[] defaults = build(Defaults.TYPE, XCDR2, untouched -> {});
        Object[] values = {
            true,
            '\'',
            new AtomicLong(255),
            new BigInteger("18446744073709551615"),
            0.25f,
            CharBuffer.wrap("ü"),
            Color.BLUE,
            "GREEN",
            new BigDecimal("254.99999999999999999999"),
            Double.POSITIVE_INFINITY
        };
        String expression = "flag = %0 AND letter = %1 AND raw = %2 AND big = %3 AND quarter = %4 AND wide = %5"
                + " AND color = %6 AND plain = %7 AND raw > %8 AND big < %9";
        assertThat(accepts(Defaults.TYPE, defaults, expression, values)).isTrue();

        byte[] max = build(Primitives.TYPE, XCDR1, sample -> sample.i64(Long.MAX_VALUE));
        assertThat(accepts(
                        Primitives.TYPE,
                        max,
                        "i64 = %0 AND i64 > %1 AND i64 < %2",
                        Long.MAX_VALUE,
                        Long.MAX_VALUE - 1,
                        0x1p63))
                .isTrue();
    }

    @Test
    void aStringParameterIsNeverParsedAndIsCopied() {
        String quoted = "x' OR '1'='1";
        assertThat(acceptsText("y", "data = %0", quoted)).isFalse();
        assertThat(acceptsText(quoted, "data = %0", quoted)).isTrue();
        assertThat(acceptsText("y", "data = %0", "'y'")).isFalse();
        assertThat(acceptsText("y", "data = %0", "data")).isFalse();

        StringBuilder changing = new StringBuilder("y");
        SampleFilter filter = CdrFilter.of(std_msgs.msg.String.TYPE, "data = %0", List.of(changing));
        changing.append("z");
        byte[] payload = build(std_msgs.msg.String.TYPE, XCDR1, sample -> sample.data("y"));
        assertThat(filter.accepts(new UnsafeBuffer(payload), 0, payload.length)).isTrue();
    }

    @Test
    void namesMayBeKeywordsOfSqlOrOfJava() {
        var type = TreeType.of(Schema.struct(
                "Words",
                Extensibility.FINAL,
                Schema.member(0, "not", Schema.INT32),
                Schema.member(1, "or", Schema.enumeration(4, Schema.literal("value", 3)))));
        assertThat(accepts(type, encode(type, Map.of(), XCDR1), "not not = 1 and or = %0", Renamed.value_))
                .isTrue();
    }

    @Test
    void aMemberThatTheWriterLacksHasItsDefault() {
        byte[] older = build(OlderGrid.TYPE, XCDR2, grid -> grid.cells().add().id(1));
        assertThat(accepts(NewerGrid.TYPE, older, "cells[0].image[9] <> 0 OR cells[0].id <> 1"))
                .isFalse();
    }

    @Test
    void aMalformedSamplePasses() {
        assertThat(accepts(Primitives.TYPE, hex("00010000 00000000"), "flag = TRUE"))
                .isTrue();
        assertThat(accepts(Primitives.TYPE, new byte[0], "flag = TRUE")).isTrue();
    }

    @Test
    void bytesThatAreNotUtf8ReadAsInAView() {
        byte[] edges = hex("41 80 8f 90 9f a0 bf c0 c2 df e0 e1 ed ef f0 f1 f4 f5 ff");
        byte[] payload = hex("00010000 08000000 00000000 00000000");
        Random random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            for (int i = 8; i < payload.length - 1; i++) {
                payload[i] = edges[random.nextInt(edges.length)];
            }
            String text =
                    Payloads.view(std_msgs.msg.String.TYPE, payload).data().toString();
            assertThat(accepts(std_msgs.msg.String.TYPE, payload, "data = %0", text))
                    .as(Arrays.toString(payload))
                    .isTrue();
        }
    }

    @Test
    @Timeout(20)
    void likeIsNeverExponentialAndAPatternFromTheSampleIsBounded() {
        assertThat(acceptsText("a".repeat(50_000), "data LIKE %0", "%a".repeat(127) + "%b"))
                .isFalse();
        assertThat(acceptsText("%".repeat(256), "data LIKE data")).isTrue();
        assertThat(acceptsText("%".repeat(257), "data LIKE data OR data NOT LIKE data"))
                .isFalse();
    }

    @Test
    void expressionsAtTheLimitsWork() {
        assertThat(acceptsText("y", "data='' OR ".repeat(1400) + "data='y'")).isTrue();
        assertThat(acceptsText("y", "(".repeat(64) + "data='y'" + ")".repeat(64)))
                .isTrue();
    }

    private static boolean acceptsText(String text, String expression, Object... parameters) {
        var type = std_msgs.msg.String.TYPE;
        return accepts(type, build(type, XCDR1, sample -> sample.data(text)), expression, parameters);
    }

    private static boolean accepts(DataType<?, ?, ?> type, byte[] payload, String expression, Object... parameters) {
        return CdrFilter.of(type, expression, List.of(parameters))
                .accepts(new UnsafeBuffer(payload), 0, payload.length);
    }
}
