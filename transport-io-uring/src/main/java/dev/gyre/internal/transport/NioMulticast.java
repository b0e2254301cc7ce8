package dev.gyre.internal.transport;

import java.io.IOException;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.MembershipKey;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A transport's memberships, and the interface by which its multicast leaves. The JDK has that for a whole socket. */
final class NioMulticast {
    private final Map<Integer, MembershipKey> memberships = new HashMap<>();
    private final DatagramChannel unicast;
    private @Nullable Outlet outlet;

    NioMulticast(DatagramChannel unicast) {
        this.unicast = unicast;
    }

    synchronized void join(DatagramChannel channel, UdpAddress group, int interfaceIndex) throws IOException {
        memberships.put(interfaceIndex, channel.join(group.host(), device(interfaceIndex)));
    }

    synchronized void leave(int interfaceIndex) {
        MembershipKey membership = memberships.remove(interfaceIndex);
        if (membership != null) {
            membership.drop();
        }
    }

    synchronized int send(ByteBuffer datagram, UdpAddress group, Outlet through) throws IOException {
        if (!through.equals(outlet)) {
            unicast.setOption(StandardSocketOptions.IP_MULTICAST_IF, device(through.index()));
            outlet = through;
        }
        return unicast.send(datagram, group.socketAddress());
    }

    static NetworkInterface device(int index) throws SocketException {
        NetworkInterface device = NetworkInterface.getByIndex(index);
        if (device == null) {
            throw new SocketException("no interface has the index " + index);
        }
        return device;
    }
}
