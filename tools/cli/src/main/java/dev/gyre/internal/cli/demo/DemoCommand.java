package dev.gyre.internal.cli.demo;

import dev.gyre.DutyCycle;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.cli.common.CommandFailure;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.Messages;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The subscribing half of the demo, which starts the other half. */
@Command(
        name = "demo",
        description = "Run ROS sensor nodes in two processes on this host, and show its latency.",
        footerHeading = "%nExamples:%n",
        footer = {"  gyre demo", "  gyre demo --duration 60 --no-shm    for a minute, over UDP"})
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
        ParticipantOptions given = domain.givenOptions();
        if (!given.interfaces().isEmpty() || !given.peers().isEmpty()) {
            throw CommandFailure.badInput("the demo keeps to this host: leave out --interface and --peer");
        }
        ParticipantOptions options = given.localhostOnly(true).dutyCycle(DutyCycle.application());
        try (var ros = Robot.join(options, domain.rosDistro());
                var sensors = SensorProcess.start(options, domain.rosDistro())) {
            Messages.print("process %d publishes %s under %s in domain %d, and process %d subscribes"
                    .formatted(
                            sensors.pid(),
                            Stream.of(Sensor.values())
                                    .map(sensor -> sensor.topic() + " (" + sensor.rate() + " Hz)")
                                    .collect(Collectors.joining(", ")),
                            Robot.NAMESPACE,
                            options.domain(),
                            ProcessHandle.current().pid()));
            new Monitor(ros, sensors, domain.results()).run(duration, options.sharedMemory());
        }
    }
}
