package dev.gyre.internal.bench.report;

import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;

/** {@code gyre perf} on one transport. */
record GyreContender(String name, String transport, String options) implements Contender {
    static final GyreContender SHARING = new GyreContender("Gyre", "shm", "");
    static final GyreContender TOUCHING = new GyreContender("Gyre, every byte touched", "shm", "--touch");

    /** It touches every byte, since ddsperf copies each sample in and out. */
    static GyreContender overUdp(String transport) {
        return new GyreContender("Gyre, " + transport, transport, "--no-shm --touch --transport " + transport);
    }

    /** The contender that {@code --transport auto} stands for on this host. */
    static GyreContender automatic() {
        try (var network = new Network()) {
            Program alone = network.start(Commands.gyre("perf pong --no-shm --json --duration 0.1"));
            alone.awaitExit();
            return overUdp(alone.jsonLines().getLast().required("transport").asText());
        }
    }

    @Override
    public Run run(Network network, Scenario scenario, int seconds) {
        return new PerfPair(name, transport, role -> Commands.gyre("perf " + role + " --json " + options))
                .run(network, scenario, seconds);
    }
}
