package dev.gyre.internal.rtps.wire;

import dev.gyre.Guid;
import dev.gyre.internal.codec.MessageWriter;
import dev.gyre.internal.rtps.Route;
import dev.gyre.internal.transport.DatagramBatch;
import dev.gyre.internal.transport.DatagramSender;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Gathers RTPS messages from scratch space and from slots into a batch of datagrams, and sends it. */
final class Datagrams {
    /** About what a kernel charges a socket for a datagram besides its bytes. */
    private static final int KERNEL_OVERHEAD = 768;

    /** The headers of UDP, IPv4 and Ethernet. */
    private static final int WIRE_OVERHEAD = 42;

    private static final int SCRATCH_LENGTH = 2 * DatagramBatch.MAX_DATAGRAM_LENGTH;

    /** The parts of one datagram, which alternate between scratch space and slots. */
    private static final int MAX_PARTS = 33;

    private final UnsafeBuffer scratch = new UnsafeBuffer(ByteBuffer.allocateDirect(SCRATCH_LENGTH));
    private final MessageWriter message = new MessageWriter(scratch, ByteOrder.LITTLE_ENDIAN);
    private final DatagramBatch batch = new DatagramBatch();
    private final long[] partAddresses = new long[MAX_PARTS];
    private final int[] partLengths = new int[MAX_PARTS];

    /** For each datagram, the first push in it, from which a stream resumes if the socket has no room. */
    private final @Nullable Pusher[] pushers = new Pusher[DatagramBatch.MAX_DATAGRAMS];

    private final long[] pushedSns = new long[DatagramBatch.MAX_DATAGRAMS];
    private final long[] pushedSteps = new long[DatagramBatch.MAX_DATAGRAMS];
    private final Guid source;
    private final DatagramSender sender;

    private @Nullable Route openRoute;
    private int parts;
    private int partsLength;
    private int scratchPartStart;
    private long closedCost;
    private long closedWireBytes;
    private long refusedBytes;

    /** Once a datagram is refused, none may overtake it before its stream has gone back. */
    private boolean isSocketFull;

    Datagrams(Guid source, DatagramSender sender) {
        this.source = source;
        this.sender = sender;
    }

    /** Writes to the end of the open datagram. */
    MessageWriter message() {
        return message;
    }

    /** The bytes that the open datagram can still take on a route: none if it is for another. */
    @SuppressWarnings("ReferenceEquality") // A destination always passes the same route.
    int room(Route route) {
        return route == openRoute && parts + 3 <= MAX_PARTS ? route.maxDatagramLength() - openLength() : 0;
    }

    /** A running total of what the datagrams take up in their receivers' socket buffers. */
    long cost() {
        return closedCost + (openRoute == null ? 0 : KERNEL_OVERHEAD + openLength());
    }

    /** A running total of what they take up on a link. */
    long wireBytes() {
        return closedWireBytes + (openRoute == null ? 0 : WIRE_OVERHEAD + openLength());
    }

    /** The part of that for which a socket had no room. */
    long refusedBytes() {
        return refusedBytes;
    }

    @SuppressWarnings("ReferenceEquality") // A socket is one object.
    void open(Route route) {
        close();
        if (route.socket() != batch.socket()) {
            flush();
            batch.socket(route.socket());
        }
        int copies = route.addresses().size();
        if (batch.size() + copies > DatagramBatch.MAX_DATAGRAMS
                || batch.firstPart(batch.size()) + copies * MAX_PARTS > DatagramBatch.MAX_PARTS
                || message.position() + DatagramBatch.MAX_DATAGRAM_LENGTH > SCRATCH_LENGTH) {
            sendBatch();
        }
        openRoute = route;
        message.header(source.high(), source.low());
    }

    /** Appends bytes without copying them. They must stay until the flush. */
    void gather(long address, int length) {
        endScratchPart();
        addPart(address, length);
    }

    void notePush(Pusher pusher, long sequenceNumber, long step) {
        int datagram = batch.size();
        if (pushers[datagram] == null) {
            pushers[datagram] = pusher;
            pushedSns[datagram] = sequenceNumber;
            pushedSteps[datagram] = step;
        }
    }

    void flush() {
        try {
            sendBatch();
        } finally {
            isSocketFull = false;
        }
    }

    private void sendBatch() {
        close();
        int sent = batch.size();
        try {
            sent = sent == 0 || isSocketFull ? 0 : sender.send(batch);
            isSocketFull |= sent < batch.size();
        } finally {
            for (int i = 0; i < batch.size(); i++) {
                Pusher pusher = pushers[i];
                if (pusher != null && i >= sent) {
                    pusher.onUnsent(pushedSns[i], pushedSteps[i]);
                }
                pushers[i] = null;
                refusedBytes += i >= sent ? WIRE_OVERHEAD + batch.length(i) : 0;
            }
            batch.clear();
            message.rewind();
            scratchPartStart = 0;
        }
    }

    private void close() {
        Route route = openRoute;
        if (route == null) {
            return;
        }
        closedCost = cost();
        closedWireBytes = wireBytes();
        endScratchPart();
        for (int copy = 0; copy < route.addresses().size(); copy++) {
            batch.begin(route.addresses().get(copy));
            for (int part = 0; part < parts; part++) {
                batch.addPart(partAddresses[part], partLengths[part]);
            }
        }
        openRoute = null;
        parts = 0;
        partsLength = 0;
    }

    private int openLength() {
        return partsLength + message.position() - scratchPartStart;
    }

    private void endScratchPart() {
        if (message.position() > scratchPartStart) {
            addPart(scratch.addressOffset() + scratchPartStart, message.position() - scratchPartStart);
            scratchPartStart = message.position();
        }
    }

    private void addPart(long address, int length) {
        partAddresses[parts] = address;
        partLengths[parts++] = length;
        partsLength += length;
    }
}
