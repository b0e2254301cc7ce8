package dev.gyre.internal.ros2.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gyre.EndpointData;
import dev.gyre.Guid;
import dev.gyre.Qos;
import dev.gyre.internal.ros2.wire.UserData;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * What Gyre's clients and servers tell each other so that a call with no reply still ends. ROS has no such messages, so
 * they go only to endpoints whose user data asks for them. A payload is an encapsulation header, a 32-bit count of
 * bytes, and those bytes. Numbers are little-endian.
 *
 * <ul>
 *   <li>A <em>failure</em> takes the place of a reply. It holds the reason in UTF-8.
 *   <li>An <em>inquiry</em> is empty. It follows a client's requests, and asks which of them the server still has.
 *   <li>A <em>report</em> answers an inquiry, and follows the server's replies. Its frame's number is {@link
 *       Report#firstWaiting}, and it holds {@link Report#running} as 64-bit numbers.
 * </ul>
 */
final class ControlFrames {
    /**
     * The requests of one client that a server has yet to answer.
     *
     * @param firstWaiting the number from which requests have not reached the handler
     * @param running the requests that the handler has
     */
    record Report(long firstWaiting, Set<Long> running) {}

    private static final String KEY = "gyre";
    private static final String VERSION = "1";
    private static final byte[] ENCAPSULATION = {0, 1, 0, 0};
    private static final int HEADER_LENGTH = ENCAPSULATION.length + Integer.BYTES;
    private static final int MAX_REASON_CHARS = 1000;

    private ControlFrames() {}

    static Qos askFor(Qos qos) {
        return qos.userData(UserData.with(qos.userData(), KEY, VERSION));
    }

    static boolean areUnderstoodBy(EndpointData peer) {
        return UserData.find(peer.qos().userData(), KEY).filter(VERSION::equals).isPresent();
    }

    static Frame failure(Guid client, long number, String reason) {
        byte[] text =
                reason.substring(0, Math.min(reason.length(), MAX_REASON_CHARS)).getBytes(UTF_8);
        return new Frame(Frame.Kind.FAILURE, client, number, payload(text));
    }

    static Frame inquiry(Guid client) {
        return new Frame(Frame.Kind.INQUIRY, client, Dialect.NO_NUMBER, payload(new byte[0]));
    }

    static Frame report(Guid client, long firstWaiting, Collection<Long> running) {
        byte[] numbers = new byte[running.size() * Long.BYTES];
        running.forEach(ByteBuffer.wrap(numbers).order(ByteOrder.LITTLE_ENDIAN)::putLong);
        return new Frame(Frame.Kind.REPORT, client, firstWaiting, payload(numbers));
    }

    static String reasonOf(Frame failure) {
        return bodyOf(failure).map(text -> UTF_8.decode(text).toString()).orElse("no reason was given");
    }

    /** Empty if the frame is malformed. */
    static Optional<Report> reportOf(Frame report) {
        return bodyOf(report).map(body -> {
            Set<Long> running = new HashSet<>();
            while (body.remaining() >= Long.BYTES) {
                running.add(body.getLong());
            }
            return new Report(report.number(), running);
        });
    }

    private static byte[] payload(byte[] body) {
        return ByteBuffer.allocate(HEADER_LENGTH + body.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(ENCAPSULATION)
                .putInt(body.length)
                .put(body)
                .array();
    }

    private static Optional<ByteBuffer> bodyOf(Frame frame) {
        ByteBuffer payload = ByteBuffer.wrap(frame.payload()).order(ByteOrder.LITTLE_ENDIAN);
        int room = payload.capacity() - HEADER_LENGTH;
        int length = room < 0 ? -1 : payload.getInt(ENCAPSULATION.length);
        return length < 0 || length > room
                ? Optional.empty()
                : Optional.of(payload.position(HEADER_LENGTH).limit(HEADER_LENGTH + length));
    }
}
