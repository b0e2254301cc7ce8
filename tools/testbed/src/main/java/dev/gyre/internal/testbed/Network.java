package dev.gyre.internal.testbed;

import com.sun.security.auth.module.UnixSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A network namespace that holds only loopback, so that nothing sent in it can leave the host. It needs root, or leave
 * to make user namespaces. Closing it kills the programs that it started.
 */
public final class Network implements AutoCloseable {
    private static final boolean IS_ROOT = new UnixSystem().getUid() == 0;
    private static final Pattern RULE_COUNTER = Pattern.compile("counter packets (\\d+)");

    private final List<Program> programs = new ArrayList<>();
    private final List<String> enter = new ArrayList<>(List.of("nsenter", "--net"));

    public Network() {
        var unshare = new ArrayList<>(List.of("unshare", "--net"));
        if (!IS_ROOT) {
            unshare.addAll(List.of("--user", "--map-root-user"));
            enter.addAll(List.of("--user", "--preserve-credentials"));
        }
        // The namespace lasts while cat reads from this process.
        unshare.addAll(List.of("sh", "-c", "echo ready && exec cat"));
        Program keeper = Program.start(unshare);
        programs.add(keeper);
        keeper.await("a network namespace", p -> p.output().contains("ready"));
        enter.addAll(List.of("--target", Long.toString(keeper.handle().pid())));
        configure("ip link set lo up multicast on && ip route add 224.0.0.0/4 dev lo src 127.0.0.1");
    }

    public Program start(List<String> command) {
        var entered = new ArrayList<>(enter);
        entered.addAll(command);
        Program program = Program.start(entered);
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
        Matcher counters = RULE_COUNTER.matcher(configure("nft list table ip loss"));
        long[] packets =
                counters.results().mapToLong(m -> Long.parseLong(m.group(1))).toArray();
        return new Loss(packets[0], packets[1]);
    }

    /** The datagrams that were sent, and those of them that were dropped. */
    public record Loss(long datagrams, long dropped) {}

    @Override
    public void close() {
        programs.reversed().forEach(Program::close);
    }

    private String configure(String script) {
        return start(List.of("sh", "-c", "PATH=$PATH:/usr/sbin:/sbin; " + script))
                .awaitSuccess()
                .output();
    }
}
