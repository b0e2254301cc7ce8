package dev.gyre.internal.ros2.names;

import dev.gyre.GyreException;
import dev.gyre.Multicast;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.metrics.Log;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** ROS's environment variables. An empty one counts as unset. */
public final class RosEnvironment {
    public static final String DISTRO = "ROS_DISTRO";

    public static final String DOMAIN_ID = "ROS_DOMAIN_ID";
    public static final String LOCALHOST_ONLY = "ROS_LOCALHOST_ONLY";
    public static final String DISCOVERY_RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE";
    private static final String STATIC_PEERS = "ROS_STATIC_PEERS";
    private static final String SECURITY_ENABLE = "ROS_SECURITY_ENABLE";
    private static final String SECURITY_STRATEGY = "ROS_SECURITY_STRATEGY";

    /** Each warning is given once in a process, however often it joins. */
    private static final Set<String> WARNED = ConcurrentHashMap.newKeySet();

    private static final Set<String> BEFORE_TYPE_HASHES =
            Set.of("ardent", "bouncy", "crystal", "dashing", "eloquent", "foxy", "galactic", "humble");

    private final Map<String, String> variables;

    private RosEnvironment(Map<String, String> variables) {
        this.variables = variables;
    }

    public static RosEnvironment of(Map<String, String> env) {
        return new RosEnvironment(Map.copyOf(env));
    }

    /**
     * Changes only what a variable sets, and never widens discovery beyond what the options allow. It warns of the
     * settings that Gyre does not honour.
     *
     * @throws GyreException if security is enforced
     */
    public ParticipantOptions apply(ParticipantOptions options) {
        checkSecurity();
        ignoredSettings(Path.of("")).forEach(setting -> warnOnce(setting.toString()));
        return withDiscovery(domain().map(options::domain).orElse(options));
    }

    /** Throws {@link GyreException} if security is enforced. */
    public void checkSecurity() {
        if (enforcesSecurity()) {
            throw new GyreException(IgnoredSetting.enforcedSecurity().toString());
        }
    }

    /** As in rcl, only these spellings count. */
    public boolean enforcesSecurity() {
        return variable(SECURITY_ENABLE).filter("true"::equals).isPresent()
                && variable(SECURITY_STRATEGY).filter("Enforce"::equals).isPresent();
    }

    public List<IgnoredSetting> ignoredSettings(Path workingDirectory) {
        // ROS takes True or 1 for false, but whoever wrote that believes the system to be secured.
        Optional<IgnoredSetting> security = variable(SECURITY_ENABLE)
                .filter(value -> !value.matches("(?i)false|0|no|off"))
                .map(_ -> enforcesSecurity() ? IgnoredSetting.enforcedSecurity() : IgnoredSetting.permissiveSecurity());
        return Stream.concat(security.stream(), IgnoredSetting.find(this::variable, workingDirectory).stream())
                .toList();
    }

    /** Whether the variables keep discovery off the subnet. */
    public boolean limitsRange() {
        return isLocalhostOnly() || !Set.of("SUBNET", "SYSTEM_DEFAULT").contains(range());
    }

    public Optional<Integer> domain() {
        return variable(DOMAIN_ID).map(RosEnvironment::domainOf);
    }

    /** In lower case. */
    public Optional<String> distro() {
        return variable(DISTRO).map(name -> name.toLowerCase(Locale.ROOT));
    }

    /** False only for Humble and the distributions before it. */
    public boolean hasTypeHashes() {
        return distro().filter(BEFORE_TYPE_HASHES::contains).isEmpty();
    }

    private static int domainOf(String text) {
        long domain = CLiterals.integer(text).orElse(-1);
        if (domain < 0 || domain > ParticipantOptions.MAX_DOMAIN) {
            throw Refusals.refusal("%s must be a number from 0 to %d, not '%s'%s"
                    .formatted(
                            DOMAIN_ID,
                            ParticipantOptions.MAX_DOMAIN,
                            text,
                            text.matches("0\\d+") ? ": ROS reads a leading 0 as octal" : ""));
        }
        return (int) domain;
    }

    private ParticipantOptions withDiscovery(ParticipantOptions options) {
        if (isLocalhostOnly()) {
            return options.localhostOnly(true);
        }
        String range = range();
        return switch (range) {
            case "SUBNET" -> withStaticPeers(options);
            case "SYSTEM_DEFAULT" -> options;
            case "LOCALHOST" -> withLocalhostRange(options);
            case "OFF" ->
                options.localhostOnly(true)
                        .multicast(Multicast.NONE)
                        .peers(List.of())
                        .domainTag(
                                "ros_discovery_off_" + ProcessHandle.current().pid());
            default -> {
                // ROS nodes beside this one carry on in the same way, so refusing would part it from them.
                warnOnce("%s is '%s', not SUBNET, LOCALHOST, OFF or SYSTEM_DEFAULT: taking it as LOCALHOST"
                        .formatted(DISCOVERY_RANGE, range));
                yield withLocalhostRange(options);
            }
        };
    }

    private boolean isLocalhostOnly() {
        return variable(LOCALHOST_ONLY).filter(value -> value.startsWith("1")).isPresent();
    }

    private String range() {
        return variable(DISCOVERY_RANGE).orElse("SUBNET");
    }

    /** Static peers stay in reach, which they would not be from loopback. */
    private ParticipantOptions withLocalhostRange(ParticipantOptions options) {
        ParticipantOptions withPeers = withStaticPeers(options);
        return withPeers.peers().isEmpty() ? withPeers.localhostOnly(true) : withPeers.multicast(Multicast.NONE);
    }

    private ParticipantOptions withStaticPeers(ParticipantOptions options) {
        if (options.localhostOnly()) {
            return options;
        }
        // rcl splits the list at semicolons, and Cyclone DDS splits each entry at commas.
        Stream<String> listed = Arrays.stream(variable(STATIC_PEERS).orElse("").split("[;,]"))
                .map(String::strip)
                .filter(peer -> !peer.isEmpty())
                .map(RosEnvironment::peerOf);
        return options.peers(
                Stream.concat(options.peers().stream(), listed).distinct().toList());
    }

    /** Cyclone DDS lets the transport's name come first. Neither middleware takes a subnet. */
    private static String peerOf(String entry) {
        String peer = entry.replaceFirst("^udp6?/", "");
        if (peer.matches(".*[/\\s].*")) {
            throw Refusals.refusal("%s must list hosts separated by ';', and '%s' is no host%s"
                    .formatted(STATIC_PEERS, entry, peer.matches(".*/\\d+") ? ": name each host of the subnet" : ""));
        }
        return peer;
    }

    private static void warnOnce(String message) {
        if (WARNED.add(message)) {
            Log.warning(message);
        }
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }
}
