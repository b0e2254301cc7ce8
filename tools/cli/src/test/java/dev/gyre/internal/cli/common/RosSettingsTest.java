package dev.gyre.internal.cli.common;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.internal.cli.Processes;
import dev.gyre.internal.testbed.Commands;
import dev.gyre.internal.testbed.Program;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RosSettingsTest {
    private static final Map<String, String> ENFORCED =
            Map.of("ROS_SECURITY_ENABLE", "true", "ROS_SECURITY_STRATEGY", "Enforce");
    private static final Map<String, String> IGNORED =
            Map.of("ROS_DISCOVERY_SERVER", "127.0.0.1:11811", "RMW_IMPLEMENTATION", "rmw_zenoh_cpp");

    @RegisterExtension
    final Processes processes = new Processes();

    @ParameterizedTest
    @ValueSource(strings = {"pub /log std_msgs/msg/String --once", "perf pong", "shapes -P -t Square", "demo"})
    void noCommandStartsIfSecurityIsEnforced(String command) {
        Program program = gyre(ENFORCED, command);

        assertThat(program.awaitExit()).isEqualTo(1);
        assertThat(program.errors()).contains("ROS_SECURITY_STRATEGY=Enforce").hasLineCount(1);
    }

    @Test
    void aSettingIsWarnedOfOnce() {
        assertThat(gyre(IGNORED, "ls").awaitSuccess().errors())
                .containsOnlyOnce("ROS_DISCOVERY_SERVER")
                .containsOnlyOnce("rmw_zenoh_cpp");
    }

    @Test
    void theDoctorNamesEachSetting() {
        Program text = gyre(IGNORED, "doctor --timeout 0.1");
        Program json = gyre(IGNORED, "doctor --timeout 0.1 --json");

        assertThat(text.awaitExit()).isEqualTo(1);
        assertThat(text.output()).contains("ignored-setting: ROS_DISCOVERY_SERVER", "rmw_zenoh_cpp", "1. Discovery");
        assertThat(json.awaitExit()).isEqualTo(1);
        assertThat(json.jsonLines())
                .filteredOn(line -> line.path("code").asText().equals("ignored-setting"))
                .map(line -> line.path("message").asText().split(" ", 2)[0])
                .containsExactlyInAnyOrder("ROS_DISCOVERY_SERVER", "RMW_IMPLEMENTATION");
    }

    @Test
    void theDoctorNamesEnforcedSecurityWithoutJoining() {
        Program doctor = gyre(ENFORCED, "doctor");

        assertThat(doctor.awaitExit()).isEqualTo(1);
        assertThat(doctor.output()).contains("ignored-setting", "Enforce").doesNotContain("Discovery");
    }

    private Program gyre(Map<String, String> variables, String arguments) {
        var builder = new ProcessBuilder(Commands.gyre(arguments + " --localhost --domain " + processes.domain()));
        builder.environment().putAll(variables);
        return processes.start(builder);
    }
}
