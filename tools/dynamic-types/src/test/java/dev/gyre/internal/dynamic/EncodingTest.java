package dev.gyre.internal.dynamic;

import static dev.gyre.cdr.DataRepresentation.XCDR1;
import static dev.gyre.cdr.DataRepresentation.XCDR2;
import static dev.gyre.internal.dynamic.Payloads.build;
import static dev.gyre.internal.dynamic.Payloads.encode;
import static dev.gyre.internal.dynamic.Payloads.hex;
import static dev.gyre.internal.dynamic.Payloads.isValid;
import static dev.gyre.internal.dynamic.Payloads.view;
import static org.assertj.core.api.Assertions.assertThat;

import constructs.Choice;
import constructs.Loose;
import constructs.Open;
import constructs.Optionals;
import constructs.Ragged;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sensor_msgs.msg.Imu;
import sensor_msgs.msg.JointState;
import std_msgs.msg.Header;

/** Bytes worked out from the rules of DDS-XTypes 1.3, section 7.4. */
class EncodingTest {
    @Test
    void anEmptySequenceHasNoElementPadding() {
        byte[] payload = build(JointState.TYPE, XCDR1, state -> {
            state.header().stamp(1, 2).frameId("ab");
            state.effort().add(1.0);
        });
        assertThat(payload).isEqualTo(hex("""
                00010000 01000000 02000000 03000000 61620000 00000000 00000000 00000000 01000000 00000000 0000f03f"""));
    }

    @ParameterizedTest
    @CsvSource({"'', 3", "a, 2", "ab, 1", "abc, 0"})
    void trailingPaddingIsDeclaredButNotDemanded(String text, int padding) {
        byte[] payload = build(Header.TYPE, XCDR1, header -> header.frameId(text));
        assertThat(payload).hasSize(20);
        assertThat(payload[3]).isEqualTo((byte) padding);

        payload[3] = 0;
        assertThat(view(Header.TYPE, payload).frameId()).hasToString(text);
        assertThat(view(Header.TYPE, Arrays.copyOf(payload, 20 - padding)).frameId())
                .hasToString(text);
    }

    @Test
    void xcdr2AlignsEightBytesToFour() {
        Ragged sample = new Ragged();
        sample.before = 1;
        sample.middle = 2;
        sample.after = 3;
        assertThat(encode(Ragged.TYPE, sample, XCDR1, ByteOrder.BIG_ENDIAN))
                .isEqualTo(hex("00000003 01000000 00000000 40000000 00000000 03000000"));
        assertThat(encode(Ragged.TYPE, sample, XCDR2, ByteOrder.BIG_ENDIAN))
                .isEqualTo(hex("00060003 01000000 40000000 00000000 03000000"));
    }

    @Test
    void xcdr1AlignsEachParameterFromItsOwnStart() {
        assertThat(build(
                        older.Changed.TYPE,
                        XCDR1,
                        sample -> sample.name("a").dropped(2).count(3)))
                .isEqualTo(hex("""
                        00030000 017f0800 01000000 06000000 02000000 61000000
                        02000800 00000000 00000040 03000400 03000000 027f0000"""));
        assertThat(build(
                        Optionals.TYPE, XCDR1, sample -> sample.offset((byte) 9).real(2)))
                .isEqualTo(hex("""
                        00014000 09000000 01000800 00000000 00000040 02000000 00000000 04000000 05000000
                        017f0800 70110100 00000000 00000000 00000000 00000000"""));
    }

    @Test
    void aMutableUnionsDiscriminatorIsMemberZero() {
        assertThat(build(Loose.TYPE, XCDR2, union -> union.number(5)))
                .isEqualTo(hex("000b0000 14000000 00000080 61000000 01000030 05000000 00000000"));
    }

    @Test
    void wideStringsAreUtf16InXcdr2AndFourBytesAUnitInXcdr1() {
        assertThat(build(constructs.Base.TYPE, XCDR2, sample -> sample.label("a漢")))
                .isEqualTo(hex("00094000 0c000000 00000000 04000000 6100226f"));
        assertThat(build(constructs.Base.TYPE, XCDR1, sample -> sample.label("a漢")))
                .isEqualTo(hex("00014000 00000000 02000000 61000000 226f0000"));
        assertThat(view(constructs.Base.TYPE, hex("00010000 00000000 01000000 00f60100"))
                        .label())
                .isEqualTo("\uD83D\uDE00");
    }

    @Test
    void onlyTypesThatAllPeersLayOutAlikePreferXcdr1() {
        assertThat(Imu.TYPE.representations()).containsExactly(XCDR1, XCDR2);
        assertThat(Optionals.TYPE.representations()).containsExactly(XCDR2, XCDR1);
        assertThat(vendors.Caption.TYPE.representations()).containsExactly(XCDR2, XCDR1);
        assertThat(Imu.TYPE.name()).isEqualTo("sensor_msgs::msg::dds_::Imu_");
    }

    @ParameterizedTest
    @CsvSource({
        "no header, 0001",
        "more padding than body, 00010003 0000",
        "another extensibility, 00030000 00000000 00000000 01000000 00000000",
        "an unknown representation, 00040000 00000000 00000000 01000000 00000000",
        "a string past the end, 00010000 00000000 00000000 05000000 61616100",
        "a string of 4 GiB, 00010000 00000000 00000000 ffffffff 61616100",
        "no terminator, 00010000 00000000 00000000 04000000 61616161"
    })
    void malformedSamplesAreRefused(String flaw, String payload) {
        assertThat(isValid(Header.TYPE, hex(payload))).as(flaw).isFalse();
    }

    @Test
    void boundsLiteralsAndCountsAreChecked() {
        byte[] twelveLetters = build(keys.Hashed.TYPE, XCDR1, sample -> sample.name("twelve chars"));
        assertThat(isValid(keys.Fits.TYPE, twelveLetters)).isFalse();
        assertThat(isValid(Choice.TYPE, hex("00010000 03000000 01000000 00000000")))
                .isFalse();
        assertThat(isValid(Open.TYPE, hex("00010000 c8000000 01000000 07000000")))
                .isTrue();
        assertThat(isValid(Open.TYPE, hex("00010000 c8000000 01000040 07000000")))
                .isFalse();
    }
}
