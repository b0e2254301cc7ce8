package dev.gyre.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteOrder;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParameterListTest {
    private static final String BIG_ENDIAN =
            "00020000 00290014 00000002 00000003 c3a90000 00000001 00000000 00230008 00000001 80000000 00010000";
    private static final String LITTLE_ENDIAN =
            "00030000 29001400 02000000 03000000 c3a90000 01000000 00000000 23000800 01000000 00000080 01000000";

    @ParameterizedTest
    @ValueSource(strings = {BIG_ENDIAN, LITTLE_ENDIAN})
    void readsAndWritesBothOrders(String hex) {
        ParameterList list = read(Transcript.hex(hex));
        assertThat(list.require(Pid.PARTITION).readSequence(ParameterValue::readString))
                .containsExactly("é", "");
        assertThat(list.require(Pid.DEADLINE).readDurationNs()).isEqualTo(1_500_000_000L);
        assertThat(list.find(Pid.HISTORY)).isEmpty();

        var out = new ParameterListWriter(hex.equals(BIG_ENDIAN) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        out.parameter(Pid.PARTITION).putSequence(List.of("é", ""), ParameterListWriter::putString);
        out.parameter(Pid.DEADLINE).putDurationNs(1_500_000_000L);
        assertThat(out.finish()).isEqualTo(Transcript.hex(hex));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0002",
                "00000000 00010000",
                "00020000 00050004 00000000",
                "00020000 00050008 00000005 61626364 00010000",
                "00020000 00050008 00000004 61626364 00010000",
                "00020000 00050008 ffffffff 61626300 00010000",
                "00020000 00010000"
            })
    void refusesWhatIsBroken(String hex) {
        assertThatThrownBy(
                        () -> read(Transcript.hex(hex)).require(Pid.TOPIC_NAME).readString())
                .isInstanceOf(MalformedException.class);
    }

    @Test
    void refusesToWriteAValueThatItsLengthCannotHold() {
        var out = new ParameterListWriter(ByteOrder.BIG_ENDIAN)
                .parameter(Pid.USER_DATA)
                .putOctetSequence(new byte[65_529]);
        assertThatIllegalArgumentException().isThrownBy(out::finish);
    }

    @ParameterizedTest
    @ValueSource(strings = {"7fffffff ffffffff", "7fffffff 7fffffff", "7fffffff 00000000"})
    void everyVendorsInfinityIsInfinite(String duration) {
        assertThat(read(Transcript.hex("00020000 00230008" + duration + "00010000"))
                        .require(Pid.DEADLINE)
                        .readDurationNs())
                .isEqualTo(RtpsTime.INFINITE_NS);
    }

    @Property(seed = "1", tries = 2000)
    void aTimeSurvivesWhicheverWayEitherSideRounds(@ForAll @LongRange(max = 999_999_999) long nanos) {
        long roundedDown = (nanos << 32) / 1_000_000_000;
        assertThat(RtpsTime.toNanos(0, roundedDown)).isEqualTo(nanos);
        assertThat(RtpsTime.toNanos(0, RtpsTime.fraction(nanos))).isEqualTo(nanos);
        assertThat((RtpsTime.fraction(nanos) * 1_000_000_000) >>> 32)
                .as("read by truncation")
                .isEqualTo(nanos);
    }

    private static ParameterList read(byte[] payload) {
        return new ParameterList(new UnsafeBuffer(payload), 0, payload.length);
    }
}
