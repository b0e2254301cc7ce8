package dev.gyre.internal.codec;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import org.agrona.concurrent.UnsafeBuffer;

/** What the parser makes of a message, as a line for each submessage, and "malformed" where it stops. */
final class Transcript {
    static final long OWN_HIGH = 0x1112_1314_1516_1718L;
    static final long OWN_LOW = 0x191a_1b1c_0000_01c1L;

    private Transcript() {}

    static byte[] hex(String text) {
        return HexFormat.of().parseHex(text.replaceAll("\\s", ""));
    }

    static List<String> of(byte[] message) {
        List<String> lines = new ArrayList<>();
        var parser = new MessageParser(
                OWN_HIGH,
                OWN_LOW,
                (receiver, submessage) -> lines.add("%x>%x %s"
                        .formatted(submessage.writerId(), submessage.readerId(), describe(receiver, submessage))));

        // An offset shows any use of absolute positions, and the tight capacity any read past the end.
        var buffer = new UnsafeBuffer(new byte[3 + message.length]);
        buffer.putBytes(3, message);
        if (!parser.parse(buffer, 3, message.length)) {
            lines.add("malformed");
        }
        return lines;
    }

    private static String describe(Receiver receiver, EntitySubmessage submessage) {
        return switch (submessage) {
            case Data data -> describe(receiver, data);
            case Heartbeat h ->
                "HEARTBEAT %d..%d #%d%s%s"
                        .formatted(h.firstSn(), h.lastSn(), h.count(), h.isFinal() ? " final" : "", reply(receiver));
            case HeartbeatFrag h ->
                "HEARTBEAT_FRAG %d to %d #%d".formatted(h.writerSn(), h.lastFragmentNum(), h.count());
            case RingNotice n ->
                "RING_NOTICE from the %s: %d %x %d %d"
                        .formatted(n.isFromReader() ? "reader" : "writer", n.path(), n.token(), n.line(), n.capacity());
            case Gap gap -> "GAP %d %s".formatted(gap.gapStart(), describe(gap.gapList()));
            case AckNack a ->
                "ACKNACK %s #%d%s".formatted(describe(a.readerSnState()), a.count(), a.isFinal() ? " final" : "");
            case NackFrag n ->
                "NACK_FRAG %d %s #%d".formatted(n.writerSn(), describe(n.fragmentNumberState()), n.count());
        };
    }

    private static String describe(Receiver receiver, Data data) {
        byte[] payload = new byte[data.payloadLength()];
        data.buffer().getBytes(data.payloadOffset(), payload);
        InlineQos qos = data.inlineQos();
        return "%s %d <%s>"
                        .formatted(
                                data.payloadKind(),
                                data.writerSn(),
                                HexFormat.of().formatHex(payload))
                + (data.isFragment()
                        ? " fragments %d+%d of %d/%d"
                                .formatted(
                                        data.fragmentStartingNum(),
                                        data.fragmentsInSubmessage(),
                                        data.sampleSize(),
                                        data.fragmentSize())
                        : "")
                + (receiver.timestampNs() == RtpsTime.NONE ? "" : " at " + receiver.timestampNs())
                + (qos.statusInfo() == 0 ? "" : " status " + qos.statusInfo())
                + (qos.hasKeyHash() ? " key %x:%x".formatted(qos.keyHashHigh(), qos.keyHashLow()) : "")
                + (receiver.sourceVendorId() == 0
                        ? ""
                        : " vendor %x of %x".formatted(receiver.sourceVendorId(), receiver.sourceHigh()))
                + (data.isUnderstood() ? "" : " not understood");
    }

    private static String reply(Receiver receiver) {
        return receiver.replyPort() == 0 ? "" : " reply %x:%d".formatted(receiver.replyAddress(), receiver.replyPort());
    }

    private static String describe(NumberSet set) {
        return set.base() + ""
                + LongStream.range(set.base(), set.base() + 300)
                        .filter(set::contains)
                        .boxed()
                        .toList();
    }
}
