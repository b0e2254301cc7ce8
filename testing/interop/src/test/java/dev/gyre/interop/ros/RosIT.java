package dev.gyre.interop.ros;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.testbed.Ddsperf;
import dev.gyre.internal.testbed.Jvm;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import dev.gyre.interop.PeerBuild;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One Gyre node talks at once to programs on Cyclone DDS and on Fast DDS that behave as ROS nodes do. Each says {@code
 * matched}, and on its first line of input sends the same values, calls the other side's service from three clients and
 * subscribes late to its latched topic. It prints what it receives after the sender's namespace.
 */
@Execution(ExecutionMode.CONCURRENT)
class RosIT {
    private static final List<String> EXPECTED = List.of(
            "chatter héllo 🤖",
            "joint_states 1700000000.123456789 base_link shoulder elbow wrist"
                    + " | 0.500 -1.250 3.000 | | 10.000 -20.500 0.125",
            "image 1700000000.123456789 camera 200x150 rgb8 0 600 90000 of 90000 right",
            "description latest",
            "answered client 0 10 times",
            "answered client 1 10 times",
            "answered client 2 10 times");

    private static Network network;
    private static Program gyre;
    private static Program cyclone;
    private static Program fastDds;

    @BeforeAll
    static void exchange() {
        Path build = compilePeers();
        network = new Network();
        gyre = network.start(Jvm.BRIEF.java(GyreNode.class.getName(), "cyclone fastdds"));
        cyclone = network.start(List.of(
                "env",
                "CYCLONEDDS_URI=" + Ddsperf.ON_LOOPBACK,
                build.resolve("cyclone").toString()));
        fastDds = network.start(List.of(build.resolve("fastdds").toString()));
        List<Program> all = List.of(gyre, cyclone, fastDds);
        all.forEach(program -> program.await("a match", _ -> program.output().contains("matched")));
        all.forEach(program -> program.tell("exchange"));
    }

    @AfterAll
    static void end() {
        if (network != null) {
            network.close();
        }
    }

    @Test
    void cycloneHearsGyre() {
        assertHears(cyclone, "gyre");
    }

    @Test
    void fastDdsHearsGyre() {
        assertHears(fastDds, "gyre");
    }

    @Test
    void gyreHearsCyclone() {
        assertHears(gyre, "cyclone");
    }

    @Test
    void gyreHearsFastDds() {
        assertHears(gyre, "fastdds");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cyclone", "fastdds"})
    void theCommandCallsEachServer(String peer) {
        Program call = network.start(Jvm.BRIEF.gyre(
                "call /%s/add_two_ints example_interfaces/srv/AddTwoInts {\"a\":40,\"b\":2}".formatted(peer)
                        + " --types src/test/types/example_interfaces"));

        assertThat(call.awaitSuccess().output()).isEqualTo("sum: 42\n");
    }

    /** The server forgets the caller, which does not forget the server. ROS drops a reply that is due meanwhile. */
    @ParameterizedTest
    @ValueSource(strings = {"cyclone", "fastdds"})
    void aCallEndsWhenItsServerHasForgottenTheCaller(String peer) throws InterruptedException {
        Program server = peer.equals("cyclone") ? cyclone : fastDds;
        Program caller = network.start(Jvm.BRIEF.java(HeldCaller.class.getName(), peer));
        server.await("the request", _ -> server.output().contains("holding a request"));
        caller.await("a call that goes on", _ -> caller.output().contains("waiting"));

        caller.signal("STOP");
        Thread.sleep(HeldCaller.LEASE.plusSeconds(2));
        caller.signal("CONT");

        assertThat(caller.awaitSuccess().output()).contains("/add_two_ints was lost");
    }

    private static void assertHears(Program listener, String sender) {
        listener.await(
                "all that " + sender + " sends", _ -> heard(listener, sender).size() >= EXPECTED.size());
        assertThat(heard(listener, sender)).containsExactlyInAnyOrderElementsOf(EXPECTED);
    }

    private static List<String> heard(Program listener, String sender) {
        String output = listener.output();
        return output.substring(0, output.lastIndexOf('\n') + 1)
                .lines()
                .filter(line -> line.startsWith(sender + " "))
                .map(line -> line.substring(sender.length() + 1))
                .toList();
    }

    private static Path compilePeers() {
        return PeerBuild.run("ros", """
                mkdir c c++
                cd c; idlc -DCYCLONE "$1/peers/ros_types.idl"
                gcc -I. ros_types.c "$1/peers/cyclone_ros.c" -lddsc -o ../cyclone
                cd ../c++; fastddsgen -d . "$1/peers/ros_types.idl"
                g++ -std=c++17 -I. -include ros_types.cxx -include ros_typesPubSubTypes.cxx \
                    "$1/peers/fastdds_ros.cpp" -lfastrtps -lfastcdr -o ../fastdds""");
    }
}
