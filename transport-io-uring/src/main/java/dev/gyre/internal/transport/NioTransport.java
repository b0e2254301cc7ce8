package dev.gyre.internal.transport;

import static java.net.StandardSocketOptions.IP_MULTICAST_IF;
import static java.net.StandardSocketOptions.IP_MULTICAST_LOOP;
import static java.net.StandardSocketOptions.IP_MULTICAST_TTL;
import static java.net.StandardSocketOptions.SO_RCVBUF;
import static java.net.StandardSocketOptions.SO_REUSEADDR;
import static java.net.StandardSocketOptions.SO_SNDBUF;

import dev.gyre.internal.linux.Linux;
import dev.gyre.internal.transport.TransportConfig.Multicast;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.agrona.CloseHelper;

/** The JDK's channels and selector, which work on any operating system. */
final class NioTransport implements Transport {
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final boolean IS_WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

    private final Lifetime lifetime;
    private final DatagramChannel unicast;
    private final Selector selector;
    private final SocketPoller poller;
    private final DatagramSender sender;
    private final int receiveBufferLength;
    private final AtomicLong sendErrors = new AtomicLong();
    private final Consumer<SelectionKey> onReadable = this::onReadable;
    private boolean multicastIsReadable;

    NioTransport(TransportConfig config, Lifetime lifetime) {
        this.lifetime = lifetime;
        try {
            unicast = openChannel(config);
            bind(config.unicast());
            unicast.setOption(SO_SNDBUF, config.socketBufferLength());
            // On Linux the JDK halves the kernel's figure, to hide the overhead.
            receiveBufferLength = unicast.getOption(SO_RCVBUF) * (Linux.isHost() ? 2 : 1);
            DatagramChannel multicast = config.multicast() == null ? null : join(config, config.multicast());

            // Closed before the channels, whose ports stay bound while they are registered.
            selector = Selector.open();
            lifetime.atEnd(() -> CloseHelper.quietClose(selector));
            unicast.register(selector, SelectionKey.OP_READ);
            if (multicast != null) {
                multicast.register(selector, SelectionKey.OP_READ);
            }
            poller = new SocketPoller(new NioReader(unicast), multicast == null ? null : new NioReader(multicast));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot open a transport on " + config.unicast() + ": " + e.getMessage(), e);
        }
        sender = new NioSender(unicast, sendErrors);
    }

    @Override
    public int poll(DatagramHandler handler, int limit) {
        lifetime.enter();
        try {
            return poller.poll(handler, limit);
        } finally {
            lifetime.exit();
        }
    }

    @Override
    public void await(long timeoutNs) {
        lifetime.enter();
        try {
            multicastIsReadable = false;
            if (timeoutNs > 0) {
                selector.select(onReadable, Math.ceilDiv(timeoutNs, NANOS_PER_MILLI));
            } else {
                selector.selectNow(onReadable);
            }
            poller.onWaitEnded(multicastIsReadable);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot wait for datagrams: " + e.getMessage(), e);
        } finally {
            lifetime.exit();
        }
    }

    @Override
    public void wake() {
        selector.wakeup();
    }

    @Override
    public DatagramSender sender() {
        return sender;
    }

    @Override
    public DatagramSender newSender() {
        if (!unicast.isOpen()) {
            throw new IllegalStateException("the transport is closed");
        }
        return new NioSender(unicast, sendErrors);
    }

    @Override
    public int receiveBufferLength() {
        return receiveBufferLength;
    }

    @Override
    public long sendErrors() {
        return sendErrors.get();
    }

    @Override
    public long receiveDrops() {
        return 0;
    }

    @Override
    public void close() {
        wake();
        lifetime.close();
    }

    private void onReadable(SelectionKey key) {
        multicastIsReadable |= !key.channel().equals(unicast);
    }

    private DatagramChannel openChannel(TransportConfig config) throws IOException {
        DatagramChannel channel = DatagramChannel.open(StandardProtocolFamily.INET);
        lifetime.atEnd(() -> CloseHelper.quietClose(channel));
        channel.configureBlocking(false);
        return channel.setOption(SO_RCVBUF, config.socketBufferLength());
    }

    private void bind(UdpAddress address) throws IOException {
        try {
            unicast.bind(address.socketAddress());
        } catch (BindException e) {
            // The JDK throws the same for a foreign address and a privileged port. Only the text tells them apart,
            // and the C library may translate that, so anything else counts as a port in use.
            String message = String.valueOf(e.getMessage());
            if (message.contains("assign requested address") || message.contains("Permission denied")) {
                throw e;
            }
            throw new PortInUseException(address);
        }
    }

    private DatagramChannel join(TransportConfig config, Multicast multicast) throws IOException {
        NetworkInterface device = NetworkInterface.getByInetAddress(multicast.interfaceAddress());
        if (device == null) {
            throw new SocketException("no interface of this host has the address "
                    + multicast.interfaceAddress().getHostAddress());
        }
        unicast.setOption(IP_MULTICAST_IF, device)
                .setOption(IP_MULTICAST_TTL, 1)
                .setOption(IP_MULTICAST_LOOP, true);

        UdpAddress group = multicast.group();
        DatagramChannel channel = openChannel(config).setOption(SO_REUSEADDR, true);
        // Binding to the group keeps unicast out, but Windows does not allow it.
        channel.bind(IS_WINDOWS ? new InetSocketAddress(group.port()) : group.socketAddress());
        channel.join(group.host(), device);
        return channel;
    }
}
