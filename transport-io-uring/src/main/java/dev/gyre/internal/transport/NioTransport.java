package dev.gyre.internal.transport;

import static java.net.StandardSocketOptions.IP_MULTICAST_LOOP;
import static java.net.StandardSocketOptions.IP_MULTICAST_TTL;
import static java.net.StandardSocketOptions.IP_TOS;
import static java.net.StandardSocketOptions.SO_RCVBUF;
import static java.net.StandardSocketOptions.SO_REUSEADDR;
import static java.net.StandardSocketOptions.SO_SNDBUF;

import dev.gyre.internal.linux.Linux;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** The JDK's channels and selector, which work on any operating system. */
final class NioTransport implements Transport {
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final boolean IS_WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

    private final Lifetime lifetime;
    private final ProtocolFamily family;
    private final DatagramChannel unicast;
    private final @Nullable DatagramChannel multicast;
    private final @Nullable UdpAddress group;
    private final NioMulticast groups;
    private final @Nullable DatagramChannel local;
    private final Selector selector;
    private final SocketPoller poller;
    private final DatagramSender sender;
    private final int receiveBufferLength;
    private final AtomicLong sendErrors = new AtomicLong();
    private final Consumer<SelectionKey> onReadable = this::onReadable;
    private boolean multicastIsReadable;

    NioTransport(TransportConfig config, Lifetime lifetime) {
        this.lifetime = lifetime;
        family = config.unicast().isIpv6() ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET;
        try {
            unicast = openChannel(config);
            bind(config.unicast());
            unicast.setOption(SO_SNDBUF, config.socketBufferLength());
            // On Linux the JDK halves the kernel's figure, to hide the overhead.
            receiveBufferLength = unicast.getOption(SO_RCVBUF) * (Linux.isHost() ? 2 : 1);
            unicast.setOption(IP_MULTICAST_TTL, 1).setOption(IP_MULTICAST_LOOP, true);
            local = openLocal(config);
            group = config.group();
            groups = new NioMulticast(unicast);
            multicast = group == null ? null : listen(config, group);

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
        sender = newSender();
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
        var remote = new NioSender(unicast, groups, sendErrors);
        return local == null ? remote : new SplitSender(new NioSender(local, groups, sendErrors), remote);
    }

    @Override
    public SendSocket openSendSocket(int dscp) {
        DatagramChannel channel = null;
        try {
            channel = DatagramChannel.open(family);
            channel.configureBlocking(false);
            channel.setOption(SO_RCVBUF, 1).setOption(IP_TOS, dscp << 2);
            channel.setOption(IP_MULTICAST_TTL, 1).setOption(IP_MULTICAST_LOOP, true);
            return new NioSendSocket(channel, new NioMulticast(channel));
        } catch (IOException e) {
            CloseHelper.quietClose(channel);
            throw new UncheckedIOException("cannot open a socket: " + e.getMessage(), e);
        }
    }

    @Override
    public void join(int interfaceIndex) {
        try {
            groups.join(Objects.requireNonNull(multicast), Objects.requireNonNull(group), interfaceIndex);
        } catch (IOException e) {
            if (unicast.isOpen()) {
                throw new UncheckedIOException(
                        "cannot join " + group + " on interface " + interfaceIndex + ": " + e.getMessage(), e);
            }
        }
    }

    @Override
    public void leave(int interfaceIndex) {
        groups.leave(interfaceIndex);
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
        DatagramChannel channel = DatagramChannel.open(family);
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

    private @Nullable DatagramChannel openLocal(TransportConfig config) throws IOException {
        UdpAddress source = config.localSource().orElse(null);
        try {
            return source == null
                    ? null
                    : openChannel(config)
                            .setOption(SO_RCVBUF, 1)
                            .setOption(SO_SNDBUF, config.socketBufferLength())
                            .bind(source.socketAddress());
        } catch (BindException loopbackIsDown) {
            return null;
        }
    }

    private DatagramChannel listen(TransportConfig config, UdpAddress to) throws IOException {
        // Windows lets no socket be bound to a group.
        return openChannel(config)
                .setOption(SO_REUSEADDR, true)
                .bind(
                        IS_WINDOWS
                                ? new InetSocketAddress(to.port())
                                : TransportConfig.bindingFor(to).socketAddress());
    }
}
