package dev.gyre.internal.bench.report;

import dev.gyre.internal.bench.report.Run.Second;
import dev.gyre.internal.testbed.Ddsperf;
import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.util.List;

/** Cyclone DDS's {@code ddsperf}, with its listeners, which are its quickest way to be told of a sample. */
final class CycloneContender implements Contender {
    static final String NAME = "Cyclone DDS";

    /** What Gyre has by default: unicast data, datagrams as large as loopback takes, and large buffers. */
    static final String CONFIGURATION = """
            <General>
              <AllowMulticast>spdp</AllowMulticast>
              <MaxMessageSize>65500B</MaxMessageSize>
              <FragmentSize>64000B</FragmentSize>
            </General>
            <Internal>
              <SocketReceiveBufferSize max="8MiB"/>
              <Watermarks><WhcHigh>4MiB</WhcHigh></Watermarks>
            </Internal>""";

    private static final int WARM_UP_LINES = 1;

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Run run(Network network, Scenario scenario, int seconds) {
        String size = " size " + scenario.size();
        start(network, scenario.isRoundTrip() ? "pong" : "pub" + size);
        Program measurer = start(network, scenario.isRoundTrip() ? "ping" + size : "sub");
        measurer.await("enough seconds", program -> measured(program, scenario).size() >= seconds);
        List<Second> measured = measured(measurer, scenario);
        measurer.terminate().awaitSuccess();
        return new Run(scenario, NAME, measured, null);
    }

    private static Program start(Network network, String mode) {
        return network.start(Ddsperf.command(CONFIGURATION, "-D 120 -Qminmatch:1 -Qinitwait:20 " + mode));
    }

    private static List<Second> measured(Program program, Scenario scenario) {
        var seconds = scenario.isRoundTrip()
                ? Ddsperf.pingSeconds(program.output()).stream()
                        .map(second -> new Second(second.roundTrips(), second.p50Us(), second.p99Us()))
                : Ddsperf.subSeconds(program.output()).stream().map(second -> new Second(second.samples(), 0, 0));
        return seconds.skip(WARM_UP_LINES).toList();
    }
}
