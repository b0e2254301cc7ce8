package dev.gyre.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MessageWriterTest {
    private static final long SN = 0x0000_0001_8000_0002L;

    static Stream<ByteOrder> orders() {
        return Stream.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN);
    }

    @Test
    void writesTheSpecificationsLayout() {
        assertThat(write(ByteOrder.LITTLE_ENDIAN, out -> {
                    out.infoTimestamp(2_500_000_000L);
                    out.data(0x107, 0x202, SN, PayloadKind.DATA, 0, 4);
                    out.zeros(4);
                    out.ackNack(0x107, 0x202, new NumberSet().reset(5).add(5).add(7), 9, true);
                    out.ringNotice(0x107, 0x202, true, 1, 0x0102_0304_0506_0708L, 2, 256);
                }))
                .isEqualTo(Transcript.hex("""
                        52545053 0205 0000 0102030405060708 090a0b0c
                        09010800 02000000 00000080
                        15051800 0000 1000 00000107 00000202 01000000 02000080 00000000
                        06031c00 00000107 00000202 00000000 05000000 03000000 000000a0 09000000
                        80031c00 00000107 00000202 0807060504030201 01000000 02000000 00010000"""));
    }

    @ParameterizedTest
    @MethodSource("orders")
    void everySubmessageIsReadBackInEitherOrder(ByteOrder order) {
        var set = new NumberSet().reset(300).add(300).add(332).add(555);
        byte[] message = write(order, out -> {
            out.infoSource(1, 2L << 32);
            out.infoDestination(Transcript.OWN_HIGH, Transcript.OWN_LOW);
            out.pad(4);
            out.infoTimestamp(1_700_000_000_123_456_789L);
            out.data(
                    1, 2, SN, PayloadKind.KEY, MessageWriter.INSTANCE_STATUS_LENGTH + MessageWriter.SENTINEL_LENGTH, 4);
            out.instanceStatus(0xa, 0xb, InlineQos.DISPOSED);
            out.sentinel();
            out.zeros(4);
            out.infoTimestamp(RtpsTime.NONE);
            out.dataFrag(1, 2, SN, PayloadKind.DATA, 0, 4);
            out.fragments(70_000, 2, 2, 1 << 20);
            out.zeros(4);
            out.infoReply(0x0a00_0001, 7411);
            out.heartbeat(1, 2, 3, SN, -5, false);
            out.infoReplyIp4(0x0a00_0002, 7413);
            out.heartbeat(1, 2, 1, 0, 6, true);
            out.heartbeatFrag(1, 2, SN, 70_000, 7);
            out.gap(1, 2, 3, set);
            out.ackNack(1, 2, set, 8, false);
            out.nackFrag(1, 2, SN, set, 9);
            out.ringNotice(1, 2, false, 3, 0x8102_0304_0506_0708L, -2, 4096);
            out.ringNotice(1, 2, true, 1, 5, 0, 0);
        });

        assertThat(Transcript.of(message))
                .containsExactly(
                        "2>1 KEY 6442450946 <00000000> at 1700000000123456789 status 1 key a:b",
                        "2>1 DATA 6442450946 <00000000> fragments 70000+2 of 1048576/2",
                        "2>1 HEARTBEAT 3..6442450946 #-5 reply a000001:7411",
                        "2>1 HEARTBEAT 1..0 #6 final reply a000002:7413",
                        "2>1 HEARTBEAT_FRAG 6442450946 to 70000 #7",
                        "2>1 GAP 3 300[300, 332, 555]",
                        "2>1 ACKNACK 300[300, 332, 555] #8",
                        "2>1 NACK_FRAG 6442450946 300[300, 332, 555] #9",
                        "2>1 RING_NOTICE from the writer: 3 8102030405060708 -2 4096",
                        "2>1 RING_NOTICE from the reader: 1 5 0 0");
    }

    private static byte[] write(ByteOrder order, Consumer<MessageWriter> submessages) {
        byte[] bytes = new byte[1024];
        Arrays.fill(bytes, (byte) 0xee);
        var out = new MessageWriter(new UnsafeBuffer(bytes), order);
        out.header(0x0102_0304_0506_0708L, 0x090a_0b0c_0000_01c1L);
        submessages.accept(out);
        return Arrays.copyOf(bytes, out.position());
    }
}
