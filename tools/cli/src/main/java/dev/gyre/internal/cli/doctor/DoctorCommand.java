package dev.gyre.internal.cli.doctor;

import dev.gyre.Finding;
import dev.gyre.internal.cli.common.Converters;
import dev.gyre.internal.cli.common.DomainOptions;
import dev.gyre.internal.cli.common.Shutdown;
import dev.gyre.internal.cli.common.Terminal;
import dev.gyre.internal.cli.common.Terminal.Style;
import dev.gyre.internal.cli.common.TopicName;
import dev.gyre.internal.doctor.Report;
import dev.gyre.internal.doctor.Subject;
import dev.gyre.internal.participant.LocalParticipant;
import dev.gyre.internal.ros2.names.RosEnvironment;
import dev.gyre.ros2.Ros;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Says why data does not arrive. */
@Command(
        name = "doctor",
        description = {
            "Find out why data does not arrive.",
            "It checks ROS's settings, discovery, names and types, QoS and flow, in that order, and gives a fix for each problem."
                    + " The exit status is 1 if it finds one."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  gyre doctor", "  gyre doctor /scan", "  gyre doctor /map --timeout 30 --json"})
public final class DoctorCommand implements Callable<Integer> {
    private static final Report.Markup MARKUP = new Report.Markup(Style.BOLD::on, Style.RED::on, Style.GREEN::on);

    @Parameters(
            arity = "0..1",
            paramLabel = "TOPIC",
            description = "The topic to follow. Default: all, but not their flow.")
    private @Nullable String topic;

    @Option(
            names = "--timeout",
            paramLabel = "S",
            converter = Converters.Seconds.class,
            description = "How long to wait for a missing end, and then for samples. Default: 5.")
    private Duration timeout = Duration.ofSeconds(5);

    @Mixin
    private DomainOptions domain = new DomainOptions();

    DoctorCommand() {}

    @Override
    public Integer call() {
        Subject subject = topic == null
                ? Subject.DOMAIN
                : Subject.ofTopic(TopicName.parse(topic, null).dds());
        RosEnvironment environment = RosEnvironment.of(System.getenv());
        // Even the doctor's own announcements would be plain text.
        Report report = environment.enforcesSecurity() ? new Report() : examine(subject);
        environment
                .ignoredSettings(Path.of(""))
                .forEach(setting -> report.addIgnoredSetting(setting.message(), setting.fix()));
        if (domain.isJson()) {
            report.findings().forEach(finding -> Terminal.printJson(toJson(finding)));
        } else {
            Terminal.println(report.format(MARKUP));
        }
        return report.findings().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private Report examine(Subject subject) {
        try (Ros ros = domain.join(List.of())) {
            return LocalParticipant.doctorOf(ros.participant()).examine(subject, timeout, Shutdown::isRequested);
        }
    }

    private static Map<String, String> toJson(Finding finding) {
        Map<String, String> line = new LinkedHashMap<>();
        line.put("code", Report.wordFor(finding.code()));
        line.put("message", finding.message());
        line.put("fix", finding.fix());
        finding.conflict().ifPresent(conflict -> {
            line.put("policy", conflict.policy().name().toLowerCase(Locale.ROOT));
            line.put("offered", conflict.offered());
            line.put("requested", conflict.requested());
        });
        return line;
    }
}
