package dev.gyre.internal.cli.common;

import dev.gyre.ParticipantOptions;
import dev.gyre.UdpTransport;
import dev.gyre.internal.ros2.names.RosEnvironment;
import dev.gyre.ros2.Ros;
import dev.gyre.ros2.RosOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that joins a domain. */
public final class DomainOptions {
    @Option(names = "--domain", paramLabel = "N", description = "The domain. Default: ROS_DOMAIN_ID, else 0.")
    private @Nullable String domain;

    @Option(
            names = "--interface",
            paramLabel = "NAME",
            description = "A network interface to use, or a pattern. Repeatable.")
    private List<String> interfaces = new ArrayList<>();

    @Option(names = "--exclude-interface", paramLabel = "NAME", description = "One never to use. Repeatable.")
    private List<String> excludedInterfaces = new ArrayList<>();

    @Option(names = "--ipv6", description = "Use IPv6 in place of IPv4.")
    private boolean ipv6;

    @Option(names = "--peer", paramLabel = "HOST", description = "A host to look for peers on by unicast. Repeatable.")
    private List<String> peers = new ArrayList<>();

    @Option(names = "--localhost", description = "Send nothing off this host.")
    private boolean localhost;

    @Option(
            names = "--transport",
            paramLabel = "KIND",
            converter = Converters.Transport.class,
            description = "What carries UDP: auto, io-uring, socket or nio. One that is unavailable is an error.")
    private UdpTransport transport = UdpTransport.AUTO;

    @Option(names = "--no-shm", description = "Use UDP even between Gyre processes on this host.")
    private boolean noSharedMemory;

    @Option(
            names = "--shm-group",
            paramLabel = "GROUP",
            description = "Share memory with other users' Gyre processes that name this group too.")
    private @Nullable String sharedMemoryGroup;

    @Option(
            names = "--ros-distro",
            paramLabel = "NAME",
            description = "The ROS distribution to act as. Default: ROS_DISTRO.")
    private String rosDistro;

    @Option(names = "--json", description = "Print one JSON object a line.")
    private boolean json;

    private final Map<String, String> variables;

    public DomainOptions() {
        this(System.getenv());
    }

    DomainOptions(Map<String, String> variables) {
        this.variables = variables;
        this.rosDistro = variables.getOrDefault(RosEnvironment.DISTRO, "");
    }

    /** A transport as options and results name it. */
    public static String nameOf(UdpTransport transport) {
        return transport.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The options for a participant, with ROS's variables applied as a node applies them. */
    public ParticipantOptions participantOptions() {
        return asBadInput(() -> RosEnvironment.of(environment()).apply(givenOptions()));
    }

    /** The options without ROS's discovery variables. Enforced security is refused all the same. */
    public ParticipantOptions givenOptions() {
        RosEnvironment.of(variables).checkSecurity();
        ParticipantOptions options = ParticipantOptions.defaults()
                .domain(domainId())
                .interfaces(interfaces)
                .excludedInterfaces(excludedInterfaces)
                .ipv6(ipv6)
                .peers(peers)
                .localhostOnly(localhost)
                .transport(transport)
                .sharedMemory(!noSharedMemory);
        return sharedMemoryGroup == null ? options : options.sharedMemoryGroup(sharedMemoryGroup);
    }

    /** Joins as a ROS process would, discovery variables included. */
    public Ros join(List<String> rosArguments) {
        return asBadInput(() -> Ros.open(RosOptions.defaults()
                .participant(givenOptions())
                .environment(environment())
                .arguments(rosArguments)
                .closeOnExit(false)));
    }

    /** Empty if none is named. */
    public String rosDistro() {
        return rosDistro;
    }

    public boolean isJson() {
        return json;
    }

    public Results results() {
        return json ? Results.json() : Results.text();
    }

    private int domainId() {
        if (domain == null) {
            return asBadInput(() -> RosEnvironment.of(variables).domain().orElse(0));
        }
        if (domain.matches("\\d{1,9}") && Integer.parseInt(domain) <= ParticipantOptions.MAX_DOMAIN) {
            return Integer.parseInt(domain);
        }
        throw CommandFailure.badInput(
                "--domain must be a number from 0 to %d, not '%s'".formatted(ParticipantOptions.MAX_DOMAIN, domain));
    }

    /** The process's variables, less what an option overrides. */
    private Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>(variables);
        environment.remove(RosEnvironment.DOMAIN_ID);
        environment.put(RosEnvironment.DISTRO, rosDistro);
        if (!interfaces.isEmpty()) {
            environment.keySet().removeAll(Set.of(RosEnvironment.LOCALHOST_ONLY, RosEnvironment.DISCOVERY_RANGE));
        } else if (!peers.isEmpty() && RosEnvironment.of(environment).limitsRange()) {
            // Naming a host brings that host within reach, and not the whole subnet.
            environment.remove(RosEnvironment.LOCALHOST_ONLY);
            environment.put(RosEnvironment.DISCOVERY_RANGE, "LOCALHOST");
        }
        return environment;
    }

    private static <T> T asBadInput(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw CommandFailure.badInput(Objects.requireNonNull(e.getMessage()));
        }
    }
}
