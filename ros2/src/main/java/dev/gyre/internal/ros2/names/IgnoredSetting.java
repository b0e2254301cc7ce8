package dev.gyre.internal.ros2.names;

import dev.gyre.internal.metrics.Log;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A setting of ROS or of its middleware that changes who can talk, and that Gyre does not honour. Values are not quoted,
 * since a configuration given in a variable can hold a password.
 *
 * @param message what the setting does in ROS, and what Gyre does instead
 * @param fix what the user can do
 */
public record IgnoredSetting(String message, String fix) {
    private static final Pattern DDS_MIDDLEWARE = Pattern.compile("rmw_.*(dds|fastrtps|connext|opensplice).*");

    /** Fast DDS's choices of transport that Gyre's defaults can talk to. Options may follow a question mark. */
    private static final Pattern USUAL_TRANSPORTS = Pattern.compile("(DEFAULT|UDPv4)(\\?.*)?");

    private static final List<String> SERVER_VARIABLES = List.of("ROS_DISCOVERY_SERVER", "ROS2_EASY_MODE");

    private static final List<String> CONFIGURATION_VARIABLES = List.of(
            "CYCLONEDDS_URI",
            "FASTRTPS_DEFAULT_PROFILES_FILE",
            "FASTDDS_DEFAULT_PROFILES_FILE",
            "FASTDDS_ENVIRONMENT_FILE",
            "NDDS_QOS_PROFILES",
            "NDDS_DISCOVERY_PEERS",
            "RMW_CONNEXT_INITIAL_PEERS");

    private static final List<String> FAST_DDS_FILES =
            List.of("DEFAULT_FASTRTPS_PROFILES.xml", "DEFAULT_FASTDDS_PROFILES.xml");
    private static final List<String> CONNEXT_FILES = List.of("USER_QOS_PROFILES.xml", "NDDS_DISCOVERY_PEERS");

    /** Those in force for a process that has these variables and this working directory. */
    static List<IgnoredSetting> find(Function<String, Optional<String>> variables, Path directory) {
        List<IgnoredSetting> found = new ArrayList<>();
        variables
                .apply("RMW_IMPLEMENTATION")
                .filter(name -> !DDS_MIDDLEWARE.matcher(name).matches())
                .ifPresent(name -> found.add(otherMiddleware(name)));
        SERVER_VARIABLES.stream()
                .filter(name -> variables.apply(name).isPresent())
                .forEach(name -> found.add(discoveryServer(name)));
        variables
                .apply("FASTDDS_BUILTIN_TRANSPORTS")
                .filter(value -> !USUAL_TRANSPORTS.matcher(value).matches())
                .ifPresent(_ -> found.add(otherTransports()));
        CONFIGURATION_VARIABLES.stream()
                .filter(name -> variables.apply(name).isPresent())
                .forEach(name -> found.add(configuration(name)));

        List<String> files = new ArrayList<>(CONNEXT_FILES);
        if (variables.apply("SKIP_DEFAULT_XML_FILE").filter("1"::equals).isEmpty()) {
            files.addAll(FAST_DDS_FILES);
        }
        files.stream()
                .filter(name -> Files.isRegularFile(directory.resolve(name)))
                .forEach(name -> found.add(configuration(name + " in the working directory")));
        return found;
    }

    static IgnoredSetting enforcedSecurity() {
        return new IgnoredSetting(
                "ROS_SECURITY_ENABLE=true and ROS_SECURITY_STRATEGY=Enforce forbid plain text, and Gyre has no DDS"
                        + " Security, so it does not start.",
                "Unset ROS_SECURITY_ENABLE for this process, if it may talk in plain text.");
    }

    static IgnoredSetting permissiveSecurity() {
        return new IgnoredSetting(
                "ROS_SECURITY_ENABLE is set, but Gyre has no DDS Security: it talks to anyone, in plain text, and"
                        + " secured nodes may refuse it.",
                "Keep Gyre to a trusted network or a VPN, and unset ROS_SECURITY_ENABLE for this process.");
    }

    private static IgnoredSetting otherMiddleware(String name) {
        return new IgnoredSetting(
                "RMW_IMPLEMENTATION is %s, but Gyre speaks only DDS, and cannot meet the nodes that use it."
                        .formatted(Log.printable(name)),
                "Run those nodes with rmw_fastrtps_cpp or rmw_cyclonedds_cpp.");
    }

    private static IgnoredSetting discoveryServer(String variable) {
        return new IgnoredSetting(
                variable + " is set, but Gyre uses no discovery server: it announces itself as usual, and does not meet"
                        + " the server's clients.",
                "Unset it for Gyre and for the nodes that Gyre must meet, and name their hosts in ROS_STATIC_PEERS.");
    }

    private static IgnoredSetting otherTransports() {
        return new IgnoredSetting(
                "FASTDDS_BUILTIN_TRANSPORTS changes the transports of Fast DDS, but Gyre reaches Fast DDS only by UDP,"
                        + " and uses IPv4 unless it is given the ipv6 option.",
                "Unset it for Gyre and for the nodes that Gyre must meet.");
    }

    private static IgnoredSetting configuration(String source) {
        return new IgnoredSetting(
                source + " configures ROS's middleware, but Gyre does not read it: its interfaces, peers and security"
                        + " do not apply to Gyre.",
                "Give Gyre the same interfaces and peers by its own options, and hide the setting from this process.");
    }

    @Override
    public String toString() {
        return message + " " + fix;
    }
}
