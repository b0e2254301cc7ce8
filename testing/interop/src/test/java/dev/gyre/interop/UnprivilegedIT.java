package dev.gyre.interop;

import static dev.gyre.interop.PerfPeers.assertInOrderWithNoneLost;
import static dev.gyre.interop.PerfPeers.awaitRoundTrips;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gyre.internal.cli.Main;
import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.testbed.Jvm;
import dev.gyre.internal.testbed.Program;
import dev.gyre.internal.testbed.Seccomp;
import dev.gyre.internal.testbed.Seccomp.Call;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gyre as a container runs it: a user with no account and no capabilities, who may not use io_uring. */
class UnprivilegedIT {
    @RegisterExtension
    final PerfPeers peers = new PerfPeers();

    @Test
    void theDemoRunsInSharedMemory() {
        JsonNode summary = confined("demo --json --duration 2").summary();

        assertThat(summary.required("transport").asText()).isEqualTo("shm");
        assertThat(summary.required("frame_samples").asLong()).isPositive();
        assertThat(summary.required("lost").asLong()).isZero();
    }

    @Test
    void itTalksToCycloneAndTopSeesIt() {
        Program sub = confined("perf sub --json --duration 150");
        Program pub = peers.ddsperf("-Qinitwait:60 pub 200Hz size 20k");
        awaitRoundTrips(peers.ddsperf("ping 100Hz"), 50);
        sub.awaitAtLeast("samples", 100);

        assertThat(confined("top --once --json").awaitSuccess().output()).contains("DDSPerfRDataKS");
        pub.terminate().awaitExit();
        assertInOrderWithNoneLost(sub.terminate().summary());
    }

    @Test
    void askingForIoUringNamesWhatDeniesIt() {
        Program refused = confined("ls --transport io-uring");

        assertThat(refused.awaitExit()).isNotZero();
        assertThat(refused.errors()).contains("seccomp");
    }

    private Program confined(String arguments) {
        var command = new ArrayList<>(List.of("setpriv", "--reuid=4242", "--regid=4242", "--clear-groups"));
        command.addAll(Jvm.BRIEF.java(WithoutIoUring.class.getName(), arguments));
        return peers.network.start(command);
    }

    static final class WithoutIoUring {
        private WithoutIoUring() {}

        static void main(String[] args) {
            Seccomp.deny(Errno.EPERM, Call.IO_URING_SETUP, Call.IO_URING_ENTER, Call.IO_URING_REGISTER);
            Main.main(args);
        }
    }
}
