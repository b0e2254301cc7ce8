package dev.gyre.internal.testbed;

import com.sun.security.auth.module.UnixSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A network namespace that holds only loopback, and at most a {@link Lan} to others like it, so that nothing sent in it can leave the host. It needs root, or leave
 * to make user namespaces. Closing it kills the programs that it started.
 */
public final class Network implements AutoCloseable {
    private static final boolean IS_ROOT = new UnixSystem().getUid() == 0;
    private static final Pattern RULE_COUNTER = Pattern.compile("counter packets (\\d+)");

    private final List<Program> programs = new ArrayList<>();
    private final List<String> enter = new ArrayList<>(List.of("nsenter", "--net"));

    private final List<Network> hosts = new ArrayList<>();
    private final long pid;

    public Network() {
        this(IS_ROOT ? List.of("unshare", "--net") : List.of("unshare", "--net", "--user", "--map-root-user"));
        configure("ip link set lo multicast on && ip route add 224.0.0.0/4 dev lo src 127.0.0.1");
    }

    private Network(List<String> unshare) {
        // The namespace lasts while cat reads from this process.
        Program keeper = Program.start(concat(unshare, List.of("sh", "-c", "echo ready && exec cat")));
        programs.add(keeper);
        keeper.await("a network namespace", p -> p.output().contains("ready"));
        pid = keeper.handle().pid();
        if (!IS_ROOT) {
            enter.addAll(List.of("--user", "--preserve-credentials"));
        }
        enter.addAll(List.of("--target", Long.toString(pid)));
        configure("ip link set lo up");
    }

    /** Another namespace, which a {@link Lan} in this one can reach and which closes with it. */
    public Network newHost() {
        hosts.add(new Network(concat(enter, List.of("unshare", "--net"))));
        return hosts.getLast();
    }

    public Program start(List<String> command) {
        Program program = Program.start(concat(enter, command));
        programs.add(program);
        return program;
    }

    /** Makes loopback carry what Ethernet would: packets of 1,500 bytes at most, each seen by itself. */
    public void imitateEthernet() {
        configure("ip link set lo mtu 1500 && ethtool -K lo tx-udp-segmentation off");
    }

    /** Drops a random share of all UDP datagrams as they arrive, so that no sender can tell. */
    public void dropDatagrams(int percent) {
        configure("""
                nft -f - <<END
                table ip loss {
                  chain input {
                    type filter hook input priority 0
                    meta l4proto udp counter
                    meta l4proto udp numgen random mod 100 < %d counter drop
                  }
                }
                END
                """.formatted(percent));
    }

    /** What has happened since {@link #dropDatagrams}. */
    public Loss loss() {
        long[] packets = countersOf("ip loss");
        return new Loss(packets[0], packets[1]);
    }

    /** The datagrams that were sent, and those of them that were dropped. */
    public record Loss(long datagrams, long dropped) {}

    @Override
    public void close() {
        hosts.forEach(Network::close);
        programs.reversed().forEach(Program::close);
    }

    long pid() {
        return pid;
    }

    /** The packets that each counter of an nftables table has seen. */
    long[] countersOf(String table) {
        return RULE_COUNTER
                .matcher(configure("nft list table " + table))
                .results()
                .mapToLong(counter -> Long.parseLong(counter.group(1)))
                .toArray();
    }

    String configure(String script) {
        return start(List.of("sh", "-c", "PATH=$PATH:/usr/sbin:/sbin; " + script))
                .awaitSuccess()
                .output();
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
