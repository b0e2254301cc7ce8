package dev.gyre.internal.net;

import dev.gyre.GyreException;
import dev.gyre.Multicast;
import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
import dev.gyre.internal.discovery.PortMapping;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.transport.PortInUseException;
import dev.gyre.internal.transport.Transport;
import dev.gyre.internal.transport.TransportConfig;
import dev.gyre.internal.transport.TransportKind;
import dev.gyre.internal.transport.UdpAddress;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** A participant's two transports, bound at the lowest free participant index. */
public record Sockets(UdpTransport kind, Transport data, Transport discovery, int index, boolean hasDataGroup)
        implements AutoCloseable {
    static final int DATA_BUFFER_LENGTH = 8 << 20;
    static final int SMALL_BUFFER_LENGTH = 2 << 20;

    private static final int DISCOVERY_BUFFER_LENGTH = 1 << 20;
    private static final AtomicBoolean HAS_WARNED_OF_BUFFER = new AtomicBoolean();

    /** Those that are secluded take the highest instead, where nobody looks. */
    static Sockets open(ParticipantOptions options, InetAddress host, boolean isSecluded) {
        UdpTransport kind = resolve(options.transport());
        var ports = new PortMapping(options.domain(), options.ipv6());
        for (int tried = 0; tried < ports.participantIndices(); tried++) {
            int index = isSecluded ? ports.participantIndices() - 1 - tried : tried;
            try {
                return bind(options.multicast(), kind, host, ports, index);
            } catch (PortInUseException e) {
                Log.debug("Participant index " + index + " is taken");
            } catch (UncheckedIOException e) {
                throw new GyreException(String.valueOf(e.getMessage()), e);
            }
        }
        throw new GyreException(
                "All %d participant indices of domain %d, on UDP ports %d to %d, are taken on this host: use another domain"
                        .formatted(
                                ports.participantIndices(),
                                options.domain(),
                                ports.discoveryPort(0),
                                ports.dataPort(ports.participantIndices() - 1)));
    }

    /** Throws {@link UncheckedIOException}, and then has joined nothing. */
    void join(int interfaceIndex) {
        discovery.join(interfaceIndex);
        try {
            if (hasDataGroup) {
                data.join(interfaceIndex);
            }
        } catch (UncheckedIOException e) {
            discovery.leave(interfaceIndex);
            throw e;
        }
    }

    void leave(int interfaceIndex) {
        discovery.leave(interfaceIndex);
        if (hasDataGroup) {
            data.leave(interfaceIndex);
        }
    }

    @Override
    public void close() {
        data.close();
        discovery.close();
    }

    /** Plain calls win on latency and throughput alike: see perf-results. */
    private static UdpTransport resolve(UdpTransport wanted) {
        if (wanted == UdpTransport.AUTO) {
            return TransportKind.SOCKET.unavailableReason().isEmpty() ? UdpTransport.SOCKET : UdpTransport.NIO;
        }
        Optional<String> reason = TransportKind.valueOf(wanted.name()).unavailableReason();
        if (reason.isPresent()) {
            throw new GyreException(reason.get());
        }
        return wanted;
    }

    private static Sockets bind(
            Multicast multicast, UdpTransport kind, InetAddress host, PortMapping ports, int index) {
        // Discovery gains nothing from a ring of its own.
        TransportKind dataKind = TransportKind.valueOf(kind.name());
        TransportKind discoveryKind = dataKind == TransportKind.NIO ? dataKind : TransportKind.SOCKET;
        boolean hasDataGroup = multicast == Multicast.ALL;
        Transport discovery = discoveryKind.open(new TransportConfig(
                new UdpAddress(host, ports.discoveryPort(index)),
                multicast == Multicast.NONE ? null : ports.discoveryGroup(),
                DISCOVERY_BUFFER_LENGTH,
                false));
        try {
            Transport data = dataKind.open(new TransportConfig(
                    new UdpAddress(host, ports.dataPort(index)),
                    hasDataGroup ? ports.dataGroup() : null,
                    DATA_BUFFER_LENGTH,
                    true));
            checkBuffer(data.receiveBufferLength());
            return new Sockets(kind, data, discovery, index, hasDataGroup);
        } catch (RuntimeException | Error e) {
            discovery.close();
            throw e;
        }
    }

    private static void checkBuffer(int receiveBufferLength) {
        if (receiveBufferLength < SMALL_BUFFER_LENGTH && !HAS_WARNED_OF_BUFFER.getAndSet(true)) {
            Log.warning(
                    "Sockets get only %d KiB to receive in, which slows or loses large samples: raise net.core.rmem_max to %d"
                            .formatted(receiveBufferLength >> 10, DATA_BUFFER_LENGTH));
        }
    }
}
