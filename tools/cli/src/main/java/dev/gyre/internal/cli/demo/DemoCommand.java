package dev.gyre.internal.cli.demo;

import dev.gyre.DutyCycle;
import dev.gyre.Participant;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.Messages;
import java.time.Duration;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The subscribing half of the demo, which starts the other half. */
@Command(name = "demo", description = "Run a sensor pipeline in two processes on this host, and show its latency.")
public final class DemoCommand implements Runnable {
    @Option(
            names = "--duration",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "Stream for this many seconds. Default: 10.")
    private Duration duration = Duration.ofSeconds(10);

    @Mixin
    private DomainOptions domain = new DomainOptions();

    DemoCommand() {}

    @Override
    public void run() {
        ParticipantOptions given = domain.participantOptions();
        if (given.networkInterface().isPresent() || !given.peers().isEmpty()) {
            throw CommandFailure.badInput("the demo keeps to this host: leave out --interface and --peer");
        }
        // A tag of its own keeps it apart from other demos, and from everything else in the domain.
        ParticipantOptions options = given.localhostOnly(true)
                .domainTag("gyre-demo-" + UUID.randomUUID())
                .dutyCycle(DutyCycle.application());
        try (var participant = Participant.open(options);
                var sensors = SensorProcess.start(options)) {
            Messages.print("process %d sends %d Hz IMU samples and %d Hz frames of 1 MiB to process %d, reliably"
                    .formatted(
                            sensors.pid(),
                            Sensor.IMU.rate(),
                            Sensor.CAMERA.rate(),
                            ProcessHandle.current().pid()));
            new Monitor(participant, sensors, domain.results()).run(duration, options.sharedMemory());
        }
    }
}
