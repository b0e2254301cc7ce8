package dev.gyre.internal.transport;

/** Another socket has the unicast port. */
public final class PortInUseException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public PortInUseException(UdpAddress address) {
        super("UDP port " + address + " is in use");
    }
}
