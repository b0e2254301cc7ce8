package dev.gyre;

/** How datagrams reach the kernel. Asking for one that this host lacks is an error. */
public enum UdpTransport {
    /** The best that is available for the duty cycle, by the rule in {@code docs/configuration.md}. */
    AUTO,

    IO_URING,

    /** Linux's plain socket calls. */
    SOCKET,

    /** {@link java.nio.channels.DatagramChannel}, which every system has. */
    NIO
}
