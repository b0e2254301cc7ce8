package dev.gyre.internal.testbed;

/**
 * Stands in for a VPN between two hosts: an interface {@code wg0} on each, without multicast and with WireGuard's MTU.
 * Each address is alone in its subnet, so only a route leads to the other end.
 */
public final class Tunnel {
    public static final String DEVICE = "wg0";
    public static final String NEAR = "10.8.0.1";
    public static final String FAR = "10.8.0.2";

    private final Network near;
    private final Network far;

    public Tunnel(Network near, Network far) {
        this.near = near;
        this.far = far;
    }

    public void create() {
        near.configure("ip link add %1$s type veth peer name %1$s netns %2$d".formatted(DEVICE, far.pid()));
        configure(near, NEAR);
        configure(far, FAR);
        raise(far, NEAR);
        connect(true);
    }

    public void delete() {
        near.configure("ip link delete " + DEVICE);
    }

    /** The near end goes down and loses its route, or comes up and has the route a moment later. */
    public void connect(boolean isConnected) {
        if (isConnected) {
            raise(near, FAR);
        } else {
            near.configure("ip link set " + DEVICE + " down");
        }
    }

    private static void configure(Network host, String address) {
        host.configure(
                "ip link set %1$s multicast off mtu 1420 && ethtool -K %1$s tx-udp-segmentation off && ip addr add %2$s/32 dev %1$s"
                        .formatted(DEVICE, address));
    }

    private static void raise(Network host, String otherEnd) {
        host.configure("ip link set %1$s up && sleep 0.2 && ip route add %2$s dev %1$s".formatted(DEVICE, otherEnd));
    }
}
