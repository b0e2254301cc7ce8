package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.cdr.DataRepresentation.XCDR2;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.Float128;
import dev.gyre.cdr.dynamic.DynamicType;
import dev.gyre.internal.cdr.WireType;
import dev.gyre.internal.xtypes.TypeDialect;
import dev.gyre.internal.xtypes.dynamic.GraphType;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import precise.Keyed;
import precise.Many;
import precise.One;

class LongDoubleTest {
    private static final Float128 JUST_OVER_ONE = Float128.ofBits(0x3fff_0000_0000_0000L, 1);

    @Test
    void itHasSixteenBytesAndIsAlignedAsADoubleIs() {
        var sample = new One();
        sample.before = 9;
        sample.value = JUST_OVER_ONE;

        assertThat(Payloads.encode(One.TYPE, sample, XCDR1))
                .isEqualTo(Payloads.hex("00010000 0900000000000000 0100000000000000 000000000000ff3f"));
        byte[] bigEndian = Payloads.hex("00060000 09000000 3fff000000000000 0000000000000001");
        assertThat(Payloads.encode(One.TYPE, sample, XCDR2, ByteOrder.BIG_ENDIAN))
                .isEqualTo(bigEndian);
        assertThat(Payloads.view(One.TYPE, bigEndian).value()).isEqualTo(JUST_OVER_ONE);
        assertThat(Payloads.view(One.TYPE, Payloads.build(One.TYPE, XCDR2, _ -> {}))
                        .value())
                .isEqualTo(Float128.of(0.5));
    }

    @ParameterizedTest
    @EnumSource
    void everyBitSurvivesInEveryPlaceAndThroughALearntType(DataRepresentation representation) {
        var sample = new Many();
        sample.single = JUST_OVER_ONE;
        sample.maybe = Float128.of(-2);
        sample.pair = List.of(Float128.of(3), JUST_OVER_ONE);
        sample.list = List.of(JUST_OVER_ONE, Float128.of(4), Float128.of(5));
        sample.table = Map.of(1, JUST_OVER_ONE);
        sample.either.value(JUST_OVER_ONE);
        byte[] payload = Payloads.encode(Many.TYPE, sample, representation);
        var learnt = GraphType.learnt(Many.TYPE.name(), Graphs.of(Many.TYPE), TypeDialect.STANDARD)
                .dataType();

        assertThat(Many.TYPE.copyOf(Payloads.view(Many.TYPE, payload))).isEqualTo(sample);
        assertThat(Payloads.view(learnt, payload).get("list").get(2).asDouble()).isEqualTo(5);
        assertThat(Payloads.encode(learnt, learnt.copyOf(Payloads.view(learnt, payload)), representation))
                .isEqualTo(payload);
    }

    @Test
    void asTextItIsADouble() {
        var type = TreeType.of(DynamicType.of(Many.TYPE));

        byte[] payload = Payloads.encode(type, Notation.YAML.parse("{single: 2.5, list: [.nan, -.inf, 1e10]}"), XCDR2);

        Many sample = Many.TYPE.copyOf(Payloads.view(Many.TYPE, payload));
        assertThat(sample.single).isEqualTo(Float128.of(2.5));
        assertThat(sample.list.getLast()).isEqualTo(Float128.of(1e10));
        Object list = Trees.of(Payloads.view(type, payload)).get("list");
        assertThat(Notation.JSON.format(list)).isEqualTo("[\"NaN\",\"-Infinity\",1.0E10]");
        assertThat(Notation.YAML.format(list)).isEqualTo("- .NaN\n- -.inf\n- 1.0E+10\n");
    }

    @Test
    void theLastBitTellsTwoKeysApart() {
        assertThat(hashOf(JUST_OVER_ONE)).isNotEqualTo(hashOf(Float128.of(1)));
    }

    private static long hashOf(Float128 value) {
        var sample = new Keyed();
        sample.one.value = value;
        byte[] payload = Payloads.encode(Keyed.TYPE, sample, XCDR2);
        var hasher = WireType.of(Keyed.TYPE).newKeyHasher();
        assertThat(hasher.hash(Payloads.offHeap(payload), 0, payload.length, false))
                .isTrue();
        return hasher.high();
    }
}
