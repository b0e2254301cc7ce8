package dev.gyre.ros2.replay;

import dev.gyre.Guid;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.codec.NumberSet;
import dev.gyre.internal.codec.PayloadKind;
import dev.gyre.internal.codec.Pid;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * Plays a recorded process to Gyre over loopback, and keeps what Gyre sends back. It is reliable by brute force: each
 * round repeats all that is due.
 */
final class Replayer implements AutoCloseable {
    private static final int ROUND_MS = 30;
    private static final int MAX_DATAGRAM = 65_536;
    private static final int FRAGMENT_SIZE = 32_000;
    private static final int VENDOR_OFFSET = 6;
    private static final int LOCATOR_LENGTH = 24;
    private static final int PUBLICATIONS_READER = 0x000003c7;
    private static final int SUBSCRIPTIONS_READER = 0x000004c7;

    private static final Set<Integer> WHEREABOUTS = Set.of(
            Pid.DOMAIN_ID,
            Pid.UNICAST_LOCATOR,
            Pid.MULTICAST_LOCATOR,
            Pid.DEFAULT_UNICAST_LOCATOR,
            Pid.DEFAULT_MULTICAST_LOCATOR,
            Pid.METATRAFFIC_UNICAST_LOCATOR,
            Pid.METATRAFFIC_MULTICAST_LOCATOR);

    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final Script script;
    private final Guid self;
    private final InetSocketAddress gyreAddress;
    private final Thread thread = new Thread(this::run, "replayer");

    private volatile boolean sendsSamples;
    private volatile boolean isClosed;
    private int round;

    Replayer(Script script, InetSocketAddress gyreAddress) throws IOException {
        this.script = script;
        this.self = script.replayed();
        this.gyreAddress = gyreAddress;
        socket.setReceiveBufferSize(1 << 22);
        socket.setSoTimeout(ROUND_MS);
        thread.start();
    }

    /** Until now it only takes part in discovery. */
    void startSamples() {
        sendsSamples = true;
    }

    @Override
    public void close() throws InterruptedException {
        isClosed = true;
        thread.join();
        socket.close();
    }

    private void run() {
        while (!isClosed) {
            round++;
            announce();
            List<Change> due = sendsSamples ? script.due() : List.of();
            endpoints(true)
                    .forEach(writer -> offer(
                            writer.guid(),
                            due.stream()
                                    .filter(change -> change.writer().equals(writer.guid()))
                                    .toList()));
            acknowledge();
            listen();
        }
    }

    private List<Announced> endpoints(boolean writers) {
        return script.recording().traffic().endpointsOf(self).stream()
                .filter(endpoint -> endpoint.isWriter() == writers)
                .toList();
    }

    private void announce() {
        Change participant = script.recording()
                .traffic()
                .changesOf(self.withEntityId(Traffic.PARTICIPANTS))
                .getFirst();
        sendWhole(movedHere(participant, 1, Pid.METATRAFFIC_UNICAST_LOCATOR, Pid.DEFAULT_UNICAST_LOCATOR));
        for (boolean writers : List.of(true, false)) {
            List<Change> announcements = new ArrayList<>();
            endpoints(writers).forEach(each -> announcements.add(movedHere(each.change(), announcements.size() + 1)));
            offer(self.withEntityId(writers ? Traffic.PUBLICATIONS : Traffic.SUBSCRIPTIONS), announcements);
        }
    }

    /** The announcement, with this socket in place of the recorded ones. */
    private Change movedHere(Change announcement, long number, int... locators) {
        byte[] payload = new byte[MAX_DATAGRAM];
        ByteBuffer out = Change.littleEndian(payload).put(announcement.payload(), 0, Change.ENCAPSULATION);
        for (int id : locators) {
            out.putChar((char) id).putChar((char) LOCATOR_LENGTH).putInt(1).putInt(socket.getLocalPort());
            out.put(new byte[12]).put(socket.getLocalAddress().getAddress());
        }
        Change.split(announcement.payload(), Change.ENCAPSULATION).stream()
                .filter(parameter -> !WHEREABOUTS.contains((int) parameter.getChar(0)))
                .forEach(out::put);
        return new Change(announcement.writer(), number, new byte[0], Arrays.copyOf(payload, out.position()));
    }

    private void offer(Guid writer, List<Change> changes) {
        long first = changes.isEmpty() ? 1 : changes.getFirst().number();
        long last = changes.isEmpty() ? 0 : changes.getLast().number();
        changes.forEach(change -> {
            if (change.payload().length > FRAGMENT_SIZE) {
                sendFragments(change);
            } else {
                sendWhole(change);
            }
        });
        send(out -> out.heartbeat(0, writer.entityId(), first, last, round, true));
    }

    private void sendWhole(Change change) {
        int inline = change.inlineQos().length;
        int length = change.payload().length;
        send(out -> {
            out.data(0, change.writer().entityId(), change.number(), PayloadKind.DATA, inline, length);
            out.bytes(new UnsafeBuffer(change.inlineQos()), 0, inline);
            out.bytes(new UnsafeBuffer(change.payload()), 0, length);
        });
    }

    private void sendFragments(Change change) {
        int size = change.payload().length;
        for (int offset = 0; offset < size; offset += FRAGMENT_SIZE) {
            int start = offset;
            int length = Math.min(FRAGMENT_SIZE, size - start);
            send(out -> {
                out.dataFrag(0, change.writer().entityId(), change.number(), PayloadKind.DATA, 0, length);
                out.fragments(start / FRAGMENT_SIZE + 1, 1, FRAGMENT_SIZE, size);
                out.bytes(new UnsafeBuffer(change.payload()), start, length);
            });
        }
    }

    private void acknowledge() {
        acknowledge(PUBLICATIONS_READER, script.gyre().withEntityId(Traffic.PUBLICATIONS));
        acknowledge(SUBSCRIPTIONS_READER, script.gyre().withEntityId(Traffic.SUBSCRIPTIONS));
        for (Announced writer : script.live().endpointsOf(script.gyre())) {
            endpoints(false).stream()
                    .filter(reader -> writer.isWriter() && reader.topic().equals(writer.topic()) && reader.isReliable())
                    .forEach(reader -> acknowledge(reader.guid().entityId(), writer.guid()));
        }
    }

    private void acknowledge(int reader, Guid writer) {
        long last = script.live().lastNumber(writer);
        long[] missing = LongStream.rangeClosed(1, last)
                .filter(number -> !script.live().has(writer, number))
                .toArray();
        NumberSet set = new NumberSet().reset(missing.length == 0 ? last + 1 : missing[0]);
        LongStream.of(missing).forEach(set::add);
        send(out -> out.ackNack(reader, writer.entityId(), set, round, false));
    }

    private void send(Consumer<MessageWriter> submessages) {
        byte[] message = new byte[MAX_DATAGRAM];
        MessageWriter out = new MessageWriter(new UnsafeBuffer(message), ByteOrder.LITTLE_ENDIAN);
        out.header(self.high(), self.low());
        // A GUID begins with its vendor's id.
        ByteBuffer.wrap(message).putShort(VENDOR_OFFSET, (short) (self.high() >>> (Long.SIZE - Short.SIZE)));
        submessages.accept(out);
        try {
            socket.send(new DatagramPacket(message, out.position(), gyreAddress));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void listen() {
        long roundEndNs = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(ROUND_MS);
        DatagramPacket packet = new DatagramPacket(new byte[MAX_DATAGRAM], MAX_DATAGRAM);
        try {
            while (System.nanoTime() - roundEndNs < 0) {
                socket.receive(packet);
                script.live().add(Arrays.copyOf(packet.getData(), packet.getLength()), self);
            }
        } catch (SocketTimeoutException quiet) {
            // The round is over.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
