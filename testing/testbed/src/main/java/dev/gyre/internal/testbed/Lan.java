package dev.gyre.internal.testbed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * An Ethernet switch, as a bridge in a {@link Network} that leads nowhere else. Its hosts are {@link Network#newHost()}s
 * of that one. Host {@code n} of LAN {@code l} has the addresses {@code 10.0.l.n} and {@code fd00:l::n}.
 */
public final class Lan {
    private final Network site;
    private final int number;

    public Lan(Network site, int number) {
        this.site = site;
        this.number = number;
        site.configure("ip link add %s up type bridge mcast_snooping 0".formatted(bridge()));
    }

    /** Gives a host an interface {@code eth<l>} with an MTU of 1,500, on which each packet travels by itself. */
    public Cable plug(Network host, int hostNumber) {
        var cable = new Cable(host, hostNumber);
        site.configure("ip link add %s up master %s type veth peer name %s netns %d"
                .formatted(cable.port, bridge(), device(), host.pid()));
        host.configure("ethtool -K %1$s tx-udp-segmentation off && sysctl -qw net.ipv6.conf.%1$s.accept_dad=0"
                .formatted(device()));
        cable.address(hostNumber);
        host.configure("ip link set " + device() + " up");
        return cable;
    }

    /** As many Wi-Fi networks and VPNs do. */
    public void dropMulticast() {
        filter("multicast", "ether type ip ether daddr & 01:00:00:00:00:00 == 01:00:00:00:00:00 drop");
    }

    /** Drops a random share of the UDP datagrams between hosts, none of which can tell. */
    public void dropDatagrams(int percent) {
        filter("loss", percent == 0 ? "" : "meta l4proto udp numgen random mod 100 <= %d drop".formatted(percent - 1));
    }

    public String device() {
        return "eth" + number;
    }

    public String addressOf(int hostNumber) {
        return "10.0.%d.%d".formatted(number, hostNumber);
    }

    private String bridge() {
        return "lan" + number;
    }

    private void filter(String name, String rule) {
        site.configure("""
                nft -f - <<END
                add table bridge %1$s
                flush table bridge %1$s
                table bridge %1$s {
                  chain forward {
                    type filter hook forward priority 0
                    %2$s
                  }
                }
                END
                """.formatted(name + number, rule.isEmpty() ? "" : "iifname \"" + bridge() + "p*\" " + rule));
    }

    /** What joins one host to the switch. */
    public final class Cable {
        private final Network host;
        private final String port;

        private Cable(Network host, int hostNumber) {
            this.host = host;
            this.port = bridge() + "p" + hostNumber;
        }

        /** The host sees its carrier go or come. */
        public void connect(boolean isConnected) {
            site.configure("ip link set " + port + (isConnected ? " up" : " down"));
        }

        /** Replaces the host's addresses, as a new lease does. */
        public void address(int hostNumber) {
            host.configure(
                    "ip addr flush dev %1$s scope global && ip addr add %2$s/24 dev %1$s && ip addr add fd00:%3$d::%4$d/64 dev %1$s"
                            .formatted(device(), addressOf(hostNumber), number, hostNumber));
        }

        /** What has no other route goes to a host of this LAN. */
        public void defaultRouteVia(int hostNumber) {
            host.configure("ip route add default via " + addressOf(hostNumber));
        }

        /** Starts to count the UDP packets of at least a length that the host sends by it. */
        public LongSupplier countPacketsSent(int minLength) {
            return countPacketsSent(minLength, "");
        }

        /** Counts only those that also match an expression of nftables. */
        public LongSupplier countPacketsSent(int minLength, String expression) {
            host.configure("""
                    nft -f - <<END
                    table inet sent%2$d {
                      chain out {
                        type filter hook postrouting priority 0
                        oifname "%1$s" meta l4proto udp meta length >= %3$d %4$s counter
                      }
                    }
                    END
                    """.formatted(device(), number, minLength, expression));
            return () -> host.countersOf("inet sent" + number)[0];
        }

        /** Limits what the host sends, at its own interface, with a queue of 1,000 packets. */
        public void limitSending(int megabitsPerSecond) {
            host.configure(limit(device(), megabitsPerSecond));
        }

        /** As {@link #limitSending}, of what goes to one other host. */
        public void limitSendingTo(int hostNumber, int megabitsPerSecond) {
            host.configure(limit(device(), megabitsPerSecond).replace("htb default 1", "htb")
                    + "tc filter add dev %s parent 1: protocol ip u32 match ip dst %s flowid 1:1"
                            .formatted(device(), addressOf(hostNumber)));
        }

        /** Limits what the host receives, at the switch, where no sender sees the queue. */
        public void limitReceiving(int megabitsPerSecond) {
            site.configure(limit(port, megabitsPerSecond));
        }

        /** Delays both directions. It needs Debian's vde-switch and vde-wirefilter, and a new directory for their socket. */
        public void delay(int millis, Path directory) {
            site.configure("""
                    set -e
                    ip link add d%1$s up type bridge mcast_snooping 0
                    for tap in a%1$s b%1$s; do ip tuntap add $tap mode tap; ip link set $tap up; done
                    ip link set %1$s master d%1$s; ip link set a%1$s master d%1$s; ip link set b%1$s master %2$s
                    """.formatted(port, bridge()));
            site.start(List.of("vde_switch", "--hub", "--tap", "a" + port, "--sock", directory.toString()))
                    .await("its socket", _ -> Files.exists(directory.resolve("ctl")));
            site.start(List.of("wirefilter", "-v", directory + ":tap://b" + port, "-d", Integer.toString(millis)));
        }

        private static String limit(String device, int megabitsPerSecond) {
            return """
                    set -e
                    tc qdisc add dev %1$s root handle 1: htb default 1
                    tc class add dev %1$s parent 1: classid 1:1 htb rate %2$dmbit quantum 60000
                    tc qdisc add dev %1$s parent 1:1 pfifo limit 1000
                    """.formatted(device, megabitsPerSecond);
        }

        /** What the host sends queues for a slow link, and stays charged to its socket meanwhile. */
        public void throttle(int kilobitsPerSecond) {
            host.configure("tc qdisc add dev %s root tbf rate %dkbit burst 10k limit 1g"
                    .formatted(device(), kilobitsPerSecond));
        }
    }
}
