package dev.gyre.interop;

import static dev.gyre.interop.PerfPeers.awaitRoundTrips;
import static dev.gyre.interop.PerfPeers.endAfter;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.testbed.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Wireshark's RTPS dissector reads all that Gyre sends in a lossy exchange with Cyclone DDS and with itself. */
@Isolated("Several of its processes spin")
class WiresharkIT {
    /** Picks Gyre's datagrams by the vendor id in their header, without the dissector's help. */
    private static final String FROM_GYRE = "!icmp && udp.payload[0:4] == \"RTPS\" && udp.payload[6:2] == 00:00";

    private static final String FAULTY = "(!rtps || _ws.malformed || _ws.expert.severity >= \"Warning\")";

    /** A header as Gyre writes it, and a HEARTBEAT that is cut short. It shows that the check can fail. */
    private static final String DECOY = "RTPS\\x02\\x05\\x00\\x00decoy-prefix\\x07\\x01\\x1c\\x00\\x00\\x00\\x00\\x00";

    private static final String DECOY_PORT = "7999";

    private static final Map<String, String> SUBMESSAGES = Map.of(
            "ACKNACK", "0x06",
            "HEARTBEAT", "0x07",
            "INFO_TS", "0x09",
            "INFO_DST", "0x0e",
            "NACK_FRAG", "0x12",
            "DATA", "0x15",
            "DATA_FRAG", "0x16");
    private static final Map<String, String> DISCOVERY_WRITERS =
            Map.of("participants", "0x000100c2", "publications", "0x000003c2", "subscriptions", "0x000004c2");

    @RegisterExtension
    final PerfPeers peers = new PerfPeers();

    @TempDir
    Path directory;

    @Test
    void findsNothingMalformed() {
        peers.network.imitateEthernet();
        Program capture = peers.network
                .start(List.of("dumpcap", "-q", "-i", "lo", "-f", "udp", "-a", "duration:150", "-w", captureFile()))
                .await("a capture", dumpcap -> dumpcap.errors().contains("File: "));
        peers.network
                .start(List.of("bash", "-c", "printf '%s' >/dev/udp/127.0.0.1/%s".formatted(DECOY, DECOY_PORT)))
                .awaitSuccess();
        exchange();
        capture.terminate().awaitSuccess();

        assertThat(values(FAULTY, "udp.dstport")).containsExactly(DECOY_PORT);
        assertThat(values("udp.dstport != " + DECOY_PORT, "rtps.sm.id")).containsAll(SUBMESSAGES.values());
        assertThat(values("rtps.sm.id == 0x15", "rtps.sm.wrEntityId")).containsAll(DISCOVERY_WRITERS.values());
        assertThat(values("rtps", "rtps.param.topicName")).contains("DDSPerfRDataKS", "DDSPerfRPongKS");
    }

    /** Fragments and their repair, sizes that need padding, pings, and leaving. */
    private void exchange() {
        Program sub = peers.gyre("sub");
        Program cyclone = awaitRoundTrips(peers.ddsperf("ping 50Hz"), 20);
        peers.network.dropDatagrams(5);
        endAfter(peers.gyre("pub --size 20001 --rate 50"), 50);
        endAfter(peers.gyre("pub --size 61 --rate 500"), 200);
        sub.terminate().awaitSuccess();
        cyclone.terminate().awaitExit();
    }

    /** Every value of a field in those of Gyre's datagrams that pass a filter. */
    private List<String> values(String filter, String field) {
        String output = Program.run(List.of(
                "tshark",
                "-n",
                "-r",
                captureFile(),
                "-o",
                "udp.try_heuristic_first:TRUE",
                "-Y",
                FROM_GYRE + " && " + filter,
                "-Tfields",
                "-e" + field));
        return output.lines()
                .flatMap(line -> Stream.of(line.split(",")))
                .distinct()
                .toList();
    }

    private String captureFile() {
        return directory.resolve("capture.pcapng").toString();
    }
}
