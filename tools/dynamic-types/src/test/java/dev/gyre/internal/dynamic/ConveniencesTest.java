package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.cdr.DataRepresentation.XCDR2;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import compiled.Bounded;
import compiled.Grown;
import compiled.Wide;
import constructs.Choice;
import dev.gyre.cdr.DataRepresentation;
import dev.gyre.cdr.DataType;
import dev.gyre.cdr.Opaque;
import dev.gyre.cdr.SampleDecoder;
import dev.gyre.internal.cdr.SampleEncoder;
import dev.gyre.internal.cdr.WireType;
import java.util.List;
import lopsided.Readings;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sensor_msgs.msg.Imu;
import sensor_msgs.msg.JointState;

/** Sizes, views of plain objects, and views as text. */
class ConveniencesTest {
    @Test
    void aSampleIsSizedWithItsHeaderAndPadding() {
        Imu imu = new Imu();
        imu.header.frameId = "imu_link";

        assertThat(Imu.TYPE.sizeOf(imu)).isEqualTo(324);
        assertThat(Wide.TYPE.sizeOf(new Wide(), XCDR2)).isEqualTo(24);
        assertThat(Choice.TYPE.sizeOf(new Choice().text("é"))).isEqualTo(16);
        assertThat(Opaque.named("Bytes").sizeOf(new UnsafeBuffer(new byte[5]))).isEqualTo(12);
    }

    @Test
    void aLoanWithoutASizeHoldsTheLargestSampleIfThereIsOne() {
        Imu longest = new Imu();
        longest.header.frameId = "x".repeat(255);

        assertThat(loanSize(Wide.TYPE, XCDR1)).isEqualTo(24);
        assertThat(loanSize(Imu.TYPE, XCDR1)).isEqualTo(Imu.TYPE.sizeOf(longest));
        assertThat(List.of(JointState.TYPE, Readings.TYPE, lopsided.NewerGrid.TYPE, Opaque.named("Bytes")))
                .allMatch(type -> loanSize(type, XCDR1) == SampleEncoder.NO_LOAN_SIZE);
        assertThat(loanSize(lopsided.NewerCell.TYPE, XCDR1)).isEqualTo((1 << 20) + 8);
    }

    @ParameterizedTest
    @EnumSource
    void noSampleOutgrowsALoanWithoutASize(DataRepresentation representation) {
        List<Forms<?, ?, ?>> bounded = Forms.ALL.stream()
                .filter(type -> loanSize(type.generated(), representation) > 0)
                .toList();

        assertThat(bounded).contains(Forms.of(Bounded.class));
        for (Forms<?, ?, ?> type : bounded) {
            for (int seed = 0; seed < 30; seed++) {
                assertThat(type.randomPayload(seed, representation).length)
                        .as("%s", type)
                        .isLessThanOrEqualTo(loanSize(type.generated(), representation));
            }
        }
    }

    private static int loanSize(DataType<?, ?, ?> type, DataRepresentation representation) {
        return WireType.of(type).newEncoder(representation).loanSize();
    }

    @Test
    void aViewOfAPlainObjectIsOfACopyAndStaysValid() {
        Grown grown = new Grown();
        grown.name = "first";
        Grown.View first = Grown.TYPE.viewOf(grown);
        grown.name = "second";

        assertThat(Grown.TYPE.viewOf(grown).name()).hasToString("second");
        assertThat(first.name()).hasToString("first");
        grown.name = "too long";
        assertThatThrownBy(() -> Grown.TYPE.viewOf(grown))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("compiled::Grown.name holds at most 7 bytes, not 8");
    }

    @Test
    void aViewPrintsAsItsPlainObjectOrSaysThatItIsUnbound() {
        JointState state = new JointState();
        state.name = List.of("hip", "knee");
        state.position = new double[] {1, 2};
        UnsafeBuffer payload = Payloads.offHeap(Payloads.encode(JointState.TYPE, state, XCDR1));
        SampleDecoder<JointState.View> decoder = JointState.TYPE.newDecoder();
        assertThat(decoder.view()).hasToString("JointState[unbound]");

        assertThat(decoder.bind(payload, 0, payload.capacity())).isTrue();
        JointState.View view = decoder.view();
        List<Object> parts = List.of(view, view.header().stamp(), view.name(), view.position());
        assertThat(parts)
                .map(Object::toString)
                .containsExactly(state.toString(), "Time[sec=0, nanosec=0]", "[hip, knee]", "[1.0, 2.0]");

        decoder.unbind();
        assertThat(parts)
                .map(Object::toString)
                .containsExactly("JointState[unbound]", "Time[unbound]", "[unbound]", "[unbound]");
        assertThat(Choice.TYPE.newDecoder().view()).hasToString("Choice[unbound]");
        assertThat(Choice.TYPE.viewOf(new Choice().text("a")))
                .hasToString(new Choice().text("a").toString());
    }
}
