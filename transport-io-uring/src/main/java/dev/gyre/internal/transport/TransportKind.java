package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Linux;
import java.io.UncheckedIOException;
import java.util.Optional;

/** The ways to move datagrams. */
public enum TransportKind {
    IO_URING("io-uring"),
    SOCKET("socket"),
    NIO("nio");

    private final String label;

    TransportKind(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Why this kind does not work here, and what to do about it. The host is probed once. */
    public Optional<String> unavailableReason() {
        return switch (this) {
            case IO_URING -> UringProbe.REASON;
            case SOCKET -> SocketProbe.REASON;
            case NIO -> Optional.empty();
        };
    }

    /**
     * Binds the sockets. A failure leaves nothing open.
     *
     * @throws PortInUseException if the unicast port is taken
     * @throws UncheckedIOException for any other failure
     */
    public Transport open(TransportConfig config) {
        Optional<String> reason = unavailableReason();
        if (reason.isPresent()) {
            throw Errno.failure("open a transport", reason.get());
        }
        return Lifetime.build("transport", lifetime -> switch (this) {
            case IO_URING -> NativeTransport.overUring(config, lifetime);
            case SOCKET -> NativeTransport.overSockets(config, lifetime);
            case NIO -> new NioTransport(config, lifetime);
        });
    }

    private String unavailable(String cause, TransportKind alternative) {
        return "the " + label + " transport is unavailable: " + cause + "; the " + alternative.label
                + " transport works without that";
    }

    private static final class SocketProbe {
        static final Optional<String> REASON = Linux.unavailableReason().map(cause -> SOCKET.unavailable(cause, NIO));
    }

    private static final class UringProbe {
        static final Optional<String> REASON = Linux.unavailableReason()
                .map(cause -> IO_URING.unavailable(cause, NIO))
                .or(() -> UringReceiver.probe().map(cause -> IO_URING.unavailable(cause, SOCKET)));
    }
}
