package dev.gyre.internal.transport;

import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * Datagrams to send in one call, each gathered from parts of native memory. The batch only points at that memory,
 * which must not change until the batch has been sent.
 */
public final class DatagramBatch {
    public static final int MAX_DATAGRAMS = 64;
    public static final int MAX_PARTS = 256;
    public static final int MAX_DATAGRAM_LENGTH = 65_507;

    private final UdpAddress[] destinations = new UdpAddress[MAX_DATAGRAMS];
    private final int[] lengths = new int[MAX_DATAGRAMS];
    private final int[] firstParts = new int[MAX_DATAGRAMS + 1];
    private final long[] partAddresses = new long[MAX_PARTS];
    private final int[] partLengths = new int[MAX_PARTS];
    private int size;
    private @Nullable SendSocket socket;

    /** Starts another datagram, to which the next parts belong. */
    public void begin(UdpAddress destination) {
        destinations[size] = destination;
        lengths[size] = 0;
        firstParts[size + 1] = firstParts[size];
        size++;
    }

    public void addPart(long address, int length) {
        int part = firstParts[size]++;
        partAddresses[part] = address;
        partLengths[part] = length;
        lengths[size - 1] += length;
    }

    /** Has the datagrams for other hosts leave by a socket, or with null by the transport's own. A clear keeps it. */
    public void socket(@Nullable SendSocket through) {
        socket = through;
    }

    public @Nullable SendSocket socket() {
        return socket;
    }

    public void clear() {
        size = 0;
    }

    /** The number of datagrams. */
    public int size() {
        return size;
    }

    public UdpAddress destination(int datagram) {
        return destinations[datagram];
    }

    public int length(int datagram) {
        return lengths[datagram];
    }

    /** A datagram's parts run from its first part up to the next datagram's; {@code size()} is a valid argument. */
    public int firstPart(int datagram) {
        return firstParts[datagram];
    }

    public long partAddress(int part) {
        return partAddresses[part];
    }

    public int partLength(int part) {
        return partLengths[part];
    }

    /** Where a datagram is in one piece: its only part, or else the scratch space, into which it is gathered. */
    long inOnePiece(int datagram, long scratch) {
        if (firstParts[datagram + 1] - firstParts[datagram] == 1) {
            return partAddresses[firstParts[datagram]];
        }
        gather(datagram, scratch);
        return scratch;
    }

    /** Copies a datagram's parts to native memory that has room for them. */
    void gather(int datagram, long address) {
        long next = address;
        for (int part = firstParts[datagram]; part < firstParts[datagram + 1]; part++) {
            UnsafeApi.copyMemory(partAddresses[part], next, partLengths[part]);
            next += partLengths[part];
        }
    }
}
