package dev.gyre.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The receiver's rules, on bytes laid out from the specification and not by Gyre's own writer. */
class MessageParserTest {
    private static final String HEADER = "52545053 0205 0000 0102030405060708090a0b0c";
    private static final String IDS = "00000107 00000202";
    private static final String HEARTBEAT = "0700001c" + IDS + "00000000 00000001 00000000 00000002 00000003";
    private static final String HEARTBEAT_LINE = "202>107 HEARTBEAT 1..2 #3";
    private static final String SN_1 = "00000000 00000001";
    private static final String DATA = "15040018 0000 0010" + IDS + SN_1 + "00010000";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            little-endian HEARTBEAT | 07031c00 IDS 01000000 02000000 01000000 ffffffff feffffff | HEARTBEAT 4294967298..8589934591 #-2 final
            empty history           | 0700001c IDS 00000000 00000005 00000000 00000004 00000001 | HEARTBEAT 5..4 #1
            longer than it need be  | 07000020 IDS 00000000 00000001 00000000 00000000 00000001 deadbeef | HEARTBEAT 1..0 #1
            unknown flags           | 07f8001c IDS 00000000 00000001 00000000 00000000 00000001 | HEARTBEAT 1..0 #1
            ACKNACK                 | 06020020 IDS 00000000 00000005 00000021 a0000001 80000000 00000007 | ACKNACK 5[5, 7, 36, 37] #7 final
            bits past the length    | 06011c00 IDS 00000000 05000000 02000000 ffffff7f 07000000 | ACKNACK 5[6] #7
            greeting with base 0    | 06000018 IDS 00000000 00000000 00000000 00000001 | ACKNACK 1[] #1
            GAP                     | 08000020 IDS 00000000 00000002 00000000 00000005 00000003 60000000 | GAP 2 5[6, 7]
            NACK_FRAG               | 12000020 IDS 00000000 00000009 00000002 00000002 c0000000 00000004 | NACK_FRAG 9 2[2, 3] #4
            HEARTBEAT_FRAG          | 13000018 IDS 00000000 00000009 00000020 00000004 | HEARTBEAT_FRAG 9 to 32 #4
            RING_NOTICE             | 8000001c IDS 0807060504030201 00000003 00000002 00000100 | RING_NOTICE from the writer: 3 102030405060708 2 256
            little-endian notice    | 80031c00 IDS 0807060504030201 03000000 02000000 00010000 | RING_NOTICE from the reader: 3 102030405060708 2 256
            DATA to the end         | 15040000 0000 0010 IDS SN1 00010000 0a0b0c | DATA 1 <000100000a0b0c>
            fields of a later RTPS  | 1504001c ffff 0014 IDS SN1 deadbeef 00010000 | DATA 1 <00010000>
            serialized key          | 150a0024 0000 0010 IDS SN1 00710004 00000003 00010000 00000000 | KEY 1 <00000000> status 3
            key hash alone          | 15033400 0000 1000 IDS 00000000 01000000 70001000 0000000000000001 0000000000000002 71000400 00000001 01000000 | NONE 1 <> status 1 key 1:2
            padding and private ids | 1506002c 0000 0010 IDS SN1 00000004 00000000 c0010004 00000000 0001ffff 00010000 | DATA 1 <00010000>
            mandatory parameter     | 15060020 0000 0010 IDS SN1 40010000 00010000 00010000 | DATA 1 <00010000> not understood
            non-standard payload    | 15140018 0000 0010 IDS SN1 00010000 | DATA 1 <00010000> not understood
            padded last fragment    | 16000028 0000 001c IDS SN1 00000002 0002 0004 0000000a 01020304 05060000 | DATA 1 <010203040506> fragments 2+2 of 10/4
            fragments of a key      | 16040024 0000 001c IDS SN1 00000001 0001 0003 00000009 01020300 | KEY 1 <010203> fragments 1+1 of 9/3
            """)
    void readsEveryLegalForm(String form, String submessage, String expected) {
        assertThat(parse(submessage)).as(form).containsExactly("202>107 " + expected);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            length past the end        | 07001000 IDS
            short HEARTBEAT            | 07000018 IDS 00000000 00000001 00000000 00000002
            first of zero              | 0700001c IDS 00000000 00000000 00000000 00000002 00000003
            last far below first       | 0700001c IDS 00000000 00000005 00000000 00000003 00000003
            numbers that overflow      | 0700001c IDS 00000000 00000005 7fffffff ffffffff 00000003
            257 bits                   | 0600003c IDS SN1 00000101 000000000000000000000000000000000000000000000000000000000000000000000000 00000001
            no room for the bitmap     | 06000018 IDS SN1 00000040 00000001
            no count                   | 06000014 IDS SN1 00000000
            bits from base 0           | 0600001c IDS 00000000 00000000 00000001 80000000 00000001
            GAP from zero              | 0800001c IDS 00000000 00000000 SN1 00000000
            fragment number zero       | 1200001c IDS SN1 00000000 00000000 00000004
            no last fragment           | 13000018 IDS SN1 00000000 00000004
            unknown sequence number    | 15040018 0000 0010 IDS ffffffff 00000000 00010000
            data and key               | 150c0018 0000 0010 IDS SN1 00010000
            inline QoS inside the ids  | 15040018 0000 0008 IDS SN1 00010000
            inline QoS past the end    | 15040018 0000 0100 IDS SN1 00010000
            no sentinel                | 1506001c 0000 0010 IDS SN1 00020004 00000000
            parameter past the end     | 1506001c 0000 0010 IDS SN1 00020040 00010000
            short key hash             | 15020020 0000 0010 IDS SN1 00700004 00000000 00010000
            fragments from zero        | 16000024 0000 001c IDS SN1 00000000 0001 0004 0000000a 01020304
            fragments past the sample  | 16000024 0000 001c IDS SN1 00000004 0001 0004 0000000a 01020304
            fragments of no size       | 16000024 0000 001c IDS SN1 00000001 0001 0000 0000000a 01020304
            fragment above sample size | 16000024 0000 001c IDS SN1 00000001 0001 0008 00000004 01020304
            more than the fragments    | 16000028 0000 001c IDS SN1 00000001 0001 0004 0000000a 01020304 05060708
            less than a fragment       | 16000024 0000 001c IDS SN1 00000001 0001 0008 0000000a 01020304
            INFO_TS with no time       | 09000000
            short INFO_DST             | 0e000008 0000000000000000
            short INFO_SRC             | 0c000008 00000000 02050000
            too few reply locators     | 0f000008 ffffffff 00000000
            no multicast reply list    | 0f020004 00000000
            no multicast reply address | 0d020008 0a000001 00001000
            """)
    void anInvalidSubmessageEndsTheMessage(String fault, String submessage) {
        assertThat(parse(HEARTBEAT + submessage + HEARTBEAT)).as(fault).containsExactly(HEARTBEAT_LINE, "malformed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "01000000",
                "01000004 ffffffff",
                "09020000",
                "7f000004 ffffffff",
                "80010400 ffffffff",
                "00000004 00000000"
            })
    void paddingAndUnknownSubmessagesAreSkipped(String skipped) {
        assertThat(parse(skipped + HEARTBEAT)).containsExactly(HEARTBEAT_LINE);
    }

    @Test
    void theIdOfARingNoticeMeansNothingFromAnotherVendor() {
        String notice = "8000001c" + IDS + "0807060504030201 00000003 00000002 00000100";
        String fromCyclone = "0c000014 00000000 0201 0110 a1a2a3a4a5a6a7a8 00000000";
        assertThat(Transcript.of(Transcript.hex(HEADER.replace("0205 0000", "0205 010f") + notice + HEARTBEAT)))
                .containsExactly(HEARTBEAT_LINE);
        assertThat(parse(notice + fromCyclone + notice + HEARTBEAT))
                .containsExactly("202>107 RING_NOTICE from the writer: 3 102030405060708 2 256", HEARTBEAT_LINE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "52545053 0205 0000 0102",
                "52545058 0205 0000 0102030405060708090a0b0c",
                "52545053 0300 0000 0102030405060708090a0b0c"
            })
    void onlyRtps2IsRead(String header) {
        assertThat(Transcript.of(Transcript.hex(header))).containsExactly("malformed");
    }

    @Test
    void aLaterMinorVersionIsReadAndAPartialSubmessageHeaderIsNot() {
        assertThat(Transcript.of(Transcript.hex(HEADER.replace("0205", "0209") + HEARTBEAT + "0700")))
                .containsExactly(HEARTBEAT_LINE, "malformed");
    }

    @Test
    void aTimestampHoldsUntilItIsWithdrawnOrTheSourceChanges() {
        String timestamp = "09000008 00000002 80000000";
        String source = "0c000014 00000000 0201 0110 a1a2a3a4a5a6a7a8 00000000";
        String line = "202>107 DATA 1 <00010000>";
        assertThat(parse(timestamp + DATA + DATA + "09020000" + DATA + timestamp + source + DATA
                        + "09000008 ffffffffffffffff" + DATA))
                .containsExactly(
                        line + " at 2500000000",
                        line + " at 2500000000",
                        line,
                        line + " vendor 110 of a1a2a3a4a5a6a7a8",
                        line + " vendor 110 of a1a2a3a4a5a6a7a8");
    }

    @Test
    void whatIsForAnotherParticipantIsNotHandedOver() {
        String toOther = "0e00000c 1112131415161718 191a1bff";
        assertThat(parse(toOther + DATA + "0e00000c 1112131415161718 191a1b1c" + HEARTBEAT + toOther + DATA
                        + "0e00000c 0000000000000000 00000000" + HEARTBEAT))
                .containsExactly(HEARTBEAT_LINE, HEARTBEAT_LINE);
    }

    @Test
    void repliesGoToTheFirstUsableLocator() {
        String ipv6 = "00000002 00001000 ff000000000000000000000000000001";
        String ipv4 = "00000001 00001001 0000000000000000000000000a000007";
        assertThat(parse("0f020038 00000002" + ipv6 + ipv4 + "00000000" + HEARTBEAT + "0d010800 0800000a 02100000"
                        + HEARTBEAT))
                .containsExactly(HEARTBEAT_LINE + " reply a000007:4097", HEARTBEAT_LINE + " reply a000008:4098");
    }

    @Test
    void noCorruptionMakesItThrowOrReadOutside() {
        byte[] original = Transcript.hex((HEADER + "09000008 00000002 80000000" + DATA + HEARTBEAT
                        + "16020034 0000 001c IDS SN1 00000002 0002 0004 0000000a 00710004 00000000 00010000 01020304 05060000"
                        + "06020020 IDS 00000000 00000005 00000021 a0000001 80000000 00000007")
                .replace("IDS", IDS)
                .replace("SN1", SN_1));
        assertThat(Transcript.of(original)).hasSize(4).doesNotContain("malformed");

        var random = new Random(1);
        int malformed = 0;
        for (int i = 0; i < 10_000; i++) {
            byte[] message = Arrays.copyOf(original, original.length - random.nextInt(2) * random.nextInt(100));
            for (int changes = random.nextInt(4); changes >= 0; changes--) {
                message[random.nextInt(message.length)] = (byte) (random.nextInt(256) >> random.nextInt(8));
            }
            malformed += Transcript.of(message).contains("malformed") ? 1 : 0;
        }
        assertThat(malformed).isBetween(5_000, 9_500);
    }

    private static List<String> parse(String submessages) {
        return Transcript.of(
                Transcript.hex(HEADER + submessages.replace("IDS", IDS).replace("SN1", SN_1)));
    }
}
