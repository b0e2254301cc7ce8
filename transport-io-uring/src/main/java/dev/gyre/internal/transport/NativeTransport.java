package dev.gyre.internal.transport;

import dev.gyre.internal.linux.Errno;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Linux sockets, driven through io_uring or by plain system calls. */
final class NativeTransport implements Transport {
    private final Lifetime lifetime;
    private final List<UdpSocket> sockets;
    private final @Nullable UdpAddress group;
    private final @Nullable UdpSocket local;
    private final @Nullable UdpAddress shortcutSource;
    private final boolean isIpv6;
    private final Doorbell doorbell;
    private final Receiver receiver;
    private final DatagramSender sender;
    private final int receiveBufferLength;
    private final Set<Lifetime> senders = ConcurrentHashMap.newKeySet();
    private final AtomicLong sendErrors = new AtomicLong();
    private long drops;
    private boolean closed;

    private NativeTransport(
            TransportConfig config,
            List<UdpSocket> sockets,
            Doorbell doorbell,
            Receiver receiver,
            BiFunction<UdpSocket, Lifetime, MessageSink> sink,
            Lifetime lifetime) {
        this.sockets = sockets;
        group = config.group();
        isIpv6 = config.unicast().isIpv6();
        local = config.localSource()
                .map(source -> UdpSocket.local(config, source, lifetime))
                .orElse(null);
        shortcutSource = config.bulk() ? config.loopbackSource() : null;
        this.doorbell = doorbell;
        this.receiver = receiver;
        this.lifetime = lifetime;
        receiveBufferLength = sockets.getFirst().receiveBufferLength();
        sender = openSender(sink);
    }

    static Transport overSockets(TransportConfig config, Lifetime lifetime) {
        List<UdpSocket> sockets = bind(config, lifetime);
        Doorbell doorbell = new Doorbell(lifetime);
        Receiver receiver = new SocketReceiver(sockets, doorbell, config.bulk(), lifetime);
        return new NativeTransport(
                config, sockets, doorbell, receiver, (socket, _) -> NativeSender.sendmmsg(socket), lifetime);
    }

    static Transport overUring(TransportConfig config, Lifetime lifetime) {
        List<UdpSocket> sockets = bind(config, lifetime);
        Doorbell doorbell = new Doorbell(lifetime);
        Receiver receiver = new UringReceiver(sockets, doorbell, config.bulk(), lifetime);
        return new NativeTransport(config, sockets, doorbell, receiver, UringSink::new, lifetime);
    }

    @Override
    public int poll(DatagramHandler handler, int limit) {
        lifetime.enter();
        try {
            return receiver.poll(handler, limit);
        } finally {
            lifetime.exit();
        }
    }

    @Override
    public void await(long timeoutNs) {
        lifetime.enter();
        try {
            receiver.await(timeoutNs);
        } finally {
            lifetime.exit();
        }
    }

    @Override
    public void wake() {
        doorbell.ring();
    }

    @Override
    public Optional<Standby> openStandby() {
        lifetime.enter();
        try {
            return receiver.openStandby(lifetime);
        } finally {
            lifetime.exit();
        }
    }

    @Override
    public Optional<Readiness> openReadiness() {
        lifetime.enter();
        try {
            return receiver.openReadiness(lifetime);
        } finally {
            lifetime.exit();
        }
    }

    @Override
    public Optional<FutexWatch> openFutexWatch(long futex, int sleepingValue) {
        lifetime.enter();
        try {
            return receiver.openFutexWatch(futex, sleepingValue, lifetime);
        } finally {
            lifetime.exit();
        }
    }

    @Override
    public DatagramSender sender() {
        return sender;
    }

    @Override
    public synchronized DatagramSender newSender() {
        return openSender((socket, _) -> NativeSender.sendmmsg(socket));
    }

    @Override
    public SendSocket openSendSocket(int dscp) {
        return Lifetime.build("socket", own -> new NativeSendSocket(UdpSocket.sending(isIpv6, dscp, own), own));
    }

    @Override
    public synchronized void join(int interfaceIndex) {
        if (!closed) {
            Errno.check(
                    sockets.getLast().setMembership(Objects.requireNonNull(group), interfaceIndex, true),
                    "join " + group + " on interface " + interfaceIndex);
        }
    }

    @Override
    public synchronized void leave(int interfaceIndex) {
        if (!closed) {
            sockets.getLast().setMembership(Objects.requireNonNull(group), interfaceIndex, false);
        }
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
    public synchronized long receiveDrops() {
        if (!closed) {
            long sum = 0;
            for (int i = 0; i < sockets.size(); i++) {
                sum += sockets.get(i).drops();
            }
            drops = sum;
        }
        return drops;
    }

    @Override
    public synchronized void close() {
        receiveDrops();
        closed = true;
        doorbell.ring();
        senders.forEach(Lifetime::close);
        lifetime.close();
    }

    private static List<UdpSocket> bind(TransportConfig config, Lifetime lifetime) {
        List<UdpSocket> sockets = new ArrayList<>();
        sockets.add(UdpSocket.unicast(config, lifetime));
        if (config.group() != null) {
            sockets.add(UdpSocket.multicast(config, config.group(), lifetime));
        }
        return sockets;
    }

    /** A sender holds the socket open and has a lifetime of its own, so that sending threads share no cache line. */
    private DatagramSender openSender(BiFunction<UdpSocket, Lifetime, MessageSink> sink) {
        return Lifetime.build("sender", own -> {
            lifetime.enter();
            own.atEnd(lifetime::exit);
            senders.add(own);
            own.atEnd(() -> senders.remove(own));
            Shortcut shortcut = shortcutSource == null ? null : new Shortcut(shortcutSource, own);
            UdpSocket unicast = sockets.getFirst();
            var remote = new NativeSender(
                    unicast, sink.apply(unicast, own), local == null ? shortcut : null, sendErrors, own);
            return local == null
                    ? remote
                    : new SplitSender(
                            new NativeSender(local, sink.apply(local, own), shortcut, sendErrors, own), remote);
        });
    }
}
