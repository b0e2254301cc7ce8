package dev.gyre.internal.bench.rivals;

import dev.gyre.internal.transport.DatagramBatch;
import dev.gyre.internal.transport.DatagramHandler;
import dev.gyre.internal.transport.Transport;
import dev.gyre.internal.transport.TransportConfig;
import dev.gyre.internal.transport.TransportKind;
import dev.gyre.internal.transport.UdpAddress;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.agrona.concurrent.UnsafeBuffer;

/**
 * The system calls of Gyre's default mode and nothing else: no RTPS, no history and no generated code. It sleeps in
 * {@code epoll}, receives with the kernel's stamp, and stores and loads an {@code Imu} by hand.
 */
final class TransportLink implements Link {
    private static final long MAX_WAIT_NS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final int SOCKET_BUFFER_LENGTH = 1 << 20;

    private final UnsafeBuffer sample = new UnsafeBuffer(ByteBuffer.allocateDirect(ImuValues.LENGTH));
    private final DatagramBatch batch = new DatagramBatch();
    private final Transport transport;
    private final DatagramHandler handler;

    TransportLink(End end, IntConsumer receiver) {
        transport = TransportKind.SOCKET.open(
                new TransportConfig(address(end == End.MEASURER), null, SOCKET_BUFFER_LENGTH, true));
        var _ = transport.openStandby().orElseThrow();
        handler = (buffer, offset, _, _) -> receiver.accept(AgronaLink.load(buffer, offset));
        batch.begin(address(end != End.MEASURER));
        batch.addPart(sample.addressOffset(), ImuValues.LENGTH);
    }

    @Override
    public void prepare(Workload workload) {
        if (workload.isStream() || workload.size() != ImuValues.LENGTH) {
            throw new IllegalArgumentException("The bare transport carries only round trips of Imu samples");
        }
    }

    @Override
    public boolean isConnected() {
        return true;
    }

    @Override
    public boolean send(int number) {
        AgronaLink.store(sample, 0, number);
        return transport.sender().send(batch) == 1;
    }

    @Override
    public int poll() {
        transport.await(MAX_WAIT_NS);
        return transport.poll(handler, 1);
    }

    @Override
    public void close() {
        transport.close();
    }

    private static UdpAddress address(boolean ofMeasurer) {
        return new UdpAddress(InetAddress.ofLiteral("127.0.0.1"), ofMeasurer ? 20_001 : 20_002);
    }
}
